import { isObject, isScalar, type Json, typeName } from "../../model/json.ts";
import { fieldName } from "../../model/place.ts";
import { placeholdersIn } from "../../model/placeholder.ts";
import type { Comparison } from "../comparison.ts";
import { type Difference, KEY_ITSELF } from "../diff.ts";
import { describeGap, distance, isTimeOfRun, lifetimeOf, type Stamp, sameDistance } from "./fresh-time.ts";
import { generalPlace, isId, isIdName, isNumeric, looksRandom, sameForm } from "./ids.ts";
import type { Pairs } from "./pairs.ts";
import type { NoiseProfile } from "./profile.ts";
import { parseTime, sameFraction } from "./times.ts";
import { differingTokens, type Token } from "./tokens.ts";
import { aspectOf, isMember, type Variation } from "./variation.ts";

export type NoiseKind = "id" | "time" | "order" | "members" | "value";

/** A difference is noise, or breaks what must hold of noise, or (undefined) has nothing to do with noise. */
export type Verdict = { noise: NoiseKind } | { broken: string } | undefined;

export interface NoiseContext {
  comparison: Comparison;
  variations: Variation[];
  pairs: Pairs;
  profile: NoiseProfile;
  caseId: string;
  /** Counts the exchanges of the run. */
  moment: number;
  runStart: number;
  toleranceMs: number;
}

/** `declared` says that a written rule calls this place varying. */
export function explainNoise(difference: Difference, context: NoiseContext, declared: boolean): Verdict {
  const { kind, path, right } = difference;
  const { variations } = context;
  const shown = (test: (variation: Variation) => unknown): boolean =>
    variations.some(test) || learned(difference, "", context);
  if (kind === "changed") return explainValue(difference, context, declared);
  if (kind === "order") {
    const unstable =
      shown((each) => each.reorders(path) || each.changesMembers(path)) || sortedByFreshIds(difference, context);
    return unstable ? { noise: "order" } : undefined;
  }
  if (kind === "type") {
    const hasType = (each: Variation): boolean =>
      typeName(each.find("type", path)?.right ?? null) === typeName(right ?? null);
    return variations.some((each) => each.find("type", path) && hasType(each)) ? { noise: "value" } : undefined;
  }
  const comesAndGoes = (each: Variation): unknown =>
    isMember(difference) && kind === "added" ? each.changesMembers(path.slice(0, -1)) : each.find(kind, path);
  return variations.some(comesAndGoes) ? { noise: "members" } : undefined;
}

function learned(
  difference: Difference,
  position: string,
  { profile, caseId, comparison, variations }: NoiseContext,
): boolean {
  return profile.varies(caseId, comparison.exchange, difference, aspectOf(difference, position), variations.length);
}

/** Rows that each side sorts by its own random ids stand in another order on each. */
function sortedByFreshIds({ left, right }: Difference, { pairs }: NoiseContext): boolean {
  const [leftRows, rightRows] = [left, right] as [Json[], Json[]];
  const idsOf = (rows: Json[], key: string): string[] => rows.map((row) => String(isObject(row) ? row[key] : row));
  const direction = (ids: string[]): number => {
    const sorted = ids.toSorted().join();
    return sorted === ids.join() ? 1 : sorted === ids.toReversed().join() ? -1 : 0;
  };
  // Two rows are always sorted one way or the other, and in their order of birth as often as not.
  if (leftRows.length < 4) return false;
  return (isObject(leftRows[0]) ? Object.keys(leftRows[0]).filter(isIdName) : [""]).some((key) => {
    const [mine, theirs] = [idsOf(leftRows, key), idsOf(rightRows, key)];
    const fresh = theirs.some((id) => looksRandom(id) && pairs.legacyOf(id, "candidate"));
    return fresh && direction(mine) !== 0 && direction(mine) === direction(theirs);
  });
}

function explainValue(difference: Difference, context: NoiseContext, declared: boolean): Verdict {
  const { path, left, right } = difference;
  if (!isScalar(left ?? null)) return undefined;
  const samples = context.variations.map((each) => each.find("changed", path)?.right ?? left);
  const texts = [left, right, ...samples].map(String);
  const tokens = typeof left === "string" ? differingTokens(texts) : [{ position: "", texts }];
  if (!tokens) {
    const varies = declared || texts.slice(2).some((text) => text !== texts[0]);
    if (!varies) return undefined;
    return wholeValue(difference, texts, context, declared);
  }
  let verdict: Verdict;
  for (const token of tokens) {
    verdict = explainToken(token, difference, context, declared);
    if (!verdict || "broken" in verdict) break;
  }
  return verdict;
}

/** The legacy's text varies, and the candidate's is built differently. */
function wholeValue(difference: Difference, texts: string[], context: NoiseContext, declared: boolean): Verdict {
  const isTime = parseTime(texts[0] as string, 0) !== undefined;
  if (isTime || declared) return explainToken({ position: "", texts }, difference, context, declared);
  return { broken: "the legacy's text varies here, but not in this way" };
}

