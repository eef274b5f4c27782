import type { RuleDefinition } from "../grading/grader.ts";
import type { RunFacts } from "../model/evidence.ts";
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
  fixture: "inputs/fixture.json",
  cases: "inputs/cases.jsonl",
  legacyContract: "inputs/legacy-contract.json",
  candidateContract: "inputs/candidate-contract.json",
} as const;

export interface GraderRecord {
  name: string;
  version: number;
  builtIn: boolean;
  rules: Record<string, RuleDefinition>;
}

/** `run.json`: with the exchanges and the contracts, all that grading reads. */
export interface RunRecord {
  format: number;
  /** The version of Cutover. */
  cutover: string;
  revision: string;
  owner?: string;
  provenance: Record<string, unknown>;
  /** What was judged. Without a `revision` it is unknown, and the commit is for information only. */
  candidate?: { revision?: string; commit?: string };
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
