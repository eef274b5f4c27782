import { expect, test } from "vitest";
import { checker, ref } from "./support.ts";

const schemas = {
  Secret: { type: "string", writeOnly: true },
  User: { properties: { password: ref("Secret"), id: { readOnly: true }, boss: ref("User") } },
  Needs: { required: ["password", "id"] },
};

test.each([
  { ...schemas.User, ...schemas.Needs },
  { allOf: [ref("User"), ref("Needs")] },
  { allOf: [ref("Needs")], ...schemas.User },
  { ...schemas.Needs, properties: { password: { nullable: true, allOf: [ref("Secret")] } } },
])("a required write-only property must be absent under %j", (schema) => {
  const check = checker(schema, "3.0.3", schemas);
  expect(check({ id: 1 })).toEqual([]);
  expect(check({})).toEqual(["body.id required"]);
  expect(check({ id: 1, password: "x" })).toEqual(["body.password write-only-shown"]);
});

test("a name is excused only where it is write-only", () => {
  const check = checker(
    { properties: { a: { allOf: [ref("User"), ref("Needs")] }, b: ref("Needs") } },
    "3.0.3",
    schemas,
  );
  expect(check({ a: { id: 1 }, b: { id: 1 } })).toEqual(["body.b.password required"]);
});

test("it is found in lists, maps and recursive schemas", () => {
  const check = checker({ items: { additionalProperties: ref("User") } }, "3.0.3", schemas);
  expect(check([{}, { ann: { boss: { password: "x" } } }])).toEqual(["body.1.ann.boss.password write-only-shown"]);
});

test("a looser alternative does not hide it, and one that does not apply does not invent it", () => {
  const loose = checker({ anyOf: [{ type: "object" }, ref("User")] }, "3.0.3", schemas);
  expect(loose({ password: "x" })).toEqual(["body.password write-only-shown"]);
  const apart = checker({ oneOf: [{ required: ["a"] }, { required: ["b"], ...schemas.User }] }, "3.0.3", schemas);
  expect(apart({ a: 1, password: "x" })).toEqual([]);
});

test("it is found in the heir that a discriminator selects", () => {
  const family = { ...schemas, Base: { discriminator: "kind" }, Heir: { allOf: [ref("Base"), ref("User")] } };
  const check = checker(ref("Base"), "3.0.3", family);
  expect(check({ kind: "Heir", password: "x" })).toEqual(["body.password write-only-shown"]);
  expect(check({ kind: "Base", password: "x" })).toEqual([]);
});
