import { isObject, isScalar, type Json, typeName } from "../../model/json.ts";
import type { Difference } from "../diff.ts";
import { learned, type NoiseContext, type Verdict } from "./context.ts";
import { explainToken } from "./explain-token.ts";
import { isIdName, looksRandom } from "./ids.ts";
import { parseTime } from "./times.ts";
import { differingTokens } from "./tokens.ts";
import { isMember, type Variation } from "./variation.ts";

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
