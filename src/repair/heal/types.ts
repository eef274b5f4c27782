import type { MappingEntry } from "../../model/rules.ts";
import type { Progress } from "../../replay/passes.ts";
import type { PullRequestOptions, PullRequestResult } from "../pull-request/types.ts";
import type { Verdict } from "../verdict/evidence.ts";

export interface HealOptions {
  /** A `fixture.yaml` or its folder. By default the one in `cwd`, or else the newest revision under `fixtures/`. */
  fixture?: string;
  /** The contract that the cases were written for: a file, or `git-ref:path`. By default the legacy's. */
  from?: string;
  /** On a pass, open a pull request. */
  pr?: PullRequestOptions;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** One rename or move. It holds names and templates, and never a value of the case. */
export interface Repair {
  kind: "body" | "query" | "header" | "path" | "capture";
  /** As the contract now has it. */
  operation: string;
  /** A place such as `$.user.email` or `query.limit`, or a path template. */
  from: string;
  to: string;
  /** Why the two are taken for one. */
  evidence: string[];
}

export interface CaseOutcome {
  grade: Verdict;
  /** What the candidate answered to each step. */
  answers: string[];
  /** The first few open findings, of the case and of the requests derived from it. */
  findings: string[];
}

export interface HealedCase {
  case: string;
  /** The healed copy of `source`. Both are relative to the fixture's folder. */
  file: string;
  source: string;
  /** The lines of `file` on which its changes start. */
  lines: number[];
  rootCause: string;
  fix: string;
  repairs: Repair[];
  before: CaseOutcome;
  after: CaseOutcome;
  /** What to weigh before accepting it. */
  notes: string[];
}

export type RefusalCode =
  | "ambiguous"
  | "unrelated"
  | "restructured"
  | "identity"
  | "expectation"
  | "protected-class"
  | "security-veto"
  | "needs-mapping"
  | "shared-anchor"
  | "breaks-another"
  | "still-fails"
  | "no-oracle"
  | "no-contract"
  | "no-repair";

export interface Refusal {
  code: RefusalCode;
  reason: string;
  /** For `needs-mapping`: the entries to add to the fixture. They have not been replayed. */
  mapping?: MappingEntry[];
}

export interface RefusedCase extends Refusal {
  case: string;
  source: string;
  before: CaseOutcome;
}

export interface HealedFile {
  file: string;
  source: string;
  /** Where a different file of that name was moved to. */
  movedAside?: string;
}

export interface HealResult {
  revision: string;
  cases: number;
  /** Of the healed files, and `skip` if no case needed healing. Only a pass becomes a pull request. */
  verdict: Verdict | "skip";
  /** A replay met a security veto. */
  veto: boolean;
  healed: HealedCase[];
  refused: RefusedCase[];
  /** Cases that pass again with no change of their own, as when they use a healed case's capture. */
  recovered: string[];
  /** Cases that passed, share an anchor with a healed one, changed with it, and get the same answers as before. */
  carried: string[];
  files: HealedFile[];
  /** The frozen revisions that pin a healed case. */
  frozen: string[];
  /** What else the replays showed, a sentence each. */
  notes: string[];
  pullRequest?: PullRequestResult;
}
