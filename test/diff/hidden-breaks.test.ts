import { expect, test } from "vitest";
import { brief, integer, json, object, receiving, sending, text, withOperation } from "./contracts.ts";

const needing = (name) => object({ [name]: text }, { required: [name] });
const upTo = (maximum) => ({ ...integer, maximum });
const from = (minimum) => ({ ...integer, minimum });
const alarms = (old, now) =>
  brief(sending({ oneOf: old }), sending({ oneOf: now })).filter((each) => !/^info/.test(each));

test.each([
  ["whole numbers get a branch beside all numbers", [{ type: "number" }, text], [{ type: "number" }, text, integer]],
  ["a range grows into another", [upTo(5), from(10)], [upTo(10), from(10)]],
  ["a branch loses the field that told it apart", [needing("a"), needing("b")], [object({ a: text }), needing("b")]],
  [
    "a new branch takes what another does",
    [{ ...text, maxLength: 5 }, from(1)],
    [{ ...text, maxLength: 5 }, from(1), text],
  ],
])("oneOf refuses what it took when %s", (_, old, now) => {
  expect(alarms(old, now)).toEqual(["warning alternatives-overlap $"]);
});

test.each([
  ["ranges stay apart", [upTo(5), from(10)], [upTo(9), from(10)]],
  ["a new branch needs a field of its own", [needing("a"), needing("b")], [needing("a"), needing("b"), needing("c")]],
])("oneOf takes as much when %s", (_, old, now) => {
  expect(alarms(old, now)).toEqual([]);
});

test("a field that is declared in a map is held against the map's other members", () => {
  const labels = (fields) => receiving(object(fields, { additionalProperties: text }));
  expect(brief(labels({}), labels({ count: integer }))).toContain("breaking type-changed $.count");
  expect(brief(labels({}), labels({ name: text }))).toEqual(["info optional-property-added $.name"]);
});

test("a status is held against the range that covered it", () => {
  const answering = (responses) => withOperation({ responses });
  const [whole, empty] = [json(needing("id")), json(object({}))];
  for (const now of [
    { 200: whole, 202: empty },
    { "2XX": whole, 202: empty },
  ])
    expect(brief(answering({ "2XX": whole }), answering(now))).toContain("breaking required-property-removed $.id");
});

test.each([
  [true, "amountCents", { amount: object({ value: integer }) }],
  [true, "priceCents", { price: object({ amount: integer, currency: text }) }],
  [true, "amount", { amount: object({ value: integer, currency: text }) }],
  [false, "amountCents", { amount: object({ value: { type: "number" } }) }],
  [false, "amountCents", { amount: object({ value: { ...integer, description: "In whole dollars" } }) }],
  [false, "amount", { amountCents: integer }],
  [false, "timeoutMs", { timeout: object({ value: integer }) }],
])("it is %s that the whole number %s lives on in %j", (isMove, name, fields) => {
  const found = brief(sending(object({ [name]: integer })), sending(object(fields)));
  expect(found.includes(`breaking property-renamed $.${name}`)).toBe(isMove);
});

test("a schema that is dealt out to branches may fit several of them", () => {
  const fields = { id: text, name: text };
  const choice = { oneOf: ["id", "name"].map((name) => object(fields, { required: [name] })) };
  expect(brief(sending(object(fields, { required: ["id"] })), sending(choice))).toContain(
    "warning alternatives-overlap $",
  );
});

test("one new credential where two were needed is a weakening", () => {
  const key = (name) => ({ type: "apiKey", in: "header", name });
  const components = { securitySchemes: { a: key("a"), b: key("b"), c: key("c") } };
  const asking = (...security) => withOperation({ security }, { components });
  const both = { a: [], b: [] };
  expect(brief(asking(both), asking(both, { c: [] }))).toEqual(["warning security-weakened operation"]);
});

test("a field does not move to someone else", () => {
  const found = brief(sending(object({ email: text })), sending(object({ manager: object({ email: text }) })));
  expect(found).toEqual(["warning optional-property-removed $.email", "info optional-property-added $.manager"]);
});
