import { expect, test } from "vitest";
import { diffRules, ruleGroups } from "../../src/contract/diff/rules.ts";
import { changes, receiving, sending } from "./contracts.ts";
import { contractExamples, schemaExamples } from "./examples.ts";

const told = (old, now) => changes(old, now).map(({ rule, level }) => `${rule} ${level}`);

test.each(schemaExamples)("%s in a schema is %s (%#)", (rule, levels, old, now) => {
  const found = [sending, receiving].map((wrap) => told(wrap(old), wrap(now)));
  expect(found).toEqual(levels.split(" ").map((level) => [`${rule} ${level}`]));
});

test.each(contractExamples)("%s is %s (%#)", (rule, level, old, now) => {
  expect(told(old, now)).toEqual([`${rule} ${level}`]);
  expect(told(now, now)).toEqual([]);
});

test("every rule of the table has an example, one id and a sentence", () => {
  const ids = Object.values(ruleGroups).flatMap(Object.keys);
  const shown = new Set([...schemaExamples, ...contractExamples].map(([rule]) => rule));
  expect(ids.toSorted()).toEqual([...shown].sort());
  for (const [id, { summary }] of Object.entries(diffRules))
    expect(`${id}: ${summary}`).toMatch(/^[a-z-]+: [A-Z`].*\.$/);
});

test("weakened security is a kind of its own, and never merely compatible where it applies", () => {
  const weakenings = Object.entries(diffRules).filter(([, rule]) => rule.security);
  expect(weakenings.map(([, rule]) => rule.received)).toEqual(["warning", "warning", "warning", "warning"]);
  const [, , old, now] = contractExamples.find(([rule]) => rule === "security-removed");
  expect(changes(old, now)[0].kind).toBe("security");
});
