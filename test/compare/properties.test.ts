import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyMoves } from "../../src/compare/mapping/move.ts";
import { leaves } from "../../src/compare/tree.ts";
import { setOwn } from "../../src/model/json.ts";
import { formatPlace, parsePlace } from "../../src/model/place.ts";
import { answer, comparing, places } from "../support/compare.ts";

const settings = { seed: 20, numRuns: 400 };
const json = fc.jsonValue({ maxDepth: 4 }).map((value) => JSON.parse(JSON.stringify([value])));

/** The same meaning with other key order, whitespace, escapes and number forms. */
function respelled(value) {
  if (Array.isArray(value)) return `[ ${value.map(respelled).join(" ,\n")} ]`;
  if (typeof value === "string")
    return `"${value
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join("")}"`;
  if (typeof value === "number")
    return /^-?\d+$/.test(String(value)) ? `${value}.0` : value.toExponential().toUpperCase();
  if (value === null || typeof value !== "object") return String(value);
  return `{${Object.entries(value)
    .reverse()
    .map(([key, member]) => `${respelled(key)}\t: ${respelled(member)}`)}}`;
}

describe("comparison", () => {
  test("is reflexive", () => {
    fc.assert(
      fc.property(json, (value) => void expect(places(answer(value), answer(` ${JSON.stringify(value)}`))).toEqual([])),
      settings,
    );
  });

  test("is blind to spelling", () => {
    fc.assert(
      fc.property(json, (value) => void expect(places(answer(value), answer(respelled(value)))).toEqual([])),
      settings,
    );
  });

  test("finds any changed leaf, at its place, also when the legacy was sampled again", () => {
    const property = fc.property(json, fc.nat(), fc.jsonValue({ maxDepth: 0 }), (value, pick, replacement) => {
      const all = leaves(value, []);
      const leaf = all[pick % all.length];
      fc.pre(leaf !== undefined && JSON.stringify(leaf.value) !== JSON.stringify(replacement));
      const changed = JSON.parse(JSON.stringify(value));
      setOwn(
        leaf.path.slice(0, -1).reduce((parent, key) => parent[key], changed),
        leaf.path.at(-1),
        replacement,
      );
      expect(places(answer(value), answer(changed), [answer(value)])).toEqual([formatPlace(["body", ...leaf.path])]);
    });
    fc.assert(property, settings);
  });

  test("an unordered list is equal exactly when it has the same members, each as often", () => {
    const list = fc.array(fc.oneof(fc.nat(2), fc.record({ id: fc.nat(2), v: fc.boolean() })), { maxLength: 5 });
    const pair = list.chain((left) =>
      fc.tuple(fc.constant(left), fc.oneof(list, fc.shuffledSubarray(left, { minLength: left.length }))),
    );
    const sorted = (members) =>
      members
        .map((member) => JSON.stringify(member))
        .sort()
        .join();
    const property = fc.property(pair, ([left, right]) => {
      const differences = comparing({ compare: [{ unordered: "$" }] })(answer(left), answer(right));
      expect(differences.length === 0).toBe(sorted(left) === sorted(right));
    });
    fc.assert(property, settings);
  });
});

describe("mapping", () => {
  const moves = (pairs) => Object.entries(pairs).map((pair) => pair.map(parsePlace));
  const shape = {
    "$.a": "$.x.y.a",
    "$.b": "$.c",
    "$.c": "$.b",
    "$.rows[*].n": "$.page.items[*].inner.m",
    "$.rows": "$.page.items",
  };
  const reverse = Object.fromEntries(Object.entries(shape).map(([from, to]) => [to, from]));
  const scalar = fc.jsonValue({ maxDepth: 0 });
  const row = fc.record({ n: scalar, keep: scalar }, { requiredKeys: [], noNullPrototype: true });
  const body = fc.record(
    { a: json, b: scalar, c: json, rows: fc.array(row, { maxLength: 3 }), rest: json },
    { requiredKeys: ["rest"], noNullPrototype: true },
  );

  test("there and back gives what there was", () => {
    const property = fc.property(body, (value) => {
      expect(applyMoves(applyMoves({ body: value }, moves(shape)), moves(reverse))).toEqual({ body: value });
    });
    fc.assert(property, settings);
  });

  test("loses no value and changes no input, whatever the moves", () => {
    const key = fc.constantFrom("a", "b", "c");
    const place = fc.array(key, { maxLength: 2 }).map((keys) => ["$", ...keys].join("."));
    const { tree } = fc.letrec((tie) => ({
      tree: fc.dictionary(key, fc.oneof({ maxDepth: 2 }, fc.nat(), tie("tree")), { noNullPrototype: true }),
    }));
    const values = (each) =>
      leaves(each, [])
        .map(({ value }) => value)
        .sort();
    const property = fc.property(tree, fc.dictionary(place, place, { maxKeys: 3 }), (value, pairs) => {
      const before = JSON.stringify(value);
      expect(values(applyMoves({ body: value }, moves(pairs)))).toEqual(values(value));
      expect(JSON.stringify(value)).toBe(before);
    });
    fc.assert(property, settings);
  });

  test.each([
    [{ "$.a.b": "$.b" }, { a: { b: 1 } }, { b: 1 }],
    [{ "$.a.b": "$.b" }, { a: { b: 1, c: 2 } }, { a: { c: 2 }, b: 1 }],
    [{ "$.a.b": "$.b" }, { a: {} }, { a: {} }],
    [{ "$.old[*].a": "$.new[*].b" }, { old: [{ a: 1 }, { a: 2 }] }, { new: [{ b: 1 }, { b: 2 }] }],
    [{ "$.old[*].a": "$.new[*].b" }, { old: [] }, { new: [] }],
    [{ "$.data": "$" }, { data: [1] }, [1]],
    [{ $: "$.data" }, [1], { data: [1] }],
  ])("%j turns %j into %j", (pairs, before, after) => {
    expect(applyMoves({ body: before }, moves(pairs))).toEqual({ body: after });
  });
});
