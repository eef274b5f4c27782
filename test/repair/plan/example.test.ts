import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyEdits } from "../../../src/repair/plan/edits.ts";
import { readPlan } from "../../../src/repair/plan/file.ts";
import { cutover, everythingIn, folder } from "../../support/cli.ts";
import { contracts, example } from "../impact/support.ts";

const client = join(example, "client");

test("the example's tests go from red to green in both languages, with no model and no test edited", async () => {
  const [copy, out, original] = [folder(), join(folder(), "plan.json"), everythingIn(client)];
  cpSync(client, copy, { recursive: true });
  const runTests = () => spawnSync("sh", ["test.sh"], { cwd: copy, encoding: "utf8" });
  const red = runTests();
  expect([red.status, red.stdout, red.stderr]).toEqual([
    1,
    expect.stringMatching(/fail 3/),
    expect.stringMatching(/errors=3/),
  ]);

  const run = await cutover(["migrate", "plan", contracts.old, contracts.new, client, "--out", out]);
  expect([run.code, run.stdout]).toEqual([0, expect.stringContaining("9 actions, 0 questions")]);
  const plan = readPlan(out);
  expect(plan.usages.filter(({ kind }) => kind === "operation-id")).toEqual([]);
  expect(Object.keys(plan.files).filter((file) => /test/.test(file))).toEqual([]);
  for (const file of Object.keys(plan.files)) {
    const edits = plan.actions.flatMap((action) => action.edits).filter((edit) => edit.file === file);
    writeFileSync(join(copy, file), applyEdits(readFileSync(join(copy, file), "utf8"), edits));
  }
  expect(runTests()).toMatchObject({ status: 0 });
  expect(everythingIn(client)).toBe(original);
  expect((await cutover(["migrate", "plan", contracts.old, contracts.new, copy])).stdout).toContain("0 actions");
});

test("impact gives each usage its place, and exits with 0 only if nothing is affected", async () => {
  const run = await cutover(["impact", contracts.old, contracts.new, client, "--format", "json"]);
  const { changes, usages } = JSON.parse(run.stdout);
  expect(run.code).toBe(1);
  expect(usages).toContainEqual(
    expect.objectContaining({
      change: changes.find(({ at }) => at === "$.status").id,
      file: "python/payments/shop.py",
      line: 3,
      symbol: "check_out",
      context: 'if charge.status == "paid":',
      confidence: "high",
      reason: expect.stringContaining("the response of"),
      fileHash: expect.stringMatching(/^[0-9a-f]{64}$/),
    }),
  );
  const far = await cutover(["impact", contracts.old, contracts.new, folder({ "a.py": "print(invoice.amount)\n" })]);
  expect([far.code, far.stdout]).toEqual([0, expect.stringContaining("low     a.py:1")]);
  expect(await cutover(["impact", contracts.old, contracts.new, "nowhere"])).toMatchObject({ code: 2 });
});

test("a plan exits with 1 only if it leaves something to a person", async () => {
  const call = 'export const all = async () => ({ page: await fetch("/v1/charges") });';
  const codeOf = async (files) =>
    (await cutover(["migrate", "plan", contracts.old, contracts.new, folder(files)])).code;
  expect(await codeOf({ "a.js": call, "b.js": "console.log(invoice.amount);" })).toBe(0);
  expect(await codeOf({ "a.js": call, "b.js": 'export const unused = "/v1/charges";' })).toBe(1);
});

test("--out never replaces a file that is not a plan", async () => {
  const out = join(folder({ "api.yaml": "mine" }), "api.yaml");
  const run = await cutover(["migrate", "plan", contracts.old, contracts.new, client, "--out", out]);
  expect([run.code, readFileSync(out, "utf8")]).toEqual([2, "mine"]);
});
