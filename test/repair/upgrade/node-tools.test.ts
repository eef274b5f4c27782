import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../support/cli.ts";
import { git } from "../../support/forges.ts";
import { lacks } from "./machine.ts";
import { npmMachine } from "./npm-registry.ts";

/** Both Yarns are called `yarn`. This names the folder of the newer, and the one on PATH is Yarn 1. */
const BERRY = process.env.CUTOVER_TEST_YARN_BERRY;

const scripts = { postinstall: "exit 1" };
const PACKAGES = {
  calm: { "1.0.0": { scripts }, "1.1.0": { scripts } },
  core: { "1.0.0": "exports.run = () => 1", "2.0.0": { files: { "CHANGELOG.md": "## 2.0.0\n\n- Removed `run`.\n" } } },
};

test.for([
  { name: "npm", tool: "npm", frozen: ["ci", "--ignore-scripts"], fresh: ["--ignore-scripts"] },
  {
    name: "pnpm",
    tool: "pnpm",
    frozen: ["install", "--frozen-lockfile", "--ignore-scripts"],
    fresh: ["--ignore-scripts"],
  },
  {
    name: "Yarn 1",
    tool: "yarn",
    frozen: ["install", "--frozen-lockfile", "--ignore-scripts"],
    fresh: ["--ignore-scripts"],
  },
  {
    name: "Yarn 4",
    tool: "yarn",
    frozen: ["install", "--immutable", "--mode=skip-build"],
    fresh: ["--no-immutable", "--mode=skip-build"],
  },
])(
  "$name: a workspace is bumped and checked, and its tool accepts the patch",
  async ({ name, tool, frozen, fresh }, { skip }) => {
    skip(name === "Yarn 4" ? !BERRY : lacks(tool));
    const user = await npmMachine(PACKAGES);
    if (name === "Yarn 4") Object.assign(user.env, { PATH: BERRY + delimiter + process.env.PATH });
    const member = {
      name: "shop",
      version: "1.0.0",
      dependencies: { calm: tool === "pnpm" ? "catalog:" : "1.0.0", engine: "npm:core@^1.0.0" },
    };
    const repo = folder({
      "package.json": JSON.stringify({
        name: "all",
        private: true,
        workspaces: ["packages/*"],
        scripts: { test: "node packages/shop/check.js" },
      }),
      ...(tool === "pnpm" && { "pnpm-workspace.yaml": "packages: [packages/*]\ncatalog:\n  calm: 1.0.0 # shared\n" }),
      "packages/shop/package.json": JSON.stringify(member, null, 2),
      "packages/shop/check.js": 'require("calm"); require("engine").run();',
    });
    await user.run(repo, tool, "install", ...fresh);
    const { statuses, report, patch } = await user.upgrade(repo, ["--repeat", "1"]);
    expect(statuses).toEqual({ calm: "safe", core: "breaking" });
    expect(report.core).toMatchObject({ file: "packages/shop/package.json", changelogCitation: "Removed `run`." });
    git(repo, "apply", join(folder({ patch }), "patch"));
    expect(
      readFileSync(join(repo, { npm: "package-lock.json", pnpm: "pnpm-lock.yaml", yarn: "yarn.lock" }[tool]), "utf8"),
    ).toContain("1.1.0");
    await user.run(repo, tool, ...frozen);
  },
);
