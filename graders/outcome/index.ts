import { placeOf } from "../../src/compare/comparer.ts";
import { unmetExpectations } from "../../src/grading/expectation.ts";
import { defineGrader, type GradedCase, type GradedExchange } from "../../src/grading/grader.ts";
import { showPair, statusValue, whatItDid } from "../../src/grading/wording.ts";
import { outcomeOf } from "../../src/model/evidence.ts";

import { differencesOf } from "./differences.ts";
import { rules, type Seen } from "./rules.ts";

/** After mapping, do status, body and meaningful headers equal the legacy's? */
export const outcome = defineGrader({
  name: "outcome",
  version: 2,
  rules,
  grade(graded, run) {
    const exchanges = graded.exchanges.filter(
      ({ comparison: { exchange } }) => !exchange.respelled && !exchange.observes?.baseline,
    );
    const [first] = exchanges;
    if (!first || graded.trial.diverged) return "skip";
    if (!run.facts.hasLegacy && exchanges.every(({ comparison }) => !comparison.exchange.expect)) {
      return [
        { rule: "no-oracle", exchange: first, at: "expect", message: "there is no legacy, and the case has no expect" },
      ];
    }
    return exchanges
      .filter(hasSomethingToSay)
      .flatMap((exchange) => [
        ...statusOf(exchange, graded),
        ...differencesOf(exchange, run),
        ...expectationsOf(exchange),
        ...capturesOf(exchange),
      ]);
  },
});

const hasSomethingToSay = ({ comparison: { identical, exchange } }: GradedExchange): boolean =>
  !identical || exchange.expect !== undefined || exchange.missed !== undefined;

function statusOf(exchange: GradedExchange, { trial }: GradedCase): Seen[] {
  const { legacy, candidate, flipped, identical } = exchange.comparison;
  if (identical) return [];
  if (!legacy) {
    const message = `the candidate ${whatItDid(candidate)}`;
    return candidate.failure === "unsent" ? [{ rule: "not-sent", exchange, at: "status", message }] : [];
  }
  const values = { exchange, at: "status", legacy: statusValue(legacy), candidate: statusValue(candidate) };
  const both = `the legacy ${whatItDid(legacy)}, the candidate ${whatItDid(candidate)}`;
  if (legacy.failure === "unsent") return [{ ...values, rule: "not-sent", message: `the legacy ${whatItDid(legacy)}` }];
  if (flipped) {
    const message = `the legacy gave ${outcomeOf(legacy)}, and ${outcomeOf(flipped)} when asked again`;
    return [{ ...values, rule: "legacy-unstable", message }];
  }
  const unanswered =
    legacy.failure && candidate.failure && (trial.class !== "timeout" || legacy.failure === "unreachable");
  if (unanswered) return [{ ...values, rule: "no-answer", message: both }];
  return exchange.sameStatus ? [] : [{ ...values, rule: "status-changed", message: both }];
}

function expectationsOf(exchange: GradedExchange): Seen[] {
  const { comparison } = exchange;
  const { expect, candidateExpect = expect } = comparison.exchange;
  if (!expect) return [];
  const sides = [
    ["candidate", comparison.candidate, candidateExpect],
    ["legacy", comparison.legacy, expect],
  ] as const;
  return sides.flatMap(([side, view, expected]) =>
    (view && view.failure !== "unsent" ? unmetExpectations(expected, view) : []).map((unmet): Seen => {
      const [wanted, found] = showPair(unmet.left, unmet.right);
      const message = `the case expects ${wanted} at ${placeOf(unmet)}, and the ${side} has ${found}`;
      const values =
        side === "candidate"
          ? { legacy: unmet.left, candidate: unmet.right }
          : { legacy: unmet.right, candidate: unmet.left };
      return { rule: "expectation-unmet", exchange, at: placeOf(unmet), message, ...values };
    }),
  );
}

function capturesOf(exchange: GradedExchange): Seen[] {
  const { missed } = exchange.comparison.exchange;
  if (!missed || !exchange.sameStatus) return [];
  return missed.candidate
    .filter((place) => !missed.legacy.includes(place))
    .map((at) => ({
      rule: "capture-missing",
      exchange,
      at,
      legacy: "(present)",
      message: `the candidate's answer has no ${at} to capture`,
    }));
}
