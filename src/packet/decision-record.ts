import type { Assessment } from "../grading/assessment.ts";
import { type Cause, isOpen } from "../model/result.ts";
import type { RunRecord, Summary } from "./format.ts";
import type { Since } from "./since/since.ts";

export const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
export const PREDICATE_TYPE = "urn:cutover:decision:v1";

export interface Subject {
  name: string;
  digest: { sha256: string };
}

/** An in-toto Statement v1 whose subjects are the packet's other files. */
export interface Statement<Predicate> {
  _type: typeof STATEMENT_TYPE;
  subject: Subject[];
  predicateType: string;
  predicate: Predicate;
}

export type DecisionRecord = ReturnType<typeof decisionRecord>;

export function summaryOf(
  { format, revision, facts }: RunRecord,
  { decision, reason, cases, graders, derived }: Assessment,
): Summary {
  return { format, revision, decision, reason, partial: facts.selection !== undefined, cases, graders, derived };
}

export function statementOf<Predicate>(
  predicate: Predicate,
  digests: Iterable<readonly [string, string]>,
  predicateType = PREDICATE_TYPE,
): Statement<Predicate> {
  const subject = [...digests]
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([name, sha256]) => ({ name, digest: { sha256 } }));
  return { _type: STATEMENT_TYPE, subject, predicateType, predicate };
}

function problemOf({ finding: { grader, rule, at, message, hint, replay }, cases, frozen, derived }: Cause) {
  return { rule: `${grader}/${rule}`, at, message, hint, replay, cases, frozen, derived };
}

export function decisionRecord(run: RunRecord, assessment: Assessment, since?: Since) {
  const { decision, rule, reason, causes, cases, graders, derived, scope, latency, unknown, uses } = assessment;
  const withUses = <Entry>(entries: Entry[], counts: number[]) =>
    entries.map((entry, index) => ({ ...entry, uses: counts[index] ?? 0 }));
  const open = causes.filter(({ finding }) => isOpen(finding));
  const { revision = "unknown", commit, unknown: why } = run.candidate;
  return {
    declarations: withUses(run.rules.declarations, uses.declarations),
    revision: run.revision,
    frozen: run.frozen,
    owner: run.owner,
    startedAt: run.facts.startedAt,
    decision,
    rule,
    reason,
    partial: run.facts.selection ?? (false as const),
    candidate: { revision, commit },
    provenance: run.provenance,
    vetoes: open.filter(({ finding }) => finding.level === "veto").map(problemOf),
    known: { cases, graders, derived, latency },
    unknown: why ? [`The candidate's revision is unknown: ${why}.`, ...unknown] : unknown,
    exceptions: withUses(run.rules.exceptions, uses.exceptions),
    // The causes come worst first, and a cause before its effects.
    nextRepair: open[0] ? problemOf(open[0]) : null,
    nextPermittedScope: scope,
    policy: run.rules.policy,
    graders: run.graders.map(({ name, version, builtIn }) => ({ name, version, builtIn })),
    pins: run.pins,
    since,
  };
}
