import type { Decision } from "../../model/result.ts";
import type { PlanProvenance } from "../plan/format.ts";
import type { CheckRun, Evidence, Judgement } from "../verdict/evidence.ts";
import { gradeRun } from "../verdict/grade-run.ts";
import { judge } from "../verdict/judge.ts";
import type { TracedChange } from "./trace.ts";

export const MIGRATION_FORMAT = 1;
/** Never that of a replay, so that no signature of a migration can pass for a replay's go. */
export const MIGRATION_PREDICATE_TYPE = "urn:cutover:migration:v1";
export const PATCH_FILE = "patch.diff";
export const PLAN_FILE = "inputs/plan.json";

/** `run.json` of a migration's packet. With the patch, it is all that the record follows from. */
export interface MigrationRun {
  format: number;
  kind: "migration";
  /** The version of Cutover. */
  cutover: string;
  /** Names the migration by its repository's folder. */
  revision: string;
  startedAt: string;
  /** The digest of the patch, and the commit that was checked out. */
  candidate: { revision: string; commit?: string };
  provenance: PlanProvenance;
  /** How the approvals and answers were given. */
  approvedBy: "options" | "prompt";
  changes: TracedChange[];
  /** What no check can settle, a sentence each. */
  doubts: string[];
  evidence: Omit<Evidence, "patch">;
}

/** The predicate of `decision.json`. */
export interface MigrationRecord
  extends Pick<MigrationRun, "kind" | "revision" | "startedAt" | "candidate" | "provenance" | "approvedBy" | "changes">,
    Judgement {
  /** The most lenient that may be signed: `go` for a pass, `reject` for a security veto, and else `hold`. */
  decision: Decision;
  reason: string;
  /** Each check before the patch and after it, in words. */
  checks: { check: string; before: string; after: string }[];
}

function inWords(run: CheckRun | undefined): string {
  if (!run) return "not run";
  const { grade, reason } = gradeRun(run);
  return `${grade}: ${reason.split("\n")[0]}`;
}

export function migrationRecord(run: MigrationRun, patch: string): MigrationRecord {
  const { kind, revision, startedAt, candidate, provenance, approvedBy, changes, evidence } = run;
  const { verdict, veto, results, uncertain } = judge({ ...evidence, patch });
  const worst = results.find(({ grade }) => grade === verdict);
  return {
    ...{ kind, revision, startedAt, candidate, provenance, approvedBy, verdict, veto },
    decision: veto ? "reject" : verdict === "pass" ? "go" : "hold",
    reason: verdict === "pass" ? "every check passed" : `${worst?.check}: ${worst?.reason.split("\n")[0]}`,
    results,
    checks: evidence.checks.map((check) => ({
      check: `${check.kind}: ${check.name}`,
      before: inWords(check.before),
      after: inWords(check.after),
    })),
    changes,
    uncertain: [...uncertain, ...run.doubts],
  };
}

export const migrationSummary = ({ kind, revision, verdict, decision }: MigrationRecord): object => ({
  ...{ format: MIGRATION_FORMAT, kind, revision, verdict, decision },
});
