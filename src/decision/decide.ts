import { type Cause, type Decision, isOpen, type Level } from "../model/result.ts";
import { plural } from "../model/words.ts";

export interface Verdict {
  decision: Decision;
  /** The first row of the table that applied. */
  rule: "veto" | "failure" | "too-little-evidence" | "all-passed";
  reason: string;
}

/** The whole rule, worst first. Grades are never averaged: one open finding of a level decides. */
const TABLE: [Level, Decision, Verdict["rule"], (causes: number) => string][] = [
  [
    "veto",
    "reject",
    "veto",
    (causes) => `${plural(causes, "security veto", "security vetoes")}, which nothing overrides`,
  ],
  ["fail", "hold", "failure", (causes) => `${plural(causes, "cause")} of failure to mend or accept`],
  ["inconclusive", "hold", "too-little-evidence", () => "there is too little evidence"],
];

export function decide(causes: readonly Cause[], isShard = false): Verdict {
  for (const [level, decision, rule, reason] of TABLE) {
    const count = causes.filter(({ finding }) => isOpen(finding) && finding.level === level).length;
    if (count > 0) return { decision, rule, reason: reason(count) };
  }
  return {
    decision: "go",
    rule: "all-passed",
    reason: isShard
      ? "nothing failed in this shard; the merge decides"
      : "nothing failed, so it is fit to be signed for the tested scope",
  };
}
