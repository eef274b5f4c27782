import type { Decision, Level } from "../../model/result.ts";

/** The first of a list that may be long. */
export interface Listed<Entry> {
  count: number;
  first: Entry[];
}

/** An open finding. One of the whole run has no case. */
export interface Problem {
  case?: string;
  grader: string;
  rule: string;
  level: Level;
  at: string;
  /** It showed in a request of the sweep. */
  derived?: true;
}

/** `since.json`: a run against an earlier packet. */
export interface Since {
  earlier: { revision: string; startedAt: string; decision: Decision; record: string };
  /** Gone under the old rules too, in a case that is unchanged. */
  fixed: Listed<Problem>;
  new: Listed<Problem>;
  /** Gone, but only because its case, the sweep or a rule changed. */
  unproven: Listed<Problem>;
  droppedCases: Listed<string>;
  changedCases: Listed<string>;
  addedCases: Listed<string>;
  loosenedRules: string[];
  changedRules: string[];
  underOldRules: { decision: Decision; reason: string };
}
