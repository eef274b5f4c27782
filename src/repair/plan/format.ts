import type { ContractChange } from "../../model/change.ts";

export const PLAN_FORMAT = 1;

export type Confidence = "high" | "medium" | "low";

/** What a plan answers: a contract's change, which has all the further fields, or anything else with an id. */
export type PlannedChange = Pick<ContractChange, "id" | "message"> & Partial<ContractChange>;

/** One place in client code that touches a change. */
export interface Usage {
  id: string;
  /** The change's id. */
  change: string;
  file: string;
  line: number;
  /** The function, method or type around it, such as `Client.charge`; `<module>` outside any. */
  symbol: string;
  /** Its line, trimmed. */
  context: string;
  /** How it is written, such as `url`, `key`, `property`, `destructuring`, `struct-tag` or `literal`. */
  kind: string;
  confidence: Confidence;
  /** Why it has that confidence. */
  reason: string;
  /** SHA-256 of the file's bytes. */
  fileHash: string;
  /** Where the name stands, counted as in an edit. */
  start: number;
  end: number;
}

/** Offsets index the file's text as a JavaScript string, with its byte-order mark and line ends kept. */
export interface Edit {
  file: string;
  start: number;
  end: number;
  /** What stands from `start` to `end`; empty for an insertion. */
  before: string;
  after: string;
}

export interface Action {
  id: string;
  change: string;
  /** The ids of the usages that it mends. */
  usages: string[];
  summary: string;
  origin: "rule" | "model";
  risks: string[];
  edits: Edit[];
  /**
   * Old names that may no longer be sent or read at its usages. A local name may stay:
   * `{ amount }` becomes `{ total: amount }`.
   */
  retires: string[];
}

/** An edit that waits for an answer, which goes between `after` and `suffix`. */
export interface Blank extends Edit {
  suffix: string;
  /** `literal`: a value in the file's language. `string`: one in quotes. `text`: inside a string that is there. */
  as: "literal" | "string" | "text";
}

export interface Choice {
  answer: string;
  edits: Edit[];
  retires: string[];
}

/** What only a person can decide. With neither choices nor blanks, the code has to be changed by hand. */
export interface Question {
  id: string;
  change: string;
  usages: string[];
  text: string;
  /** The answer is one of these, and brings its edits. */
  choices?: Choice[];
  /** The answer is a value, and fills each of these. */
  blanks?: Blank[];
  /** Made along with the blanks, whatever the answer. */
  edits?: Edit[];
  /** What the contract asks of that value. */
  expects?: { type?: string; values?: string[] };
}

/** Something that the plan leaves alone, and that might matter. */
export interface Uncertainty {
  change: string;
  usages: string[];
  reason: string;
}

export interface PlanProvenance {
  /** Cutover's version. */
  cutover: string;
  createdAt: string;
  /** If a model was asked: its name, prompt, configuration, time and tokens. */
  model?: object;
  /** The model's proposals that failed a check. */
  discarded?: { change: string; reason: string }[];
}

export interface Plan {
  format: typeof PLAN_FORMAT;
  /** `path` is relative to the plan file's folder. `commit` is the one checked out, if it is a git work tree. */
  repository: { path: string; commit?: string };
  /** As they were named on the command line. */
  contracts?: { old: string; new: string };
  /** The only files that may be edited, each with the SHA-256 of its bytes. */
  files: Record<string, string>;
  changes: PlannedChange[];
  usages: Usage[];
  actions: Action[];
  questions: Question[];
  uncertain: Uncertainty[];
  /** The source files that were not read, or not followed to their end. */
  skipped?: { file: string; reason: string }[];
  provenance: PlanProvenance;
}
