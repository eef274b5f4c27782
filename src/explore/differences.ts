import { maskVolatile } from "../compare/noise/ids.ts";
import { leaves } from "../compare/tree.ts";
import { View } from "../compare/view.ts";
import type { Answer, Trial } from "../model/evidence.ts";
import { fieldName } from "../model/place.ts";
import { type CaseResult, type Finding, isOpen, LEVELS } from "../model/result.ts";
import type { Draft } from "./draft.ts";
import type { Played } from "./runner.ts";
import { textOf } from "./variations.ts";

/** One way in which the sides differ, and the smallest case so far that shows it. */
export interface Difference {
  /** The symptoms that no other difference has. */
  symptoms: string[];
  finding: Finding;
  played: Played;
  /** The id of the trial that showed it before it was shrunk. */
  trial: string;
  /** How many generated cases showed it. */
  seen: number;
  /** Whether the case showed it on fresh targets: alone, after the other differences' cases, or after `history`. */
  shows?: "alone" | "after the others" | "after its history";
  history?: Played[];
}

/** Two refusals with one status are told apart by their codes. */
function codeOf(answer: Answer | undefined): string {
  if (!answer || answer.status < 400) return "";
  return leaves(new View(answer).body, [])
    .filter(
      ({ path, value }) => /code|error|type|reason/i.test(fieldName(path)) && /^[a-z_.-]{1,40}$/i.test(String(value)),
    )
    .map(({ value }) => value)
    .join();
}

/** What went wrong in a trial, in words that do not depend on the values sent. The most telling comes first. */
export function symptomsOf(trial: Trial, result: CaseResult | undefined): Map<string, Finding> {
  const open = (result?.findings ?? []).filter((finding) => isOpen(finding) && finding.rule !== "more-findings");
  const firstStep = Math.min(...open.map(({ step = 0 }) => step));
  const rank = ({ level, grader }: Finding): number => LEVELS.indexOf(level) * 2 + Number(grader !== "outcome");
  const symptoms = new Map<string, Finding>();
  for (const finding of open.sort((left, right) => rank(left) - rank(right))) {
    const { step = 0, level, rule, at, operation, legacy, candidate } = finding;
    // Later steps differ because the first did.
    if (step > firstStep && level !== "veto") continue;
    const exchange = trial.exchanges[finding.exchange ?? 0];
    const endsOtherwise = exchange && exchange.legacy?.status !== exchange.candidate.status;
    const isVetoed = open.some((other) => other.level === "veto" && other.step === finding.step);
    if (endsOtherwise && level !== "veto" && (isVetoed || (at !== "status" && symptoms.size > 0))) continue;
    const place = maskVolatile(at.replace(/\[\d+\]/g, ""));
    const what =
      at === "status" && level !== "veto"
        ? `status ${exchange?.legacy?.status ?? legacy} ${exchange?.candidate.status ?? candidate} ${codeOf(exchange?.legacy)} ${codeOf(exchange?.candidate)}`
        : `${rule} ${place}`;
    if (!symptoms.has(`${operation} ${what}`)) symptoms.set(`${operation} ${what}`, finding);
  }
  return symptoms;
}

/** Fewer steps, then fewer fields, then shorter and lower values. */
export function sizeOf({ setup, values }: Draft): number {
  const weights = leaves(values, []).map(({ value }) =>
    typeof value === "number"
      ? Math.log2(1 + Math.abs(value)) + Number(value < 0) + 4 * Number(!Number.isInteger(value))
      : textOf(value).length,
  );
  return setup.length * 1000 + weights.reduce((sum, weight) => sum + 50 + weight, 0);
}

/** Cases with few symptoms come first, so that one that mixes two causes does not pass for a third. */
export function distinctDifferences(played: readonly Played[], results: Map<string, CaseResult>): Difference[] {
  const failing = played
    .map((each) => ({ played: each, symptoms: symptomsOf(each.trial, results.get(each.trial.id)) }))
    .filter(({ symptoms }) => symptoms.size > 0)
    .map((each) => ({ ...each, size: sizeOf(each.played.draft) }))
    .sort((left, right) => left.symptoms.size - right.symptoms.size || left.size - right.size);
  const differences: Difference[] = [];
  const explained = new Set<string>();
  for (const { played: each, symptoms } of failing) {
    const fresh = [...symptoms.keys()].filter((symptom) => !explained.has(symptom));
    if (fresh.length === 0) continue;
    for (const symptom of fresh) explained.add(symptom);
    const seen = failing.filter((other) => fresh.every((symptom) => other.symptoms.has(symptom))).length;
    differences.push({
      symptoms: fresh,
      finding: symptoms.get(fresh[0] as string) as Finding,
      played: each,
      trial: each.trial.id,
      seen,
    });
  }
  return differences.sort((left, right) => LEVELS.indexOf(left.finding.level) - LEVELS.indexOf(right.finding.level));
}
