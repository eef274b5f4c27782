import type { Decision } from "../../model/result.ts";

export type Verdict = "pass" | "fail" | "inconclusive";
export type CheckGrade = Verdict | "skip";

/** A check that could not be run, and why. */
export interface NotRun {
  kind: "not-run";
  reason: string;
}

export interface CommandRun {
  kind: "command";
  exitCode: number | null;
  timedOut: boolean;
  /** How many tests passed or failed, if the output of a known runner says so. */
  tests?: number;
  /** The start and the end of what it printed, without secrets. */
  output: string;
  durationMs: number;
}

export interface ReplayCause {
  grader: string;
  rule: string;
  level: string;
  at: string;
  message: string;
  operation?: string;
  cases: string[];
}

export interface ReplayRun {
  kind: "replay";
  /** Absent if a target did not come up. */
  decision?: Decision;
  cases: number;
  /** The open causes, worst first. */
  causes: ReplayCause[];
  /** Why a target did not come up. */
  error?: string;
  durationMs: number;
}

export type CheckRun = NotRun | CommandRun | ReplayRun;

export interface Check {
  kind: "test" | "live" | "fixture";
  /** The command, or the fixture's path from the repository. */
  name: string;
  /** The names of the variables that a live check is given. */
  secrets?: string[];
}

export interface CheckEvidence extends Check {
  before?: CheckRun;
  after: CheckRun;
}

/** A planned usage, and whether its old identifier is still there after the patch. */
export interface UsageEvidence {
  file: string;
  line: number;
  identifier: string;
  remains: boolean;
}

/** All that the verifier sees. It is plain JSON, so that a stored report can be judged again. */
export interface Evidence {
  checks: CheckEvidence[];
  /** A unified diff. */
  patch: string;
  allowedFiles: string[];
  /** The files in which a model wrote something. */
  modelEdited?: string[];
  /** Why the checks ran with no sandbox, if they did. */
  unsandboxed?: string;
  /** Whether each patched source file still parses. */
  parsed?: { file: string; parses: boolean }[];
  usages?: UsageEvidence[];
  /** What the repair needs and the patch leaves undone, a sentence each. */
  unresolved?: string[];
  /** Where the code surely uses something that is gone, and the plan has no edit. */
  unplanned?: string[];
}

export interface Judgement {
  verdict: Verdict;
  /** A replay was rejected by a security veto. The verdict is then `fail`, and the exit code 3. */
  veto: boolean;
  results: { check: string; grade: CheckGrade; reason: string }[];
  /** What the evidence does not show, a sentence each. */
  uncertain: string[];
}
