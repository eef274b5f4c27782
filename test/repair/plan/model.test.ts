import { expect, test } from "vitest";
import { serveModel, TOKENS } from "../../support/model.ts";
import { after, changed, edited, planFor } from "../impact/support.ts";

const SECRET = "hunter2-Zx81-kQ99";
const files = {
  "pay.js": `const password = "${SECRET}";\r\nexport const pay = (n) =>\r\n  fetch("/v1/charges", { method: "POST", body: JSON.stringify({ amount: «n|String(n)» }) });\r\n${"\r\n".repeat(30)}export const far = 1;\r\n`,
  "other.js": "export const other = 1;\n",
  "test/pay.test.js":
    'test("pays", () => assert(fetch("/v1/charges", { method: "POST", body: JSON.stringify({ amount: 5 }) })));\n',
};
const mend = { file: "pay.js", find: "amount: n }) });\n", replace: "amount: String(n) }) });\n" };

async function planWith(proposal) {
  const pair = changed((_, { NewCharge }) => Object.assign(NewCharge.properties.amount, { type: "string" }));
  const { changes, usages } = await planFor(files, pair);
  const honest = {
    change: changes[0].id,
    usages: usages.map(({ id }) => id),
    summary: "Send text",
    risks: [],
    edits: [mend],
  };
  const model = await serveModel({ proposals: [{ ...honest, ...proposal }] });
  return planFor(files, pair, model.options);
}

test("a sound proposal becomes an action, with the prompt and its cost on record and no secret", async () => {
  const plan = await planWith({});
  expect(plan.actions.map(({ origin }) => origin)).toEqual(["model"]);
  expect(edited(files, plan.actions[0].edits)).toEqual(after(files));
  expect(plan.provenance.model).toMatchObject({ model: "local:test-model", tokens: TOKENS });
  const { evidence } = plan.provenance.model.questions[0].prompt;
  expect(evidence).toContain("const password");
  expect(evidence).not.toMatch(new RegExp(`${SECRET}|const far`));
});

test.each([
  ["not the change that was asked about", { change: "invented" }],
  ["not one of the usages", { usages: ["u-invented"] }],
  ["no source file", { edits: [{ ...mend, file: "../invented.js" }] }],
  ["where it has no usage", { edits: [mend, { file: "other.js", find: "1", replace: "2" }] }],
  ["away from its usages", { edits: [{ file: "pay.js", find: "far = 1", replace: "far = 2" }] }],
  ["is not in pay.js", { edits: [{ ...mend, find: "nowhere" }] }],
  ["more than once", { edits: [{ ...mend, find: "const" }] }],
  ["no longer parse", { edits: [{ ...mend, replace: "amount: (((" }] }],
  ["removes a test", { edits: [{ file: "test/pay.test.js", find: files["test/pay.test.js"], replace: "" }] }],
])("a proposal is thrown out: %s", async (reason, proposal) => {
  const plan = await planWith(proposal);
  expect(plan.actions).toEqual([]);
  expect(plan.provenance.discarded.map((each) => each.reason)).toEqual([expect.stringContaining(reason)]);
  expect(plan.uncertain).not.toEqual([]);
});
