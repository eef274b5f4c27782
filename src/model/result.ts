import type { CaseClass } from "./case.ts";

/** `waived` is a failure that an exception or a declaration accepts. It never counts as a pass. */
export type Grade = "pass" | "fail" | "inconclusive" | "skip" | "waived";
export type Decision = "go" | "hold" | "reject";

/** Worst first. A `note` informs and decides nothing. */
export const LEVELS = ["veto", "fail", "inconclusive", "note"] as const;
export type Level = (typeof LEVELS)[number];

export interface Finding {
  grader: string;
  rule: string;
  level: Level;
  /** The place: `status`, `$.total`, `header.location`, `cookie.sid.httponly`. */
  at: string;
  message: string;
  /** Both values as text: JSON, or `(absent)`. */
  legacy: string;
  candidate: string;
  /** A likely cause. */
  hint?: string;
  /** From 1. */
  step?: number;
  /** The index of its exchange in the trial. */
  exchange?: number;
  caller?: string;
  operation?: string;
  /** Replays the one case. */
  replay?: string;
  /** The fixture lines that would accept it. */
  accept?: string;
  waivedBy?: { kind: "exception" | "declaration"; index: number };
}

/** A line of `results.jsonl`. */
export interface CaseResult {
  id: string;
  class: CaseClass;
  derivedFrom?: string;
  owner?: string;
  grades: Record<string, Grade>;
  /** The first differences that were accounted for: by learned noise, or by a written rule's index in the fixture. */
  absorbed?: { exchange: number; at: string; noise?: string; rule?: number }[];
  findings: Finding[];
}

export type GradeCounts = Record<Grade, number>;

/** Findings that share a reason. */
export interface Cause {
  /** The first, which stands for the rest. */
  finding: Finding;
  /** The trial of that finding. A finding of the whole run has none. */
  trial?: string;
  graders: string[];
  frozen: number;
  derived: number;
  /** The first few frozen cases that it touches. */
  cases: string[];
}

export const isOpen = ({ level, waivedBy }: Finding): boolean => level !== "note" && !waivedBy;
