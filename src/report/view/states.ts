import { type CaseResult, type Finding, type Grade, isOpen } from "../../model/result.ts";

/** A grade, with a failure that rejects told from one that holds. */
export type State = Grade | "veto";

/** Worst first. The page's key is made from this table. */
export const STATES: Record<State, string> = {
  veto: "A security failure. It rejects the candidate, and counts as a fail.",
  fail: "A difference or a violation. It holds the candidate.",
  inconclusive: "Too little evidence. It holds the candidate.",
  waived: "A failure that an exception or a declaration accepts. It is not a pass.",
  pass: "Checked, and nothing was wrong.",
  skip: "The grader did not apply, so nothing was checked.",
};

export const STATE_ORDER = Object.keys(STATES) as State[];

export function statesOf({ grades, findings }: CaseResult, graders: readonly string[]): State[] {
  const vetoes = (name: string): boolean =>
    findings.some((finding) => finding.grader === name && finding.level === "veto" && isOpen(finding));
  return graders.map((name) => (vetoes(name) ? "veto" : (grades[name] ?? "skip")));
}

export const worstOf = (states: readonly State[]): State =>
  STATE_ORDER.find((state) => states.includes(state)) ?? "skip";

export const findingState = ({ level, waivedBy }: Finding): Exclude<State, "pass" | "skip"> | "note" =>
  waivedBy ? "waived" : level;
