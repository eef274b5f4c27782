import type { Assessment } from "../grading/assessment.ts";
import type { RunRecord, Summary } from "./format.ts";

export const PREDICATE_TYPE = "urn:cutover:decision:v1";

export function summaryOf(
  { format, revision, facts }: RunRecord,
  { decision, reason, cases, graders, derived }: Assessment,
): Summary {
  return { format, revision, decision, reason, partial: facts.selection !== undefined, cases, graders, derived };
}

/** An in-toto Statement v1 whose subjects are the packet's other files. */
export function decisionRecord(run: RunRecord, assessment: Assessment, digests: ReadonlyMap<string, string>): object {
  const { decision, rule, reason, causes, cases, graders, derived, scope, latency, unknown, uses } = assessment;
  const withUses = <Entry>(entries: Entry[], counts: number[]): object[] =>
    entries.map((entry, index) => ({ ...entry, uses: counts[index] }));
  return {
    _type: "https://in-toto.io/Statement/v1",
    subject: [...digests]
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([name, sha256]) => ({ name, digest: { sha256 } })),
    predicateType: PREDICATE_TYPE,
    predicate: {
      declarations: withUses(run.rules.declarations, uses.declarations),
      revision: run.revision,
      owner: run.owner,
      startedAt: run.facts.startedAt,
      decision,
      rule,
      reason,
      partial: run.facts.selection ?? false,
      vetoes: causes.filter(({ finding }) => finding.level === "veto").map(({ finding }) => finding.message),
      known: { cases, graders, derived, latency },
      unknown,
      exceptions: withUses(run.rules.exceptions, uses.exceptions),
      nextPermittedScope: scope,
    },
  };
}
