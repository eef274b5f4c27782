import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { CaseFile } from "../../../src/repair/heal/source/case-file.ts";
import { rewrite } from "../../../src/repair/heal/source/rewrite.ts";
import { folder } from "../../support/cli.ts";

it("gives any key any name, in any style, and changes no other line", () => {
  const path = join(folder(), "cases.yaml");
  const name = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.constantFrom("true", "1.0", "a: b", "it's", "page[size]", "名前"),
  );
  const style = fc.record({
    collectionStyle: fc.constantFrom("block", "flow"),
    defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"),
  });
  const property = fc.property(name, name, style, (old, now, options) => {
    fc.pre(old !== now && ![old, now].includes("<<"));
    const cases = (key) => [
      { id: "a", request: { body: { [old]: old } } },
      { id: "b", request: { body: { list: [{ [key]: old }] } } },
    ];
    const text = stringify(cases(old), options);
    writeFileSync(path, text);
    const edits = new Map([[1, [{ at: ["request", "body", "list", 0, old], key: now }]]]);
    const { text: healed, lines } = rewrite(new CaseFile(path, cases(old)), edits, () => []);
    expect(parse(healed)).toEqual(cases(now));
    const others = (each) => each.split("\n").toSpliced(lines.get(1)[0] - 1, 1);
    expect(others(healed)).toEqual(others(text));
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

it("moves any value into or out of an object in any style, and changes no other case", () => {
  const path = join(folder(), "cases.yaml");
  const value = fc.oneof(
    fc.string(),
    fc.integer(),
    fc.constantFrom("a\nb\n", "# c", "true", null, [1, "x"], { k: [] }),
  );
  const style = fc.record({
    collectionStyle: fc.constantFrom("block", "flow"),
    defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
    indent: fc.constantFrom(2, 4),
    aliasDuplicateObjects: fc.constant(false),
  });
  const property = fc.property(value, value, fc.boolean(), style, (a, b, goesIn, options) => {
    const shapes = [
      { a, stays: 1, b },
      { stays: 1, inner: { a, b } },
    ];
    const [old, now] = goesIn ? shapes : shapes.reverse();
    const cases = (body) => [
      { list: [body], after: 1 },
      { id: "other", body: old },
    ];
    writeFileSync(path, stringify(cases(old), options));
    const moves = ["a", "b"].map((name) => (goesIn ? [[name], ["inner", name]] : [["inner", name], [name]]));
    const edits = new Map([[0, [{ at: ["list", 0], moves }]]]);
    expect(parse(rewrite(new CaseFile(path, cases(old)), edits, () => []).text)).toEqual(cases(now));
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
