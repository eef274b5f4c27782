import type { PullRequestOptions, PullRequestResult } from "../pull-request/types.ts";
import type { CheckOptions } from "../verdict/checks.ts";
import type { CheckEvidence, Judgement } from "../verdict/evidence.ts";
import type { ApprovalOptions } from "./approval.ts";
import type { CheckProgress } from "./run-checks.ts";
import type { TracedChange } from "./trace.ts";

export interface ApplyOptions extends ApprovalOptions, CheckOptions {
  /** The plan's file. */
  plan: string;
  /** The repository, if it is not where the plan says. */
  repo?: string;
  /** The report's folder. By default a new one under `reports/`, outside the repository. */
  out?: string;
  /** A further file for the patch. */
  patch?: string;
  /** On a pass, open a pull request. */
  pullRequest?: PullRequestOptions;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Ends the checks, and leaves no report. */
  signal?: AbortSignal;
  onProgress?: (progress: CheckProgress) => void;
}

export interface ApplyResult extends Judgement {
  reason: string;
  /** A unified diff, for `git apply` in the repository. */
  patch: string;
  checks: CheckEvidence[];
  changes: TracedChange[];
  /** The id at which a person said no. Nothing was then copied, run or written. */
  rejected?: string;
  repository: string;
  /** The report's folder, unless the only place for it was inside the repository. */
  report?: string;
  /** A file that holds the exact patch. */
  patchFile?: string;
  pullRequest?: PullRequestResult;
}
