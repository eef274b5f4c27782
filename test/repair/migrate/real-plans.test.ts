import { expect, test } from "vitest";
import { migrateApply, migratePlan } from "../../../src/index.ts";
import { folder } from "../../support/cli.ts";

const contract = (field) => {
  const schema = { type: "object", required: [field], properties: { [field]: { type: "integer" } } };
  const post = {
    requestBody: { content: { "application/json": { schema } } },
    responses: { 200: { description: "" } },
  };
  const servers = [{ url: "https://shop.example" }];
  return { openapi: "3.0.3", info: { title: "shop", version: "1" }, servers, paths: { "/orders": { post } } };
};

async function planned(files, [old, next]) {
  const cwd = folder({ "old.yaml": contract(old), "new.yaml": contract(next), ...files });
  const plan = await migratePlan({ cwd, old: "old.yaml", new: "new.yaml", repository: "app", out: "plan.json" });
  return { plan, apply: (options) => migrateApply({ cwd, plan: "plan.json", approve: "all", ...options }) };
}

const call = (body) => `fetch("https://shop.example/orders", { method: "POST", body: JSON.stringify(${body}) });\n`;
const SILENT = `globalThis.fetch = (_, { body }) => process.exit(JSON.parse(body).amount_cents === 5 ? 0 : 1);
require("./client.js");`;

test("an answer that renames a field to a required one settles its value, but only where the old one was sent", async () => {
  const rename = ["amount", "amount_cents"];
  const options = { test: ["node test.js"], answers: { q2: "amount_cents" } };
  const { apply } = await planned({ "app/client.js": call("{ amount: 5 }"), "app/test.js": SILENT }, rename);
  expect(await apply(options)).toMatchObject({ verdict: "pass" });
  await expect(apply({ answers: { ...options.answers, q1: "7" } })).rejects.toThrow("the same field twice");
  const ask = async ({ id }) => (id === "q2" ? { answer: "amount_cents" } : "reject");
  expect(await apply({ test: options.test, approve: undefined, ask })).toMatchObject({ verdict: "pass" });

  const two = await planned(
    { "app/client.js": call("{ amount: 5 }") + call("{ note: 1 }"), "app/test.js": SILENT },
    rename,
  );
  expect(await two.apply(options)).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringContaining("q1 has no answer"),
  });
});

test("the uses of a Go field need no edit when its tag is renamed", async () => {
  const client = `package shop
import ("bytes"; "encoding/json"; "net/http")
type Order struct {
	UnitCount int \`json:"unit_count"\`
}
func Make(n int) {
	order := Order{UnitCount: n}
	order.UnitCount = order.UnitCount + 1
	body, _ := json.Marshal(order)
	http.Post("https://shop.example/orders", "application/json", bytes.NewReader(body))
}
`;
  const { plan, apply } = await planned({ "app/client.go": client }, ["unit_count", "unitCount"]);
  expect(plan.usages.length).toBeGreaterThan(plan.actions[0].usages.length);
  expect(await apply({ test: ["grep -q json client.go"] })).toMatchObject({ verdict: "pass" });
});
