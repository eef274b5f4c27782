import { entriesGained } from "../compare/changes.ts";
import { type Comparer, type Explained, placeOf } from "../compare/comparer.ts";
import type { Comparison } from "../compare/comparison.ts";
import { maskVolatile } from "../compare/noise/ids.ts";
import type { View } from "../compare/view.ts";
import { messageOf } from "../model/errors.ts";
import type { Trial } from "../model/evidence.ts";
import { own } from "../model/json.ts";
import { type CaseResult, type Finding, type Grade, isOpen } from "../model/result.ts";
import { plural, shellWord } from "../model/words.ts";
import type { GradedCase, GradedExchange, Grader, GradingRun, Observation, RuleDefinition } from "./grader.ts";
import type { Waivers } from "./waivers.ts";
import { describeExchange, showPair } from "./wording.ts";

/** A result lists this many of one grader's findings. The rest still decide, and are counted. */
const MOST_LISTED = 25;
const GRADER_FAILED: RuleDefinition = { level: "inconclusive", summary: "The grader threw an error." };

/** `firstMoment` counts the exchanges before this trial. */
export function explainTrial(
  trial: Trial,
  comparisons: Comparison[],
  comparer: Comparer,
  firstMoment: number,
): GradedCase {
  const exchanges: GradedExchange[] = [];
  for (const [index, comparison] of comparisons.entries()) {
    const { observes } = comparison.exchange;
    const sameRead = ({ comparison: { exchange } }: GradedExchange): boolean =>
      exchange.observes?.what === observes?.what &&
      exchange.observes?.index === observes?.index &&
      exchange.request.path === comparison.exchange.request.path;
    const before = observes && exchanges.findLast(sameRead);
    let explained: Explained = comparer.explain(comparison, trial, firstMoment + index);
    if (before && observes?.what === "audit" && explained.differences.length > 0) {
      explained = comparer.explain(comparison, trial, firstMoment + index, newEntriesSince(before.comparison));
    }
    const { sameStatus, differences, absorbed, variations } = explained;
    exchanges.push({ comparison, before, sameStatus, differences, absorbed, variations });
  }
  return { trial, exchanges };
}

/** Two logs may differ in what came before the step. Only what the step added is this case's. */
function newEntriesSince({ legacy, candidate, samples }: Comparison): (view: View, lane: number) => View {
  return (view, lane) => {
    const baseline = [legacy, candidate, samples[0] ?? legacy][lane] as View;
    const { entries, changed } = entriesGained(baseline, view, () => false);
    return entries.length === 0 && changed ? view : view.withBody({ "new entries": entries });
  };
}

export interface Graded {
  result: CaseResult;
  /** Findings that speak of the whole run. */
  ofRun: Finding[];
}

export function gradeTrial(graded: GradedCase, graders: readonly Grader[], run: GradingRun, waivers: Waivers): Graded {
  const { trial } = graded;
  const result: CaseResult = {
    id: trial.id,
    class: trial.class,
    derivedFrom: trial.kind === "derived" ? trial.case : undefined,
    owner: trial.owner,
    grades: {},
    absorbed: absorbedIn(graded),
    findings: [],
  };
  const ofRun: Finding[] = [];
  let definitions: Map<Finding, RuleDefinition> | undefined;

  for (const grader of graders) {
    const observations = observe(grader, graded, run);
    result.grades[grader.name] = observations === "skip" ? "skip" : "pass";
    for (const observation of observations === "skip" ? [] : observations) {
      const definition = own(grader.rules, observation.rule) ?? GRADER_FAILED;
      const finding = toFinding(grader, observation, definition, graded);
      if (finding.level === "veto") waivers.declare(finding, definition, observation.exchange.comparison.exchange);
      waivers.except(finding, definition.ofRun ? undefined : trial.case);
      if (definition.ofRun)
        ofRun.push({
          ...finding,
          accept: finding.waivedBy ? undefined : waivers.linesFor(finding, definition, undefined),
        });
      else definitions = (definitions ?? new Map()).set(finding, definition);
    }
  }
  if (!definitions) return { result, ofRun };

  const findings = [...definitions.keys()];
  waivers.extendDeclarations(findings, trial);
  for (const { name } of graders) {
    const mine = findings.filter(({ grader }) => grader === name);
    if (mine.length > 0) result.grades[name] = gradeOf(mine);
    result.findings.push(...shortened(mine));
  }
  result.findings.sort((left, right) => Number(right.level === "veto") - Number(left.level === "veto"));
  for (const finding of result.findings) {
    finding.replay = `${run.facts.command} --case ${shellWord(trial.case)}`;
    if (isOpen(finding)) finding.accept = waivers.linesFor(finding, definitions.get(finding) ?? GRADER_FAILED, trial);
  }
  return { result, ofRun };
}

