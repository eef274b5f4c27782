import { builtInGraders } from "../graders/index.ts";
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

/** The files that follow from the source, by their path. */
export const generated: Record<string, string> = {
  "schemas/fixture.schema.json": schemaFile(fixtureSchema),
  "schemas/cases.schema.json": schemaFile(caseFileSchema),
  "docs/rules.md": `${rulesPage.join("\n\n")}\n`,
};
