import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "../support/cli.ts";

// The project's own type check knows no DOM, so the page's script has a project of its own.
test("the page's script agrees with the types of the view model", () => {
  const words = ["node_modules/typescript/bin/tsc", "--project", "src/report/templates/script"];
  expect(spawnSync(process.execPath, words, { cwd: root, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});
