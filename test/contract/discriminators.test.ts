import { expect, test } from "vitest";
import { checker, ref } from "./support.ts";

const discriminator = { propertyName: "kind" };
const pets = { Cat: { required: ["lives"] }, Dog: { required: ["bark"] } };
const union = [ref("Cat"), ref("Dog")];

test.each(["oneOf", "anyOf"])("with %s, a schema's name selects it", (keyword) => {
  const check = checker({ [keyword]: union, discriminator }, "3.0.3", pets);
  expect(check({ kind: "Cat", lives: 9, bark: true })).toEqual([]);
  expect(check({ kind: "Cat", bark: true })).toEqual(["body.lives required"]);
  expect(check({ kind: "Fish", lives: 9 })).toEqual(["body.kind enum"]);
  expect(check({ lives: 9 })).toEqual(["body.kind required"]);
});

test("a mapping selects by reference or by name, and has a default in 3.2", () => {
  const mapping = { c: ref("Cat").$ref, 2: "Dog" };
  const check = checker(
    { oneOf: union, discriminator: { ...discriminator, mapping, defaultMapping: "Dog" } },
    "3.2.0",
    pets,
  );
  expect(check({ kind: "c" })).toEqual(["body.lives required"]);
  expect([check({ kind: 2 }), check({ kind: "x" }), check({})].flat()).toEqual(Array(3).fill("body.bark required"));
});

test("without a mapping, an alternative's own enum selects it", () => {
  const oneOf = [{ properties: { kind: { enum: ["cat"] } }, required: ["lives"] }, ref("Dog")];
  expect(checker({ oneOf, discriminator }, "3.0.3", pets)({ kind: "cat", bark: 1 })).toEqual(["body.lives required"]);
});

const family = (Pet: object) => ({
  Pet: { type: "object", required: ["name"], discriminator, ...Pet },
  Cat: { allOf: [ref("Pet"), pets.Cat] },
  Dog: { allOf: [ref("Pet"), pets.Dog] },
  Lion: { allOf: [ref("Cat"), { required: ["mane"] }] },
  MaybePet: { nullable: true, allOf: [ref("Pet")] },
});

test.each([{}, { oneOf: union }, { discriminator: "kind" }])("a parent %j selects among its heirs", (parent) => {
  for (const schema of [ref("Pet"), { allOf: [ref("Pet")] }, ref("MaybePet"), ref("Cat")]) {
    const check = checker(schema, "3.0.3", family(parent));
    expect(check({ kind: "Cat", name: "a", lives: 9 })).toEqual([]);
    expect(check({ kind: "Cat" }).sort()).toEqual(["body.lives required", "body.name required"]);
    expect(check("cat")).toContain("body type");
  }
});

test("an heir selects among its own heirs, and an unknown name is a fault", () => {
  const [asCat, asPet] = [checker(ref("Cat"), "3.0.3", family({})), checker(ref("Pet"), "3.0.3", family({}))];
  expect(asCat({ kind: "Lion", name: "a", lives: 9 })).toEqual(["body.mane required"]);
  expect(asPet({ kind: "Pet", name: "a" })).toEqual([]);
  expect(asPet({ kind: "Fish", name: "a" })).toEqual(["body.kind enum"]);
});

test("a property of an heir selects afresh", () => {
  const check = checker(ref("Cat"), "3.0.3", family({ properties: { friend: ref("Pet") } }));
  const friend = { kind: "Dog", name: "b" };
  expect(check({ kind: "Cat", name: "a", lives: 9, friend })).toEqual(["body.friend.bark required"]);
});
