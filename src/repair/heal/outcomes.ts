import { join } from "node:path";
import { View } from "../../compare/view.ts";
import { unmetExpectations } from "../../grading/expectation.ts";
import { readLines } from "../../io/lines.ts";
import { type Exchange, outcomeOf } from "../../model/evidence.ts";
import { ensure } from "../../model/maps.ts";
import { type Finding, isOpen } from "../../model/result.ts";
import { decodeTrial } from "../../model/trial-line.ts";
import { FILES } from "../../packet/format.ts";
import { readResults } from "../../packet/read.ts";
import type { CaseOutcome } from "./types.ts";

const FINDINGS_SHOWN = 3;

/** How a step was answered: a status, or a failure such as `unsent`. */
export interface StepOutcome {
  legacy: string | undefined;
  candidate: string;
  /** The legacy did what the step asks for. */
  isServed: boolean;
  /** The places of the captures that found nothing in the candidate's answer. */
  missed: string[];
}

/** What a replay showed of one case. */
export interface Outcome {
  steps: StepOutcome[];
  /** Those that are open. */
  findings: Finding[];
  /** Those of the requests that the sweep derived from it. */
  derived: Finding[];
  /** An exception accepts a failure of it. */
  waived: boolean;
}

export const isSuccess = (answer: string | number | undefined): boolean => /^[123]\d\d$/.test(String(answer));
export const findingsOf = ({ findings, derived }: Outcome): Finding[] => [...findings, ...derived];
export const vetoOf = (outcome: Outcome): Finding | undefined =>
  findingsOf(outcome).find(({ level }) => level === "veto");

function isServed({ legacy, expect, missed }: Exchange): boolean {
  if (!legacy || missed?.legacy.length || (expect?.status === undefined && !isSuccess(legacy.status))) return false;
  return !expect || unmetExpectations(expect, new View(legacy)).length === 0;
}

export function readOutcomes(packet: string): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  const of = (id: string): Outcome =>
    ensure(outcomes, id, () => ({ steps: [], findings: [], derived: [], waived: false }));
  for (const { id, derivedFrom, grades, findings } of readResults(packet)) {
    const outcome = of(derivedFrom ?? id);
    (derivedFrom ? outcome.derived : outcome.findings).push(...findings.filter(isOpen));
    outcome.waived ||= !derivedFrom && Object.values(grades).includes("waived");
  }
  for (const line of readLines(join(packet, FILES.exchanges))) {
    const trial = decodeTrial(line);
    for (const exchange of trial.kind === "frozen" ? trial.exchanges : []) {
      const { step, observes, legacy, candidate, missed } = exchange;
      const seen = { legacy: legacy && outcomeOf(legacy), candidate: outcomeOf(candidate) };
      if (!observes)
        of(trial.case).steps[step] = { ...seen, isServed: isServed(exchange), missed: missed?.candidate ?? [] };
    }
  }
  return outcomes;
}

export function summarize(outcome: Outcome): CaseOutcome {
  const findings = findingsOf(outcome);
  const isFailure = findings.some(({ level }) => level !== "inconclusive");
  // The error grader says again what the outcome grader says of a status.
  const distinct = findings.filter(
    ({ step, at }, index) =>
      index < 50 && findings.findIndex((other) => other.step === step && other.at === at) === index,
  );
  return {
    grade: isFailure ? "fail" : findings.length > 0 ? "inconclusive" : "pass",
    answers: outcome.steps.map(({ candidate }) => candidate),
    findings: distinct
      .slice(0, FINDINGS_SHOWN)
      .map(({ step, message }) => (step && outcome.steps.length > 1 ? `step ${step}: ${message}` : message)),
  };
}
