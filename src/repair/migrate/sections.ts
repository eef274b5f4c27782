import { listSome } from "../../model/words.ts";
import type { Section } from "../../report/signed/outline.ts";
import type { CheckRun } from "../verdict/evidence.ts";
import type { MigrationRecord } from "./record.ts";
import type { TracedStep } from "./trace.ts";

const ORIGINS = { rule: "by rule", model: "by a model", question: "a question" };
const RESULTS = { patched: "patched", "old-name-remains": "the old name remains", untouched: "untouched" };

export const approvalText = ({ approval, answer, origin }: TracedStep): string =>
  approval === "open"
    ? `not ${origin === "question" ? "answered" : "approved"}`
    : approval + (answer === undefined ? "" : `: ${answer}`);

export const originText = ({ origin }: Pick<TracedStep, "origin">): string => ORIGINS[origin];
export const resultText = ({ result }: TracedStep): string => RESULTS[result];
export const usagesText = ({ usages }: TracedStep, most: number): string =>
  listSome([...new Set(usages.map(({ file, line }) => `${file}:${line}`))], most);

/** What a run has to show for itself. */
export function outputOf(run: CheckRun | undefined): string {
  if (run?.kind === "command") return run.output.trimEnd();
  if (run?.kind !== "replay") return "";
  return run.error ?? run.causes.map(({ rule, message }) => `${rule}: ${message}`).join("\n");
}

const stepRow = (step: TracedStep): string[] => [
  usagesText(step, 100),
  `${step.id} (${originText(step)}): ${step.summary}`,
  approvalText(step),
  step.edits.map(({ before, after }) => `${before.trim()} → ${after.trim()}`.replace(/\s+/g, " ")).join("; "),
  resultText(step),
];

export const verifierSection = ({ results }: MigrationRecord): Section => ({
  title: "The verifier",
  table: [
    ["check", "result", "why"],
    ...results.map(({ check, grade, reason }) => [check, grade, reason.split("\n")[0] ?? ""]),
  ],
});

export const uncertainSection = ({ uncertain }: MigrationRecord): Section => ({
  title: "What remains uncertain",
  lines: uncertain.length > 0 ? uncertain : ["Nothing that the evidence points to."],
});

/** The report of a migration, for Markdown and HTML alike. */
export function migrationSections(record: MigrationRecord): Section[] {
  const { verdict, reason, candidate, checks, changes, provenance } = record;
  return [
    {
      title: "The verdict",
      lines: [
        `${verdict.toUpperCase()}: ${reason}.`,
        `Patch: ${candidate.revision}${candidate.commit ? `, on commit ${candidate.commit}` : ""}`,
        `Planned at ${provenance.createdAt}, ${provenance.model ? "with a model" : "with no model"}. Tried at ${record.startedAt}.`,
        `Approvals were given ${record.approvedBy === "prompt" ? "one by one, when asked" : "as options"}.`,
      ],
    },
    verifierSection(record),
    ...(checks.length > 0
      ? [
          {
            title: "Before and after",
            table: [["check", "before", "after"], ...checks.map((row) => [row.check, row.before, row.after])],
          },
        ]
      : []),
    ...changes.map(({ id, message, steps }) => ({
      title: `Change ${id}`,
      lines: [message],
      table: [["usage", "action", "approval", "patch", "result"], ...steps.map(stepRow)],
    })),
    uncertainSection(record),
  ];
}
