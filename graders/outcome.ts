import { type OpenDifference, placeOf } from "../src/compare/comparer.ts";
import { hintFor } from "../src/compare/hints.ts";
import { isMember } from "../src/compare/noise/variation.ts";
import { unmetExpectations } from "../src/grading/expectation.ts";
import {
  defineGrader,
  type GradedCase,
  type GradedExchange,
  type GradingRun,
  type Observation,
} from "../src/grading/grader.ts";
import { showPair, statusValue, whatItDid } from "../src/grading/wording.ts";
import { outcomeOf } from "../src/model/evidence.ts";
import { isScalar, typeName } from "../src/model/json.ts";
import { placeholdersIn, withoutDigests } from "../src/model/placeholder.ts";

const rules = {
  "status-changed": { level: "fail", summary: "The status differs, or only one side answered." },
  "value-changed": { level: "fail", summary: "A value differs." },
  "type-changed": { level: "fail", summary: "A value has another type." },
  "field-added": { level: "fail", summary: "The candidate has a field that the legacy lacks." },
  "field-removed": { level: "fail", summary: "The candidate lacks a field that the legacy has." },
  "member-added": { level: "fail", summary: "A list has a member more." },
  "member-removed": { level: "fail", summary: "A list lacks a member." },
  "order-changed": { level: "fail", summary: "A list has the same members in another order." },
  "body-changed": { level: "fail", summary: "The body is of another kind, or does not parse." },
  "media-type-changed": { level: "fail", summary: "The media type differs." },
  "header-changed": { level: "fail", summary: "A header that carries meaning differs." },
  "header-changed-everywhere": { level: "fail", ofRun: true, summary: "A header differs on nearly every answer." },
  "cookie-changed": { level: "fail", summary: "A cookie or one of its attributes differs." },
  "noise-broken": { level: "fail", summary: "A value that may vary breaks what must still hold of it." },
  "expectation-unmet": { level: "fail", summary: "A side does not meet the step's `expect`." },
  "capture-missing": { level: "fail", summary: "A capture finds a value on the legacy and none on the candidate." },
  "no-answer": { level: "inconclusive", summary: "Neither side answered, outside the class `timeout`." },
  "not-sent": {
    level: "inconclusive",
    summary: "The request could not be built, as when a login or a capture failed.",
  },
  "legacy-unstable": { level: "inconclusive", summary: "The legacy gives different statuses to the same request." },
  "no-oracle": { level: "inconclusive", summary: "There is no legacy, and the case expects nothing." },
  "secret-not-comparable": { level: "inconclusive", summary: "A recorded secret was redacted with another key." },
} as const;
type Rule = keyof typeof rules;
type Seen = Observation<Rule>;

/** After mapping, do status, body and meaningful headers equal the legacy's? */
export const outcome = defineGrader({
  name: "outcome",
  version: 1,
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
    return exchanges.flatMap((exchange) => [
      ...statusOf(exchange, graded),
      ...differencesOf(exchange, run),
      ...expectationsOf(exchange),
      ...capturesOf(exchange),
    ]);
  },
});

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

function differencesOf(exchange: GradedExchange, run: GradingRun): Seen[] {
  return exchange.differences.map((difference) => {
    const everywhere =
      difference.path[0] === "header" && !mattersHere(difference, exchange) && run.knowledge.runWideChange(difference);
    const shown = everywhere ? everywhere.difference : difference;
    const { left, right } = shown;
    const [rule, sentence] = describe(shown, exchange, run);
    const fresh = difference.broken !== undefined || shown.kind !== "changed" || hasNoise(difference, exchange);
    const seen = { exchange, at: placeOf(difference), legacy: left, candidate: right, fresh };
    if (!everywhere)
      return {
        ...seen,
        rule,
        message: sentence,
        hint: difference.broken?.includes("the candidate's is") ? undefined : hintFor(difference, exchange.differences),
      };
    return {
      ...seen,
      rule: "header-changed-everywhere",
      message: `on ${everywhere.count} answers, nearly all: ${sentence}`,
    };
  });
}

const hasNoise = ({ path }: OpenDifference, { variations }: GradedExchange): boolean =>
  variations.some((each) => each.find("changed", path));

/** The request asks for this header, or the status depends on it. */
function mattersHere({ path }: OpenDifference, { comparison }: GradedExchange): boolean {
  const [name, sent] = [String(path[1]), Object.keys(comparison.exchange.request.headers)];
  if (/^(access-control-|vary$)/.test(name)) return sent.includes("origin");
  if (/^(etag|last-modified|cache-control|expires)$/.test(name)) return sent.some((header) => header.startsWith("if-"));
  return (
    /^(location|www-authenticate|retry-after|allow)$/.test(name) || (name.includes("range") && sent.includes("range"))
  );
}

function describe(difference: OpenDifference, { comparison }: GradedExchange, run: GradingRun): [Rule, string] {
  const { kind, path, left, right, broken } = difference;
  const at = placeOf(difference);
  const [was, is] = showPair(left, right);
  const changed = `${at} was ${was} and is ${is}`;
  const sentence =
    kind === "added" ? `${at} is new: ${is}` : kind === "removed" ? `${at} is gone; it was ${was}` : changed;
  const onlyDigestsDiffer = kind === "changed" && withoutDigests(String(left)) === withoutDigests(String(right));
  if (onlyDigestsDiffer && placeholdersIn(String(left))[0]?.kind !== "credential") {
    if (!run.facts.foreignPlaceholders) return ["value-changed", `${at} holds another secret than the legacy's`];
    return [
      "secret-not-comparable",
      `${at} holds a secret; set the same CUTOVER_REDACTION_KEY when recording and replaying`,
    ];
  }
  if (broken) return ["noise-broken", `${changed}: ${broken}`];
  if (path[0] === "header") return [path[1] === "content-type" ? "media-type-changed" : "header-changed", sentence];
  if (path[0] === "cookie") return ["cookie-changed", sentence];
  if (path.length === 1 && comparison.legacy?.parsed?.kind !== comparison.candidate.parsed?.kind) {
    const malformed = comparison.candidate.parsed?.malformed;
    return [
      "body-changed",
      malformed ? `the body does not parse as ${comparison.candidate.mediaType}: ${is}` : `the body${changed.slice(1)}`,
    ];
  }
  if (kind === "order") return ["order-changed", `${at} is in another order`];
  if (kind === "added") return [isMember(difference) ? "member-added" : "field-added", sentence];
  if (kind === "removed") return [isMember(difference) ? "member-removed" : "field-removed", sentence];
  if (kind === "changed") return ["value-changed", changed];
  const types = `${at} changed from ${typeName(left ?? null)} to ${typeName(right ?? null)}`;
  return ["type-changed", isScalar(left ?? null) && isScalar(right ?? null) ? changed : types];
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
