import type { Explained } from "../compare/comparer.ts";
import type { Comparison } from "../compare/comparison.ts";
import type { Contract } from "../model/contract.ts";
import type { RunFacts, Trial } from "../model/evidence.ts";
import type { Json } from "../model/json.ts";
import type { Level } from "../model/result.ts";
import type { Rules } from "../model/rules.ts";
import type { Knowledge } from "./knowledge/knowledge.ts";

/** One request of a case: both answers, and how they differ once noise and the written rules are accounted for. */
export interface GradedExchange extends Explained {
  comparison: Comparison;
  /** For an observation, the same read before the step. */
  before?: GradedExchange;
}

export interface GradedCase {
  trial: Trial;
  exchanges: GradedExchange[];
}

export interface GradingRun {
  readonly rules: Rules;
  readonly facts: RunFacts;
  readonly contracts: { legacy?: Contract; candidate?: Contract };
  /** What the legacy showed over the whole run. A grader that reads it is run once all the evidence is in. */
  readonly knowledge: Knowledge;
}

/** What a grader saw. Cutover adds the level from the grader's table, the step and the command to replay it. */
export interface Observation<Rule extends string = string> {
  rule: Rule;
  exchange: GradedExchange;
  at: string;
  /** Cutover puts the caller and the request before it. */
  message: string;
  /** Undefined means absent. */
  legacy?: Json;
  candidate?: Json;
  hint?: string;
  /** The values hold fresh ids or times, so that an exception has to match their form. */
  fresh?: boolean;
}

export interface RuleDefinition {
  level: Level;
  summary: string;
  /** Its observations are one finding of the whole run, and leave their cases' grades alone. */
  ofRun?: true;
  /** What a declaration has to name to accept this veto. Without it, nothing can. */
  declaredBy?: ("identity" | "place")[];
}

/** A pure function of the evidence. The four built-in graders and a user's own have this one interface. */
export interface Grader<Rule extends string = string> {
  name: string;
  /** Raise it when the same evidence could get another grade. */
  version: number;
  rules: Record<Rule, RuleDefinition>;
  /** No observations is a pass. */
  grade(graded: GradedCase, run: GradingRun): Observation<NoInfer<Rule>>[] | "skip";
}

/** Gives a grader its types, with the ids of its rules checked. */
export const defineGrader = <Rule extends string>(grader: Grader<Rule>): Grader<Rule> => grader;
