import { expect, test } from "vitest";
import { folder } from "../../support/cli.ts";
import { under, zip } from "./archives.ts";
import { lacks, machine, serveIndex } from "./machine.ts";

const MODULES = {
  "example.test/Calm": { "v1.0.0": {}, "v1.1.0": {}, "v1.2.0-rc.1": {} },
  "example.test/Calm/v2": { "v2.0.0": {} },
  "example.test/core": {
    "v0.1.0": { code: "func RunAll() {}" },
    "v0.2.0": { changelog: "## v0.2.0\n\n* Renamed `RunAll` to `RunEach`.\n" },
  },
  "example.test/plugin": { "v1.0.0": {}, "v1.1.0": { needs: "require example.test/core v0.2.0\n" } },
};

function proxy(path) {
  const [, name, asked, kind] =
    /^\/(.+)\/@(?:v\/|latest)(.*?)(?:\.(info|mod|zip))?$/.exec(
      path.replace(/!(.)/g, (_, letter) => letter.toUpperCase()),
    ) ?? [];
  const versions = MODULES[name];
  if (!versions || asked === "list") return versions && { body: Object.keys(versions).join("\n") };
  if (!versions[asked]) return undefined;
  const { code = "", changelog = "", needs = "" } = versions[asked];
  const mod = `module ${name}\n\ngo 1.18\n${needs}`;
  const files = { "go.mod": mod, "lib.go": `package lib\n${code}\n`, "CHANGELOG.md": changelog };
  return {
    body: { info: { Version: asked, Time: "2020-01-01T00:00:00Z" }, mod, zip: zip(under(`${name}@${asked}`, files)) }[
      kind
    ],
  };
}

test.skipIf(lacks("go"))(
  "go: blames the module that breaks, and not the one that brings it in",

  async () => {
    let isUp = true;
    const index = await serveIndex((path) => (isUp ? proxy(path) : { status: 503 }), null);
    const user = await machine({
      ".config/go/env": `GOPROXY=${index.url}\nGOSUMDB=off\nGOTOOLCHAIN=local\nGOFLAGS=-modcacherw\n`,
    });
    const repo = folder({
      "go.mod":
        "module shop\n\ngo 1.18\n\nrequire (\n\texample.test/Calm v1.0.0\n\texample.test/core v0.1.0\n\texample.test/plugin v1.0.0\n)\n",
      "shop_test.go":
        'package shop\n\nimport (\n\t"testing"\n\t_ "example.test/Calm"\n\tcore "example.test/core"\n\t_ "example.test/plugin"\n)\n\nfunc TestRuns(t *testing.T) { core.RunAll() }\n',
    });
    await user.run(repo, "go", "mod", "tidy");
    const { statuses, report, skipped, patch } = await user.upgrade(repo, ["--repeat", "1"]);
    expect(statuses).toEqual({
      "example.test/Calm": "safe",
      "example.test/core": "breaking",
      "example.test/plugin": "blocked",
    });
    expect(report["example.test/core"]).toMatchObject({
      errorSummary: expect.stringMatching(/undefined: \w+\.RunAll/),
      changelogCitation: "Renamed `RunAll` to `RunEach`.",
      suggestedFix: expect.stringContaining("Use `RunEach` at shop_test.go:10"),
    });
    expect(skipped).toMatchObject([{ reason: expect.stringContaining("example.test/Calm/v2") }]);
    expect(patch.match(/^\+.*Calm \S+/gm)).toEqual([
      "+\texample.test/Calm v1.1.0",
      "+example.test/Calm v1.1.0",
      "+example.test/Calm v1.1.0/go.mod",
    ]);
    isUp = false;
    expect(await user.upgrade(repo)).toMatchObject({ code: 2, upToDate: [] });
  },
);
