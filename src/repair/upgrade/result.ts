import type { ModelProvenance } from "../model/types.ts";
import type { PullRequestResult } from "../pull-request/types.ts";
import type { ReplayCause, Verdict } from "../verdict/evidence.ts";
import type { EcosystemName } from "./project.ts";

/** `blocked`: it cannot be had without another upgrade that breaks. `untested`: only a list was asked for. */
export type UpgradeStatus = "safe" | "breaking" | "blocked" | "inconclusive" | "untested";

export interface Citation {
  /** Exactly as the source has it. */
  text: string;
  /** `express@5.0.0/History.md:120`, or the URL of a release. */
  source: string;
  /** The release that it describes. */
  version: string;
  /** What ties it to the failure. */
  because: string;
}

export interface UpgradeReport {
  dependency: string;
  ecosystem: EcosystemName;
  /** Where it is first declared. */
  file: string;
  line: number;
  from: string;
  to: string;
  status: UpgradeStatus;
  /** Null unless it is `safe` or `breaking`. */
  breaking: boolean | null;
  /** The fixture's replay was rejected by a security veto. */
  veto: boolean;
  errorSummary: string;
  /** The open causes of the fixture's replay. */
  causes: ReplayCause[];
  /** The text of the first of `citations`, or empty. */
  changelogCitation: string;
  changelogSource: string;
  citations: Citation[];
  suggestedFix: string;
  /** Set if a model wrote `suggestedFix`. */
  model?: ModelProvenance;
  confidence: "high" | "medium" | "low";
  /** What the confidence rests on. */
  confidenceBasis: string;
  /** Upgrades that have to be made with this one. */
  movesWith: string[];
  /** Safe upgrades without which this one passes. */
  conflictsWith: string[];
}

export interface SkippedDependency {
  /** Empty for a whole file or project. */
  dependency: string;
  file: string;
  reason: string;
  /** True if it should have been looked at and could not be. The verdict is then no pass. */
  failed: boolean;
}

export interface UpgradeResult {
  format: 1;
  verdict: Verdict;
  veto: boolean;
  reports: UpgradeReport[];
  skipped: SkippedDependency[];
  /** Those for which the registry answered, and had nothing newer. */
  upToDate: { dependency: string; file: string; version: string }[];
  /** Each check, without any upgrade and with the safe set. */
  checks: { check: string; before: string; after: string }[];
  /** How many scratch copies were installed. */
  trials: number;
  notes: string[];
  /** The safe set as a unified diff of the manifests and lock files. */
  patch: string;
  pullRequest?: PullRequestResult;
  /** Why the request, the comment or the status could not be sent. */
  forgeError?: string;
  /** The comment and status that were posted. */
  request?: { number: number; url: string; commit: string; comment: "posted" | "updated" };
}