function explainToken(token: Token, difference: Difference, context: NoiseContext, declared: boolean): Verdict {
  const [legacy, candidate, ...samples] = token.texts as [string, string, ...string[]];
  const { pairs, comparison, profile, moment } = context;
  const field = difference.path.at(-1) === KEY_ITSELF ? "id" : fieldName(difference.path);
  const control = samples.find((sample) => sample !== legacy);
  const varies = declared || control !== undefined;

  const time = explainTime(token, difference, context, varies);
  if (time) return time;

  const id = [legacy, ...samples].some((text) => isId(text, field)) || (declared && isIdName(field));
  if (pairs.has(legacy, candidate) && (id || varies || legacy.length >= 6)) return { noise: "id" };
  const isNew = (text: string): boolean => !profile.shownBefore(text, moment);
  const bornHere = comparison.isWrite && samples.length === 0 && isNew(legacy) && isNew(candidate);
  // Ids do not agree by chance, so a sample that shows the same id outweighs what other cases show.
  const variesElsewhere = (): boolean => !(id && samples.length > 0) && learned(difference, token.position, context);
  if (!varies && !(bornHere && (looksRandom(legacy) || looksRandom(candidate))) && !variesElsewhere()) return undefined;

  const pairedBefore = legacy.length >= 3 && pairs.partnerOf(legacy, control) !== undefined;
  if (!id && !pairedBefore) return sameKindOfValue([legacy, ...samples], candidate);
  if (!sameForm([...new Set([legacy, ...samples])], candidate))
    return { broken: "the id is fresh, but its form changed" };
  // A signed token holds its second of issue, so that one side can repeat a token where the other does not.
  if (placeholdersIn(legacy)[0]?.kind === "jwt") return { noise: "id" };
  const place = `${comparison.exchange.operation} ${generalPlace(difference.path)}${token.position}`;
  const broken = pairs.pair(legacy, candidate, control, place);
  return broken ? { broken } : { noise: "id" };
}

function sameKindOfValue(legacy: string[], candidate: string): Verdict {
  if (candidate === "" && !legacy.includes("")) return { broken: "the legacy's value varies, but is never empty" };
  const mayBeHex = /^[0-9a-f]+$/i.test(candidate) && candidate.length === legacy[0]?.length;
  if (legacy.every(isNumeric) && !isNumeric(candidate) && !mayBeHex)
    return { broken: "the legacy's value varies, but is a number" };
  return { noise: "value" };
}

function explainTime({ texts }: Token, difference: Difference, context: NoiseContext, varies: boolean): Verdict {
  const { comparison, variations, toleranceMs, pairs, profile, runStart } = context;
  const [legacyText, candidateText, ...sampleTexts] = texts as [string, string, ...string[]];
  const stamp = (text: string, answer: Stamp["answer"]): Stamp | undefined => {
    const time = parseTime(text, answer.at);
    return time && { time, answer };
  };
  const legacy = comparison.legacy && stamp(legacyText, comparison.legacy.answer);
  if (!legacy) return undefined;
  if (pairs.has(legacyText, candidateText)) return { noise: "time" };
  const candidate = stamp(candidateText, comparison.candidate.answer);
  const samples = sampleTexts.map((text, index) =>
    stamp(text, { at: variations[index]?.at ?? 0, ms: legacy.answer.ms }),
  );

  // Whole seconds agree by chance, and without a sample only the round lifetime tells that a time is fresh.
  const slack = samples.length === 0 ? toleranceMs / 2 : 2;
  const lifetime = samples.length === 0 || legacy.time.resolution > 0 ? lifetimeOf(legacy, slack) : undefined;
  const hasLifetime = lifetime !== undefined && candidate !== undefined && lifetimeOf(candidate, slack) === lifetime;
  const ofRun = isTimeOfRun(legacy, runStart, toleranceMs);
  if (!varies && !ofRun && !hasLifetime) return undefined;
  const followsClock = samples.every((sample) => sample && sameDistance(legacy, sample, toleranceMs));
  // A long number that merely looks like an epoch time.
  if (!followsClock && !ofRun && legacy.time.format.startsWith("epoch")) return undefined;

  const place = generalPlace(difference.path);
  if (candidate) profile.noteFraction(place, candidate.time.fraction.length);
  const sameFormat =
    candidate?.time.format === legacy.time.format &&
    ([legacy, ...samples].some((each) => each && sameFraction(each.time, candidate.time)) ||
      profile.candidateGivesFraction(place, legacy.time.fraction.length));
  if (!candidate || !sameFormat) return { broken: "the time is fresh, but its format changed" };
  const bothOfRun = ofRun && distance(legacy) < -toleranceMs && isTimeOfRun(candidate, runStart, toleranceMs);
  if ((followsClock || ofRun) && !sameDistance(legacy, candidate, toleranceMs) && !(bothOfRun && !followsClock)) {
    return {
      broken: `the time is fresh, but the candidate's is ${describeGap(distance(candidate) - distance(legacy))}`,
    };
  }
  pairs.accept(legacyText, candidateText);
  return { noise: "time" };
}
