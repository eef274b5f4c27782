import { join } from "node:path";
import { git } from "../../candidate/listing.ts";
import { sha256 } from "../../model/hash.ts";
import { listSome } from "../../model/words.ts";
import { replaceFile } from "../../packet/replace-file.ts";
import { VERSION } from "../../version.ts";
import type { ApplyResult } from "./options.ts";
import { writeReport } from "./packet.ts";
import { MIGRATION_FORMAT, type MigrationRecord, type MigrationRun, migrationRecord, PATCH_FILE } from "./record.ts";
import { redaction } from "./redaction.ts";
import { doubtsOf, traceOf } from "./trace.ts";
import type { Attempt, Tried } from "./try-patch.ts";

type Heading = Pick<MigrationRun, "revision" | "startedAt" | "approvedBy">;

function runOf(attempt: Attempt, tried: Tried, heading: Heading, patch: string): MigrationRun {
  const { plan, steps, sources, repository } = attempt;
  const { patch: _, ...evidence } = tried.evidence;
  const commit = git(repository, "rev-parse", "--verify", "HEAD")?.trim();
  const planned = plan.repository.commit;
  return {
    ...{ format: MIGRATION_FORMAT, kind: "migration", cutover: VERSION, ...heading },
    candidate: { revision: `sha256:${sha256(patch)}`, commit },
    provenance: plan.provenance,
    changes: traceOf(steps, sources, tried.oldNames),
    doubts: [
      ...doubtsOf(plan, steps),
      ...(planned && planned !== commit
        ? [`The plan was made at commit ${planned}; usages added since are not in it.`]
        : []),
      ...(tried.withheld.length > 0 ? [`The checks did not get ${listSome(tried.withheld)}, which git ignores.`] : []),
    ],
    evidence,
  };
}

/** Judges the evidence as the report holds it, with no secrets, so that `verify` comes to the same verdict. */
export function conclude(
  attempt: Attempt,
  tried: Tried,
  heading: Heading,
  { report, patchFile }: Pick<ApplyResult, "report" | "patchFile">,
): { result: ApplyResult; record: MigrationRecord } {
  const { plan, checks, sandbox, repository } = attempt;
  const secrets = checks.flatMap((check) => check.secrets ?? []);
  const texts = tried.changes.flatMap(({ before = "", after = "" }) => [before, after]);
  const redact = redaction(secrets, sandbox.env, texts);
  const { patch } = tried.evidence;
  const reported = redact.patch(patch);
  const run = redact.data(runOf(attempt, tried, heading, reported));
  const record = migrationRecord(run, reported);
  if (report) writeReport(report, run, record, reported, redact.data(plan));
  // A patch with placeholders in it cannot be applied, so the exact one goes beside the report.
  const exact = patchFile ?? (report && reported !== patch ? `${report}.diff` : undefined);
  if (exact) replaceFile(exact, [patch]);
  const { verdict, reason, veto, results, changes, uncertain } = record;
  const result = {
    ...{ verdict, reason, veto, patch: redact.named(patch), results, checks: run.evidence.checks, changes, uncertain },
    ...{ repository, report, patchFile: exact ?? (report && join(report, PATCH_FILE)) },
  };
  return { result, record };
}
