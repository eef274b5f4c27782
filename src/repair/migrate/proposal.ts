import { basename } from "node:path";
import { plural } from "../../model/words.ts";
import type { Plan } from "../plan/format.ts";
import type { Proposal } from "../pull-request/types.ts";
import type { FileChange } from "../workspace/patch.ts";
import type { MigrationRecord } from "./record.ts";
import { approvalText, originText, uncertainSection, usagesText, verifierSection } from "./sections.ts";

/** The pull request of a migration. Its topic holds for a plan that is made again, so the same request is updated. */
export function pullRequestOf(plan: Plan, record: MigrationRecord, files: FileChange[]): Proposal {
  const mended = record.changes
    .map((change) => ({ ...change, steps: change.steps.filter(({ edits }) => edits.length > 0) }))
    .filter(({ steps }) => steps.length > 0);
  const target = plan.contracts && basename(plan.contracts.new);
  return {
    verdict: record.verdict,
    topic: `migrate ${
      target ??
      plan.changes
        .map(({ id }) => id)
        .sort()
        .join(" ")
    }`,
    title: `Follow ${plural(mended.length, "API change")}${target ? ` in ${target}` : ""}`,
    rootCause: mended.map(({ message }) => message),
    fix: mended.flatMap(({ steps }) =>
      steps.map((step) => `${step.summary} (${usagesText(step, 5)}; ${originText(step)}; ${approvalText(step)})`),
    ),
    results: record.checks,
    sections: [verifierSection(record), uncertainSection(record)],
    files: files.map(({ file, before, after }) => ({ path: file, before, after })),
  };
}
