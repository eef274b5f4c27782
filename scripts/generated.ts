import { builtInGraders } from "../graders/index.ts";
import { type DiffRule, ruleGroups } from "../src/contract/diff/rules.ts";
import { caseFileSchema } from "../src/fixture/schema/case.ts";
import { fixtureSchema } from "../src/fixture/schema/fixture.ts";
import type { RuleDefinition } from "../src/grading/grader.ts";
import { runRules } from "../src/grading/run-checks.ts";

const schemaFile = (schema: object): string =>
  `${JSON.stringify({ $schema: "http://json-schema.org/draft-07/schema#", ...schema }, null, 2)}\n`;

function ruleTable(name: string, rules: Record<string, RuleDefinition>): string {
  const rows = Object.entries(rules).map(([id, { level, summary }]) => `| \`${id}\` | ${level} | ${summary} |`);
  return [`## ${name}`, "", "| rule | level | meaning |", "| --- | --- | --- |", ...rows].join("\n");
}

const rulesPage = [
  "# Rules",
  "Every finding names one of these. A `veto` rejects, a `fail` or an `inconclusive` holds, and a `note` decides nothing.\n`pnpm generate` writes this page from the graders' tables.",
  ...builtInGraders.map(({ name, rules }) => ruleTable(name, rules)),
  ruleTable("run", runRules),
];

function diffRuleTable([name, rules]: [string, Record<string, DiffRule>]): string {
  const rows = Object.entries(rules).map(
    ([id, rule]) => `| \`${id}\` | ${rule.sent} | ${rule.received} | ${rule.summary} |`,
  );
  return [`## ${name}`, "", "| rule | sent | received | meaning |", "| --- | --- | --- | --- |", ...rows].join("\n");
}

const diffRulesPage = [
  "# Contract change rules",
  "Every change that [`diff`](diff.md) reports names one of these. It has one level where the client sends the value, and one\nwhere the client receives it. `pnpm generate` writes this page from the table of rules.",
  ...Object.entries(ruleGroups).map(diffRuleTable),
];

/** The files that follow from the source, by their path. */
export const generated: Record<string, string> = {
  "schemas/fixture.schema.json": schemaFile(fixtureSchema),
  "schemas/cases.schema.json": schemaFile(caseFileSchema),
  "docs/rules.md": `${rulesPage.join("\n\n")}\n`,
  "docs/diff-rules.md": `${diffRulesPage.join("\n\n")}\n`,
};
