import type { RuleDefinition } from "../grading/grader.ts";
import type { ContractSource } from "../model/contract.ts";
import type { RunFacts } from "../model/evidence.ts";
import type { Fixture, Side } from "../model/fixture.ts";
import type { Decision, GradeCounts } from "../model/result.ts";
import type { Rules } from "../model/rules.ts";

export const PACKET_FORMAT = 1;

/** The files of a packet, by their path inside it. */
export const FILES = {
  summary: "summary.json",
  results: "results.jsonl",
  exchanges: "exchanges.jsonl",
  run: "run.json",
  assessment: "assessment.json",
  report: "report.html",
  decision: "decision.json",
  decisionText: "decision.md",
  envelope: "decision.dsse.json",
  observations: "observations.jsonl",
  since: "since.json",
  contractChanges: "contract-changes.json",
  fixture: "inputs/fixture.json",
  cases: "inputs/cases.jsonl",
  caseDigests: "inputs/case-digests.jsonl",
  /** Only in a shard: the lines that all the shards' case digests have to add up to. */
  allCaseDigests: "inputs/all-case-digests.jsonl",
  /** Only in a shard: how to recognise its secrets in another. */
  secretMarks: "secret-marks.jsonl",
  code: "inputs/code.json",
  candidateFiles: "inputs/candidate-files.json",
  legacyContract: "inputs/legacy-contract.json",
  candidateContract: "inputs/candidate-contract.json",
} as const;

export type ContractSources = Partial<Record<Side, ContractSource>>;

export interface GraderRecord {
  name: string;
  version: number;
  builtIn: boolean;
  rules: Record<string, RuleDefinition>;
}

/** Digests of what a run was judged by. They are the same on every machine, and no secret goes into them. */
export interface Pins {
  /** Of `inputs/case-digests.jsonl`, which has a line for each case. */
  cases: string;
  /** By side. */
  contracts: Record<string, string>;
  /** By the fixture's key, or the path of a mapping module or grader. */
  rules: Record<string, string>;
  /** The targets and names as written. The gate compares them, and a freeze leaves them free. */
  setup: Record<string, string>;
}

/** What was judged. Without a `revision` it is unknown, and the commit is for information only. */
export interface CandidateRecord {
  revision?: string;
  commit?: string;
  /** Why there is no revision. */
  unknown?: string;
}

/** `run.json`: with the exchanges and the contracts, all that grading reads. */
export interface RunRecord {
  format: number;
  /** The version of Cutover. */
  cutover: string;
  revision: string;
  owner?: string;
  provenance: Record<string, unknown>;
  candidate: CandidateRecord;
  /** The inputs were those of the revision's lock. */
  frozen: boolean;
  pins: Pins;
  /** What shaped the evidence, though grading does not read it. */
  settings: Pick<Fixture, "timeoutMs" | "settleMs" | "stateless" | "sweep">;
  /** The kind of each target. */
  targets: { legacy?: string; candidate: string };
  /** Two packets' placeholders can be compared if this is the same. */
  redactionKeyId: string;
  graders: GraderRecord[];
  rules: Rules;
  facts: RunFacts;
}

export interface Summary {
  format: number;
  revision: string;
  decision: Decision;
  reason: string;
  /** Only some of the cases were replayed. */
  partial: boolean;
  cases: number;
  graders: Record<string, GradeCounts>;
  derived: { cases: number; failed: number };
}
