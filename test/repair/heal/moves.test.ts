import { expect, it } from "vitest";
import { parse } from "yaml";
import { post, serve } from "../../support/servers.ts";
import { contractOf, created, healed, list, number, object, ok, service, text } from "./support.ts";

const money = object({ value: number, "currency?": text });
const QUOTES = { "POST /quotes": { body: object({ sku: text, amount: money }) } };
const SHIP = { "POST /ship": { body: object({ "sku?": text, city: text, zip: text }) } };
const file = (path, body) =>
  `- id: a\n  request:\n    method: POST\n    path: ${path}\n    body:${body}\n  expect: { status: 201 }\n`;
const block = (...lines) => lines.map((line) => `\n      ${line}`).join("");

it.each([
  [
    "into a new object",
    QUOTES,
    block("# the price", "amountCents: 100 # a dollar", "sku:   'a'"),
    block("# the price", "amount:", "  value: 100 # a dollar", "sku:   'a'"),
  ],
  [
    "together",
    QUOTES,
    block("amountCents: 100", "sku: a", 'currency: "EUR" # ISO'),
    block("amount:", "  value: 100", '  currency: "EUR" # ISO', "sku: a"),
  ],
  [
    "into an object that is there",
    QUOTES,
    block("amountCents: 100", "# as before", "sku: a", "amount:", "  currency: EUR"),
    block("# as before", "sku: a", "amount:", "  currency: EUR", "  value: 100"),
  ],
  ["under their own name", QUOTES, " {sku: a, amount: 100}", " {sku: a, amount: { value: 100 }}"],
  [
    "in flow style",
    QUOTES,
    " {amountCents: 100, sku: a, currency: EUR}",
    " {amount: { value: 100, currency: EUR }, sku: a}",
  ],
  [
    "out of an object",
    SHIP,
    block("address:", "  # capital", "  city: Oslo", '  zip: "0150" # centre', "sku: a"),
    block("# capital", "city: Oslo", 'zip: "0150" # centre', "sku: a"),
  ],
])("moves fields %s, and keeps the other lines", async (_, api, old, now) => {
  const path = Object.keys(api)[0].slice(5);
  for (const lineEnd of ["\n", "\r\n"]) {
    const saved = (body) => file(path, body).replaceAll("\n", lineEnd);
    const run = await healed(api, saved(old));
    expect(run).toMatchObject({ verdict: "pass", refused: [], healed: [{ notes: [] }] });
    expect(run.read("cases.healed.yaml")).toBe(saved(now));
  }
});

it("moves in each member of a list, beside a rename, in JSON and in a text", async () => {
  const api = { "POST /orders": { body: object({ email_address: text, lines: list(object({ amount: money })) }) } };
  const body = { userEmail: "a", lines: [{ amountCents: 1 }, { currency: "EUR", amountCents: 2 }] };
  const headers = { "content-type": "application/json" };
  const cases = [
    post("body", "/orders", body, created),
    { id: "text", request: { method: "POST", path: "/orders", headers, text: JSON.stringify(body) }, ...created },
  ];
  const files = { "cases.jsonl": cases.map((each) => JSON.stringify(each)).join("\n") };
  const run = await healed(api, undefined, { cases: ["cases.jsonl"], files });
  const [first, second] = run
    .read("cases.healed.jsonl")
    .split("\n")
    .map((line) => JSON.parse(line).request);
  const now = { email_address: "a", lines: [{ amount: { value: 1 } }, { amount: { currency: "EUR", value: 2 } }] };
  expect([first.body, JSON.parse(second.text)]).toEqual([now, now]);
  expect(run.healed[0].fix).toContain("$.lines[*].amountCents → $.lines[*].amount.value");
});

it("follows a captured field into an object", async () => {
  const answer = object({ data: object({ token: text }) });
  const api = { "POST /links": { answer, handle: () => ({ body: { data: { token: "t" } } }) }, "GET /links/{t}": {} };
  const steps = [
    { request: { method: "POST", path: "/links" }, capture: { link: "$.token" } },
    { request: { path: "/links/{{link}}" }, ...ok },
  ];
  const run = await healed(api, [{ id: "a", steps }]);
  expect(parse(run.read("cases.healed.yaml"))[0].steps[0].capture).toEqual({ link: "$.data.token" });
});

it("takes a move from two contracts, and makes it a mapping while the legacy has not moved", async () => {
  const old = { "POST /ship": { body: object({ address: object({ city: text, zip: text }) }) } };
  const cases = [post("a", "/ship", { address: { city: "Oslo", zip: "1" } }, created)];
  const files = { "old.yaml": contractOf(old) };
  expect((await healed(SHIP, cases, { files }, { from: "old.yaml" })).ids).toEqual(["a"]);
  const legacy = { url: (await serve(service(old))).url, contract: "old.yaml" };
  expect((await healed(SHIP, cases, { files, legacy })).refused).toMatchObject([
    { code: "needs-mapping", mapping: [{ request: { "$.address.city": "$.city", "$.address.zip": "$.zip" } }] },
  ]);
});

it.each([
  ["ambiguous", { zip: "1" }, { billing_address: object({ zip: text }), "shipping_address?": object({ zip: text }) }],
  ["unrelated", { name: "Ann" }, { company: object({ name: text }) }],
  ["unrelated", { email: "a" }, { manager: object({ email: text }) }],
  ["unrelated", { phone: "1" }, { emergency_contact: object({ phone: text }) }],
  ["unrelated", { nickname: "a" }, { contact: object({ email_address: text }) }],
  ["unrelated", { amountCents: 100 }, { amount: object({ value: { type: "number" } }) }],
])("refuses as %s to move %j", async (code, body, fields) => {
  const run = await healed({ "POST /users": { body: object(fields) } }, [post("a", "/users", body, created)]);
  expect(run.codes).toEqual({ a: code });
  expect(run.server.requests).toHaveLength(1);
});

it("refuses a move that it cannot write cleanly, and heals the other cases", async () => {
  const merged = file("/quotes", block("<<: { amountCents: 100 }", "sku: a")).replace("id: a", "id: merged");
  const run = await healed(QUOTES, merged + file("/quotes", " { sku: a, amountCents: 1 }"));
  expect([run.codes, run.ids]).toEqual([{ merged: "restructured" }, ["a"]]);
  expect(run.refused[0].reason).toContain("$.amountCents → $.amount.value");
});

it("names what else a new object needs, and invents no value for it", async () => {
  const api = { "POST /quotes": { body: object({ amount: object({ value: number, currency: text }) }) } };
  const run = await healed(api, [post("a", "/quotes", { amountCents: 1 }, created)]);
  expect(run.codes).toEqual({ a: "still-fails" });
  expect(run.refused[0].reason.match(/requires \S+/g)).toEqual(["requires $.amount.currency,"]);
});
