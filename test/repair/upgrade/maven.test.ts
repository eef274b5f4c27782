import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../support/cli.ts";
import { zip } from "./archives.ts";
import { lacks, machine, PASSWORD, serveIndex } from "./machine.ts";

/** Debian's packages of Maven's plugins make up a repository, which the test's index serves beside its own artifacts. */
const DEBIAN = "/usr/share/maven-repo";
const PLUGINS = ["clean", "compiler", "deploy", "install", "jar", "resources", "site", "surefire"];
const pluginFolder = (name) => `${DEBIAN}/org/apache/maven/plugins/maven-${name}-plugin`;
const isMissing =
  lacks("mvn", "javac") ||
  ![...PLUGINS.map(pluginFolder), `${pluginFolder("dependency")}/3.5.0`, `${DEBIAN}/junit/junit/4.x`].every(existsSync);

const coordinates = (group, artifact, version) =>
  `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
const pom = (...parts) => `<project><modelVersion>4.0.0</modelVersion>${parts.join("\n")}</project>\n`;
const newest = (name) =>
  readdirSync(pluginFolder(name))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .at(-1);

function engineJar() {
  const classes = folder({ "Engine.java": "package acme; public class Engine { public static void runAll() {} }" });
  execFileSync("javac", ["-d", ".", "Engine.java"], { cwd: classes });
  return zip({ "acme/Engine.class": readFileSync(join(classes, "acme/Engine.class")) });
}

test.skipIf(isMissing)(
  "maven: a shared property moves as one, behind a mirror that wants a login",

  async () => {
    const empty = zip({ "empty.txt": "" });
    const artifacts = {
      calm: { "1.0": empty, "1.1": empty, "1.2": empty },
      "calm-extras": { "1.0": empty, "1.1": empty },
      engine: { "1.0": engineJar(), "2.0": empty, "3.0-M1": empty },
    };
    const file = (path) => {
      const [, group, name, version] = path.split("/");
      if (group !== "acme") return existsSync(DEBIAN + path) ? readFileSync(DEBIAN + path) : undefined;
      const versions = Object.keys(artifacts[name]).map((each) => `<version>${each}</version>`);
      if (version === "maven-metadata.xml")
        return `<metadata><versioning><versions>${versions.join("")}</versions></versioning></metadata>`;
      return path.endsWith(".pom") ? pom(coordinates(group, name, version)) : artifacts[name][version];
    };
    let isUp = true;
    const index = await serveIndex((path) => {
      if (!isUp && path.includes("/acme/")) return { status: 500 };
      const body = file(path.replace(/\.sha1$/, ""));
      return body && { body: path.endsWith(".sha1") ? createHash("sha1").update(body).digest("hex") : body };
    });
    const mirrors = ["central", "*"].map(
      (of, id) => `<mirror><id>m${id}</id><mirrorOf>${of}</mirrorOf><url>${index.url}</url></mirror>`,
    );
    const logins = [0, 1].map(
      (id) => `<server><id>m${id}</id><username>user</username><password>${PASSWORD}</password></server>`,
    );
    const user = await machine(
      {
        ".m2/settings.xml": `<settings><mirrors>${mirrors.join("")}</mirrors><servers>${logins.join("")}</servers></settings>`,
      },
      { MAVEN_OPTS: "-XX:TieredStopAtLevel=1" },
    );
    const plugins = PLUGINS.map(
      (name) => `<plugin>${coordinates("org.apache.maven.plugins", `maven-${name}-plugin`, newest(name))}</plugin>`,
    );
    const needs = [
      ["acme", "calm", "${calm.version}"],
      ["acme", "calm-extras", "${calm.version}"],
      ["acme", "engine", "1.0"],
      ["junit", "junit", "4.x"],
    ];
    const repo = folder({
      "pom.xml": pom(
        coordinates("shop", "shop", "1"),
        "<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target>",
        "<calm.version>1.0</calm.version>",
        // Debian's Surefire idles for ten seconds after each forked run.
        "<forkCount>0</forkCount></properties>",
        `<dependencies>${needs.map((each) => `<dependency>${coordinates(...each)}</dependency>`).join("\n")}</dependencies>`,
        `<build><plugins>${plugins.join("")}</plugins></build>`,
      ),
      "src/test/java/ShopTest.java":
        "public class ShopTest { @org.junit.Test public void runs() { acme.Engine.runAll(); } }",
    });
    const { statuses, skipped, report, patch } = await user.upgrade(repo, ["--repeat", "1", "--include", "acme:*"]);
    expect(statuses, JSON.stringify(skipped)).toEqual({
      "acme:calm": "safe",
      "acme:calm-extras": "safe",
      "acme:engine": "breaking",
    });
    expect(report["acme:engine"]).toMatchObject({
      to: "2.0",
      errorSummary: expect.stringContaining("package acme does not exist"),
    });
    expect(report["acme:calm"]).toMatchObject({
      movesWith: ["acme:calm-extras"],
      confidenceBasis: expect.stringContaining("1 test passed"),
    });
    expect(patch.match(/^\+[^+].*/gm)).toEqual(["+<calm.version>1.1</calm.version>"]);
    isUp = false;
    expect(await user.upgrade(repo, ["--include", "acme:*"])).toMatchObject({ code: 2, upToDate: [] });
  },
);
