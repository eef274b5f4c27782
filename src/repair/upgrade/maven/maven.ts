import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homeOf } from "../../sandbox/toolchain.ts";
import { namesIn, packageText } from "../changelog/shipped.ts";
import { type Ecosystem, lockedIn, type Query, type Releases } from "../ecosystem.ts";
import { orFailure, type Shell, ToolFailure } from "../tools/shell.ts";
import { mavenVersions } from "./versions.ts";
import { rootOf, select } from "./xml.ts";

/** The first to pass over a reactor's own modules is 3.1.2, and Maven 3.8 would take 2.8. */
const DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.5.0";

const repository = (shell: Shell): string => shell.cache("maven");
const folderOf = (shell: Shell, name: string): string =>
  join(repository(shell), name.replace(/^[^:]+/, (group) => group.replaceAll(".", "/")).replace(":", "/"));

function mvn(shell: Shell, ...words: string[]): ReturnType<Shell["run"]> {
  const home = `-Duser.home=${homeOf(shell.workspace.sandbox.env)}`;
  const flags = ["--batch-mode", "--no-transfer-progress", home, `-Dmaven.repo.local=${repository(shell)}`];
  const settings = shell.settings.readable.find((file) => file.endsWith("/.m2/settings.xml"));
  const isNamed = /(^|\s)(-s|--settings)/.test(
    `${shell.settings.env.MAVEN_ARGS} ${shell.workspace.read(".mvn/maven.config")}`,
  );
  return shell.run(["mvn", ...flags, ...(settings && !isNamed ? ["--settings", settings] : []), ...words]);
}

/** Asked for a range that nothing meets, Maven downloads each list of versions, with the user's mirrors and logins. */
async function releases(shell: Shell, queries: Query[]): Promise<(Releases | Error)[]> {
  const names = [...new Set(queries.map(({ dependency }) => dependency.name))];
  const asked = names.map((name) => {
    const [group, artifact] = name.split(":");
    return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>[999999999,)</version></dependency>`;
  });
  const copied = (list: string): string => {
    const entries = shell.project.manifests.flatMap((file) => {
      const text = shell.workspace.read(file) ?? "";
      return select(rootOf(text.replace(/^\ufeff/, " ")), `${list}/*`).map(({ start, end }) => text.slice(start, end));
    });
    return `<${list}>${[...new Set(entries)].join("")}</${list}>`;
  };
  const identity =
    "<modelVersion>4.0.0</modelVersion><groupId>cutover</groupId><artifactId>probe</artifactId><version>0</version>";
  const lists = ["properties", "repositories", "pluginRepositories"].map(copied).join("");
  shell.write(
    "cutover-probe.xml",
    `<project>${identity}${lists}<dependencies>${asked.join("")}</dependencies></project>`,
  );
  const { output } = await orFailure(
    mvn(shell, "--update-snapshots", "--file", "cutover-probe.xml", `${DEPENDENCY_PLUGIN}:resolve`),
  );
  return queries.map(({ dependency: { name } }) => {
    const texts = namesIn(folderOf(shell, name)).map(
      (file) => packageText(repository(shell), join(folderOf(shell, name), file)) ?? "",
    );
    const versions = texts.flatMap((text) => text.match(/(?<=<version>)[^<]+/g) ?? []);
    const failure = texts.map((text) => /^maven-metadata.*\.error=(.+)/m.exec(text)?.[1]).find(Boolean);
    if (versions.length > 0 && !failure) return { versions };
    const complaint = output.split("\n").find((line) => line.includes(`metadata ${name}/`));
    return new ToolFailure(shell.has("mvn") ? "mvn listed no versions" : "mvn is not installed", complaint ?? output);
  });
}

/** Surefire fetches its runner only when the tests start, by which time there is no network. */
function testRunners(shell: Shell): string[] {
  const versions = (name: string): string[] =>
    namesIn(folderOf(shell, name)).filter((version) =>
      namesIn(join(folderOf(shell, name), version)).some((file) => file.endsWith(".jar")),
    );
  const platforms = versions("org.junit.platform:junit-platform-commons");
  const providers = [
    ...(platforms.length > 0 ? ["junit-platform"] : []),
    ...(versions("junit:junit").length > 0 ? ["junit4"] : []),
    ...(versions("org.testng:testng").length > 0 ? ["testng"] : []),
  ];
  const runners = versions("org.apache.maven.surefire:surefire-booter").flatMap((version) =>
    (providers.length > 0 ? providers : ["junit3"]).map(
      (provider) => `org.apache.maven.surefire:surefire-${provider}:${version}`,
    ),
  );
  return [...runners, ...platforms.map((version) => `org.junit.platform:junit-platform-launcher:${version}`)];
}

async function install(shell: Shell): Promise<void> {
  await mvn(shell, `${DEPENDENCY_PLUGIN}:go-offline`);
  const record = join(shell.cache("maven-runners"), "fetched");
  const fetched = existsSync(record) ? readFileSync(record, "utf8").split("\n") : [];
  for (const artifact of testRunners(shell).filter((each) => !fetched.includes(each))) {
    // One that is missing and needed shows in the check.
    await orFailure(mvn(shell, "--non-recursive", `${DEPENDENCY_PLUGIN}:get`, `-Dartifact=${artifact}`));
    writeFileSync(record, `${artifact}\n`, { flag: "a" });
  }
}

export const maven: Ecosystem = {
  scheme: mavenVersions,
  settings: {
    variables: /^MAVEN_(OPTS|ARGS)$/,
    user: () => [".m2/settings.xml", ".m2/settings-security.xml", ".m2/toolchains.xml"],
    project: ["settings.xml", ".mvn/settings.xml", ".mvn/maven.config"],
  },
  releases,
  rewrite: (_wanted, { to }) => to,
  install,
  conflict: /'dependencies\.dependency\.version' for \S+ is missing|Could not resolve version conflict/,
  starved: /in offline mode|required artifacts? (is|are) missing/,
  installed: (_shell, dependency, after) => lockedIn(after, dependency),
  async describe(shell, { name }, version) {
    const [group = "", artifact = ""] = name.split(":");
    const pom = packageText(repository(shell), join(folderOf(shell, name), version, `${artifact}-${version}.pom`));
    return {
      notes: [],
      links: /<scm>[\s\S]*<\/scm>/.exec(pom ?? "")?.[0].match(/(?<=>)[^<\s]+/g) ?? [],
      imports: [group],
    };
  },
  // The checks do not get the settings, so they must not ask which mirror a download came from.
  forChecks: (shell) => ({
    env: {
      MAVEN_OPTS: `-Dmaven.repo.local=${repository(shell)} -Daether.enhancedLocalRepository.trackingFilename=_untracked`,
      MAVEN_ARGS: "--offline",
    },
    readable: [repository(shell)],
  }),
};
