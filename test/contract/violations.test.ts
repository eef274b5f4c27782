import { expect, test } from "vitest";
import type { Json } from "../../src/model/json.ts";
import { checker, json, ref, withSchema } from "./support.ts";

const violations = (schema: object, value: Json) => withSchema(schema, "3.1.0").check("GET", "/", json(value));

test("paths tell indexes from keys, and keep odd keys whole", () => {
  const schema = { additionalProperties: { items: { additionalProperties: { type: "string" } } } };
  expect(violations(schema, { "a/b~c": [{ 0: 1 }] })).toEqual([
    { rule: "schema-violation", path: ["body", "a/b~c", 0, "0"], keyword: "type", message: "must be string" },
  ]);
});

test("no message quotes the answer", () => {
  const schema = { enum: ["a"], const: "a", pattern: "^a", format: "email", maxLength: 1, type: "integer", not: {} };
  const found = violations(schema, "hunter2");
  expect(found).toHaveLength(7);
  expect(JSON.stringify(found)).not.toContain("hunter2");
});

test("a union reports the alternative that was meant", () => {
  const tagged = (tag: string, required: string[]) => ({
    type: "object",
    properties: { tag: { const: tag } },
    required,
  });
  const check = checker({ oneOf: [{ type: "null" }, tagged("a", ["x", "y"]), tagged("b", [])] }, "3.1.0");
  expect(check({ tag: "a" })).toEqual(["body.x required", "body.y required"]);
});

test("a union with no likely alternative is one violation", () => {
  const messages = (schema: object, value: Json) => violations(schema, value).map(({ message }) => message);
  expect(messages({ anyOf: [{ type: "string" }, { type: "null" }] }, 1)).toEqual(["must be string or null"]);
  expect(checker({ anyOf: [{ required: ["a"] }, { required: ["b"] }] })({})).toEqual(["body anyOf"]);
  expect(messages({ oneOf: [{}, {}, false] }, 1)).toEqual([expect.stringContaining("only one")]);
});

test("a deep fault under a recursive union is explained quickly", () => {
  const branch = (tag: number) => ({ type: "object", properties: { tag: { const: tag }, next: ref("Tree") } });
  let value: Json = 1;
  for (let depth = 0; depth < 40; depth++) value = { tag: 1, next: value };
  const check = checker(ref("Tree"), "3.1.0", { Tree: { oneOf: [branch(1), branch(2), branch(3)] } });
  expect(check(value)).toEqual([`body${".next".repeat(40)} type`]);
});

test("the cap keeps a lone fault among thousands of repeats", () => {
  const items: Json[] = [...Array.from({ length: 20_000 }, () => ({})), { id: "x" }];
  const Item = { required: ["id"], properties: { id: { type: "integer" } } };
  const found = checker({ items: ref("Item") }, "3.0.3", { Item })(items);
  expect(found).toHaveLength(50);
  expect(found.at(-1)).toBe("body.20000.id type");
});
