import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { builtInGraders } from "../../graders/index.ts";
import { generated } from "../../scripts/generated.ts";
import { readJson, root } from "../support/cli.ts";

test.each(Object.keys(generated))("%s is up to date (pnpm generate)", (path) => {
  expect(readFileSync(join(root, path), "utf8")).toBe(generated[path]);
});

test.each([
  ["fixture", "fixtures/quotes/r1/fixture.yaml"],
  ["fixture", "bench/ground/clinic/fixture.yaml"],
  ["cases", "cases/quotes/quotes.yaml"],
  ["cases", "bench/ground/clinic/cases.yaml"],
])("the published %s schema accepts %s, and no unknown key", (name, file) => {
  const validate = new Ajv({ strictTypes: false }).compile(readJson(root, `schemas/${name}.schema.json`));
  const value = parse(readFileSync(join(root, file), "utf8"));
  expect(validate(value), JSON.stringify(validate.errors)).toBe(true);
  expect(validate({ ...[value].flat()[0], stray: 1 })).toBe(false);
});

test("rule ids are kebab-case and unique, and only security vetoes", () => {
  const rules = builtInGraders.flatMap(({ name, rules }) =>
    Object.entries(rules).map(([id, rule]) => ({ name, id, ...rule })),
  );
  for (const { id } of rules) expect(id).toMatch(/^[a-z]+(-[a-z]+)+$/);
  expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length);
  expect(new Set(rules.filter(({ level }) => level === "veto").map(({ name }) => name))).toEqual(new Set(["security"]));
});
