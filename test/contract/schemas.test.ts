import { expect, test } from "vitest";
import { type Json, parseJson } from "../../src/model/json.ts";
import { checker, json, ref, withSchema } from "./support.ts";

const named = { Text: { type: "string" }, Loop: { allOf: [ref("Loop")], required: ["a"] } };

/** Version, schema, a valid body and an invalid one. */
const rows: [string, object, string, string][] = [
  ["3.0.3", { nullable: true, allOf: [{ type: "object" }] }, "null", "1"],
  ["3.0.3", { nullable: true, type: "string", enum: ["a"] }, "null", '"b"'],
  ["3.0.3", { nullable: true, minimum: 1 }, "null", "0"],
  ["3.0.3", { nullable: false, type: "string" }, '"a"', "null"],
  ["3.1.0", { nullable: true, type: "string" }, '"a"', "null"],
  ["3.1.0", { type: ["string", null] }, "null", "1"],
  ["2.0", { "x-nullable": true, ...ref("Text") }, "null", "1"],
  ["2.0", { minimum: 1, exclusiveMinimum: true }, "1.5", "1"],
  ["3.0.3", { maximum: 1, exclusiveMaximum: false }, "1", "2"],
  ["2.0", { items: [{ type: "string" }], additionalItems: false }, '["a"]', '["a",1]'],
  ["2.0", { dependencies: { a: ["b"], c: { required: ["d"] } } }, '{"a":1,"b":1}', '{"c":1}'],
  ["3.0.3", { ...ref("Text"), maxLength: 1 }, '"ab"', "1"],
  ["3.1.0", { ...ref("Text"), maxLength: 1 }, '"a"', '"ab"'],
  ["3.0.3", { properties: { example: ref("Text") } }, '{"example":"a"}', '{"example":1}'],
  ["3.0.3", { properties: { nullable: ref("Text") } }, '{"nullable":"a"}', '{"nullable":null}'],
  ["3.0.3", { properties: { $ref: ref("Text") } }, '{"$ref":"a"}', '{"$ref":1}'],
  ["3.0.3", { properties: { ["__proto__"]: ref("Text") } }, '{"__proto__":"a"}', '{"__proto__":1}'],
  ["3.0.3", { required: ["toString"] }, '{"toString":1}', "{}"],
  ["3.0.3", { enum: [{ $ref: "x" }] }, '{"$ref":"x"}', '{"valueOf":1}'],
  ["3.0.3", ref("Loop"), '{"a":1}', "{}"],
  ["3.0.3", { $async: true, type: "string" }, '"a"', "1"],
  ["3.0.3", { multipleOf: 0.01 }, "19.99", "19.991"],
  ["3.0.3", { format: "int32" }, "2147483647", "2147483648"],
  ["3.0.3", { type: "integer", format: "int64" }, "9223372036854775807", "9223372036854775808"],
  ["3.0.3", { items: { format: "int64" } }, "[-9223372036854775808]", "[-9223372036854775809]"],
  ["3.0.3", { format: "int64" }, "1e18", "1e30"],
  ["3.0.3", { uniqueItems: true }, "[9007199254740992,9007199254740993]", '[{"a":1,"b":2},{"b":2,"a":1}]'],
  ["3.0.3", { format: "date-time" }, '"2024-02-29T10:00:00+01:00"', '"2023-02-29T10:00:00Z"'],
  ["3.0.3", { format: "date-time" }, '"2024-03-31T10:00:00Z"', '"2024-04-31T10:00:00Z"'],
  ["3.0.3", { format: "date-time" }, '"2024-11-30T23:59:60Z"', '"2024-11-30T10:00:60Z"'],
  ["3.0.3", { format: "date-time" }, '"2024-01-30T10:00:00Z"', '"2024-02-30T10:00:00Z"'],
  ["3.0.3", { format: "date-time" }, '"2024-02-01T10:00:00.5Z"', '"2024-02-01T10:00:00+0100"'],
  ["3.0.3", { format: "byte" }, '"YQ=="', '"not base64\\n"'],
  ["3.0.3", { format: "url" }, '"http://localhost/a"', '"a b"'],
  ["3.0.3", { pattern: "^\\p{L}\\-\\_$" }, '"é-_"', '"1-_"'],
  ["3.0.3", { pattern: "^[\\w-.]+{$" }, '"a-.{"', '"a b{"'],
  ["3.0.3", { pattern: "\\A.\\z" }, '"😀"', '"ab"'],
  ["3.1.0", { $defs: { a: { $anchor: "a", type: "string" } }, items: { $ref: "#a" } }, '["a"]', "[1]"],
  [
    "3.1.0",
    { if: { properties: { a: { const: 1 } } }, else: { required: ["a"] }, unevaluatedProperties: false },
    '{"a":1}',
    '{"a":2}',
  ],
];

test.each(rows)("%s %j takes %s and not %s", (version, schema, valid, invalid) => {
  const check = checker(schema, version, named);
  expect(check(parseJson(valid))).toEqual([]);
  expect(check(parseJson(invalid))).not.toEqual([]);
});

test("unevaluatedProperties sees through references", () => {
  const check = checker({ ...ref("A"), unevaluatedProperties: false }, "3.1.0", { A: { properties: { a: {} } } });
  expect(check({ a: 1, b: 2 })).toEqual(["body.b unevaluatedProperties"]);
});

test.each([
  [{ format: "ulid" }, '"ulid"'],
  [{ requird: ["a"] }, '"requird"'],
  [{ properties: { a: { required: true } } }, "properties/a"],
  [{ ...ref("Text"), maxLength: 1 }, "beside a $ref"],
])("%j is reported as unchecked", (schema, words) => {
  const contract = withSchema(schema, "3.0.3", named);
  expect(contract.check("GET", "/", json("ab"))).toEqual([]);
  expect(contract.unchecked()).toEqual([expect.stringContaining(words)]);
});

test.each([
  { type: "text" },
  { pattern: "(" },
  { pattern: "\\p{Alnum}" },
  { minimum: "1" },
  { items: "a" },
  ref("Bad"),
])("the schema %j never passes, and is named", (Bad) => {
  const check = checker({ properties: { a: ref("Bad") } }, "3.0.3", { Bad });
  for (const _ of ["first", "again"]) expect(() => check({ a: 1 })).toThrow("api.yaml#/components/schemas/Bad");
});

test("a pattern that backtracks gives its result, or else stops the run", () => {
  const text = `${"a".repeat(64)}!`;
  const check = checker({ pattern: "^(a+)+$" });
  expect([text, "aaa", text].map(check)).toEqual([["body pattern"], [], ["body pattern"]]);
  const withLookahead = checker({ pattern: "^(?=a)(a+)+$" });
  expect(withLookahead("aaa")).toEqual([]);
  expect(() => withLookahead(text)).toThrow("takes too long");
});

test("a long chain of schemas is compiled only as far as an answer goes", () => {
  const chain = Array.from({ length: 5000 }, (_, n) => [
    `S${n}`,
    { type: "object", properties: { next: ref(`S${n + 1}`) } },
  ]);
  const check = checker(ref("S0"), "3.0.3", Object.fromEntries(chain));
  expect(check({ next: { next: 1 } })).toEqual(["body.next.next type"]);
});

test("the body is left as it was", () => {
  const body: Json = parseJson('{"id":9007199254740993}');
  expect(checker({ properties: { id: { type: "integer" }, a: { default: 1 } } })(body)).toEqual([]);
  expect(body).toStrictEqual(parseJson('{"id":9007199254740993}'));
});
