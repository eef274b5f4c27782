import { type OpenDifference, placeOf } from "../../src/compare/comparer.ts";
import { hintFor } from "../../src/compare/hints.ts";
import { isMember } from "../../src/compare/noise/variation.ts";
import type { GradedExchange, GradingRun } from "../../src/grading/grader.ts";
import { showPair } from "../../src/grading/wording.ts";
import { isScalar, typeName } from "../../src/model/json.ts";
import { placeholdersIn, withoutDigests } from "../../src/model/placeholder.ts";

import type { Rule, Seen } from "./rules.ts";

export function differencesOf(exchange: GradedExchange, run: GradingRun): Seen[] {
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
    const [before, now] = showPair(comparison.legacy?.answer.body, comparison.candidate.answer.body);
    const { parsed, mediaType } = comparison.candidate;
    return [
      "body-changed",
      parsed?.malformed ? `the body does not parse as ${mediaType}: ${now}` : `the body was ${before} and is ${now}`,
    ];
  }
  if (kind === "order") return ["order-changed", `${at === "$" ? "the list" : at} is in another order`];
  if (kind === "added") return [isMember(difference) ? "member-added" : "field-added", sentence];
  if (kind === "removed") return [isMember(difference) ? "member-removed" : "field-removed", sentence];
  if (kind === "changed") return ["value-changed", changed];
  const types = `${at} changed from ${typeName(left ?? null)} to ${typeName(right ?? null)}`;
  return ["type-changed", isScalar(left ?? null) && isScalar(right ?? null) ? changed : types];
}