function absorbedIn({ exchanges }: GradedCase): CaseResult["absorbed"] {
  if (exchanges.every(({ absorbed }) => absorbed.length === 0)) return undefined;
  return exchanges.flatMap(({ absorbed }, exchange) =>
    absorbed.slice(0, MOST_LISTED).map(({ difference, ...why }) => ({ exchange, at: placeOf(difference), ...why })),
  );
}

function observe(grader: Grader, graded: GradedCase, run: GradingRun): Observation[] | "skip" {
  try {
    const observations = grader.grade(graded, run);
    if (observations === "skip") return observations;
    if (!Array.isArray(observations)) throw new Error('grade() has to return a list or "skip", and cannot be async');
    if (observations.length === 0) return observations;
    const stray = observations.find(
      ({ rule, exchange, at }) =>
        !Object.hasOwn(grader.rules, rule) || !graded.exchanges.includes(exchange) || typeof at !== "string",
    );
    if (stray)
      throw new Error(
        `the observation "${stray.rule}" needs a rule from the grader's table, one of the case's exchanges and an "at"`,
      );
    return observations;
  } catch (error) {
    // A fault of the user's input, such as a schema that cannot be compiled, stops the run.
    if (error instanceof Error && error.name === "CutoverError") throw error;
    const exchange = graded.exchanges[0] as GradedExchange;
    return [
      {
        rule: "grader-failed",
        exchange,
        at: "grader",
        message: `the ${grader.name} grader failed: ${messageOf(error)}`,
      },
    ];
  }
}

function toFinding(
  { name }: Grader,
  observation: Observation,
  { level, ofRun }: RuleDefinition,
  { exchanges }: GradedCase,
): Finding {
  const { rule, at, hint, message, fresh } = observation;
  const [legacy, candidate] = showPair(observation.legacy, observation.candidate, fresh ? maskVolatile : undefined);
  const finding = { grader: name, rule, level, at, message, legacy, candidate };
  if (ofRun) return finding;
  const { exchange } = observation.exchange.comparison;
  const { caller, operation, step } = exchange;
  const where = { step: step + 1, exchange: exchanges.indexOf(observation.exchange), caller, operation };
  return { ...finding, message: `${describeExchange(exchange)}: ${message}`, ...(hint && { hint }), ...where };
}

function gradeOf(findings: Finding[]): Grade {
  const open = findings.filter(isOpen);
  if (open.some(({ level }) => level !== "inconclusive")) return "fail";
  if (open.length > 0) return "inconclusive";
  return findings.some(({ waivedBy }) => waivedBy) ? "waived" : "pass";
}

/** Keeps what decides: the open vetoes first, then the other open findings, and every use of a waiver. */
function shortened(findings: Finding[]): Finding[] {
  const rank = (finding: Finding): number => (finding.level === "veto" ? 0 : finding.level === "fail" ? 1 : 2);
  const [open, waived] = [findings.filter(({ waivedBy }) => !waivedBy), findings.filter(({ waivedBy }) => waivedBy)];
  if (open.length <= MOST_LISTED) return findings;
  const listed = open.sort((left, right) => rank(left) - rank(right)).slice(0, MOST_LISTED);
  const message = `and ${plural(open.length - MOST_LISTED, "further finding")} in this case`;
  const rest: Finding = {
    grader: (open[0] as Finding).grader,
    rule: "more-findings",
    level: "note",
    at: "$",
    message,
    legacy: "",
    candidate: "",
  };
  return [...listed, ...waived, rest];
}
