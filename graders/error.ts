import { placeOf } from "../src/compare/comparer.ts";
import type { View } from "../src/compare/view.ts";
import { defineGrader, type GradedExchange, type GradingRun, type Observation } from "../src/grading/grader.ts";
import { isDeclaredRefusal } from "../src/grading/knowledge/access.ts";
import { showPair, statusValue, whatItDid } from "../src/grading/wording.ts";
import { parsePlace, placeMatches } from "../src/model/place.ts";

const rules = {
  "success-became-failure": { level: "fail", summary: "The legacy succeeded and the candidate fails." },
  "failure-became-success": { level: "fail", summary: "The legacy failed and the candidate succeeds." },
  "failure-changed": { level: "fail", summary: "Both fail, but not in the same way." },
  "error-field-changed": { level: "fail", summary: "With `equivalence: exact`, a field of the error differs." },
  "not-compared": { level: "inconclusive", summary: "The legacy's answer is missing or unstable." },
} as const;
type Seen = Observation<keyof typeof rules>;

/** Does a failure stay the same failure, and a success stay a success? */
export const error = defineGrader({
  name: "error",
  version: 1,
  rules,
  grade({ trial, exchanges }, run) {
    const steps = exchanges.filter(({ comparison: { exchange } }) => {
      const hasOracle = exchange.legacy || exchange.expect?.status !== undefined;
      return hasOracle && !exchange.respelled && !exchange.observes;
    });
    if (steps.length === 0 || trial.diverged) return "skip";
    return steps.flatMap((step) =>
      step.comparison.legacy ? againstLegacy(step, step.comparison.legacy, run, trial.class) : againstExpectation(step),
    );
  },
});

const failureRule = (failed: boolean, fails: boolean): Seen["rule"] =>
  failed === fails ? "failure-changed" : fails ? "success-became-failure" : "failure-became-success";

function againstLegacy(exchange: GradedExchange, legacy: View, { rules }: GradingRun, caseClass: string): Seen[] {
  const { candidate, identical, flipped } = exchange.comparison;
  if (identical) return [];
  const message = `the legacy ${whatItDid(legacy)}, the candidate ${whatItDid(candidate)}`;
  const seen = { exchange, at: "status", legacy: statusValue(legacy), candidate: statusValue(candidate), message };
  const unanswered = legacy.failure && candidate.failure && caseClass !== "timeout";
  if (flipped || unanswered || legacy.failure === "unsent") return [{ ...seen, rule: "not-compared" }];

  const isFailure = (view: View): boolean =>
    view.status === 0 || view.status >= 400 || isDeclaredRefusal(view, rules.refusals);
  const [failed, fails] = [isFailure(legacy), isFailure(candidate)];
  if (failed !== fails) return [{ ...seen, rule: failureRule(failed, fails) }];
  if (!failed) return [];
  const { equivalence, fields } = rules.errors;
  const sameHundred = legacy.status !== 0 && Math.floor(legacy.status / 100) === Math.floor(candidate.status / 100);
  if (!exchange.sameStatus && !(equivalence === "class" && sameHundred)) return [{ ...seen, rule: "failure-changed" }];
  if (equivalence !== "exact") return [];
  const places = (fields.length > 0 ? fields : ["$"]).map(parsePlace);
  const touches = (path: readonly (string | number)[]): boolean =>
    places.some((place) => placeMatches(place, path, true) || placeMatches(place.slice(0, path.length), path));
  return exchange.differences
    .filter(({ path }) => touches(path))
    .map((difference) => {
      const [was, is] = showPair(difference.left, difference.right);
      const values = { legacy: difference.left, candidate: difference.right, fresh: difference.kind !== "changed" };
      return {
        ...values,
        rule: "error-field-changed",
        exchange,
        at: placeOf(difference),
        message: `the error's ${placeOf(difference)} was ${was} and is ${is}`,
      };
    });
}

function againstExpectation(exchange: GradedExchange): Seen[] {
  const {
    candidate,
    exchange: { expect },
  } = exchange.comparison;
  const expected = expect?.status ?? 0;
  const [failed, fails] = [expected >= 400, candidate.status === 0 || candidate.status >= 400];
  if (expected === candidate.status || (!failed && !fails)) return [];
  const message = `the case expects ${expected}, the candidate ${whatItDid(candidate)}`;
  return [
    {
      rule: failureRule(failed, fails),
      exchange,
      at: "status",
      legacy: expected,
      candidate: statusValue(candidate),
      message,
    },
  ];
}
