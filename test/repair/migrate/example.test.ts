import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cutover, folder } from "../../support/cli.ts";
import { contracts, example } from "../impact/support.ts";
import { snapshot } from "../workspace/support.ts";

test("the payment client goes from red to green with no model, and the original is byte for byte unchanged", async () => {
  const [client, cwd, copy] = [join(example, "client"), folder(), folder()];
  const before = snapshot(client);
  await cutover(["migrate", "plan", contracts.old, contracts.new, client, "--out", "plan.json"], { cwd });
  const run = await cutover(["migrate", "apply", "plan.json", "--approve", "all", "--format", "json"], { cwd });
  const { verdict, checks, patch } = JSON.parse(run.stdout);
  expect([run.code, verdict]).toEqual([0, "pass"]);
  expect(checks).toMatchObject([{ name: "npm test", before: { exitCode: 1 }, after: { exitCode: 0, tests: 8 } }]);
  expect(snapshot(client)).toEqual(before);

  cpSync(client, copy, { recursive: true });
  execFileSync("git", ["apply"], { cwd: copy, input: patch });
  expect((await cutover(["migrate", "plan", contracts.old, contracts.new, copy], { cwd })).stdout).toContain(
    "0 actions",
  );
});
