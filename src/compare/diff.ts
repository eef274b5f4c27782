import { isObject, isScalar, type Json, type JsonObject, own, sameScalar, typeName } from "../model/json.ts";
import type { Path } from "../model/place.ts";
import { type AlignOptions, align } from "./align.ts";
import { CHILD_ORDER } from "./body/markup.ts";
import { isRepeated } from "./body/repeated.ts";
import { looksRandom } from "./noise/ids.ts";
import { isStackFrame, withoutStackFrames } from "./stack-trace.ts";

export interface Difference {
  kind: "changed" | "type" | "added" | "removed" | "order";
  /** Indexes are the left side's, apart from that of an added member. */
  path: Path;
  left: Json | undefined;
  right: Json | undefined;
}

export interface DiffOptions {
  /** Two texts that differ are still the same if this makes them so. */
  respell?: (text: string, side: "left" | "right") => string;
  keyOf?: (list: Path) => string | undefined;
  translate?: AlignOptions["translate"];
}

/** Ends the path of a key that is itself an id. */
export const KEY_ITSELF = "(key)";

export function equal(left: Json | undefined, right: Json | undefined): boolean {
  if (left === right) return true;
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) && left.length === right.length && left.every((item, index) => equal(item, right[index]))
    );
  }
  if (!isObject(left) || !isObject(right)) return sameScalar(left, right);
  // Plain loops, as this runs on every value of every answer that differs.
  let surplus = 0;
  for (const key in left) {
    if (!equal(left[key], own(right, key))) return false;
    surplus++;
  }
  for (const _ in right) surplus--;
  return surplus === 0;
}

/** Every difference in meaning between two trees. */
export function diff(
  left: Json | undefined,
  right: Json | undefined,
  root: Path,
  options: DiffOptions = {},
): Difference[] {
  const found: Difference[] = [];

  function visit(left: Json | undefined, right: Json | undefined, path: Path): void {
    if (left === undefined || right === undefined) {
      if (left !== right) found.push({ kind: left === undefined ? "added" : "removed", path, left, right });
    } else if (Array.isArray(left) && Array.isArray(right)) visitLists(left, right, path);
    else if (isRepeated(left) || isRepeated(right)) visitLists([left].flat(), [right].flat(), path);
    else if (isObject(left) && isObject(right)) visitObjects(left, right, path);
    else if (typeof left === "string" && typeof right === "string") visitTexts(left, right, path);
    else if (typeName(left) !== typeName(right)) found.push({ kind: "type", path, left, right });
    else if (!sameScalar(left, right)) found.push({ kind: "changed", path, left, right });
  }

  function visitTexts(leftText: string, rightText: string, path: Path): void {
    if (leftText === rightText) return;
    let texts = [options.respell?.(leftText, "left") ?? leftText, options.respell?.(rightText, "right") ?? rightText];
    const lines = texts.map((text) => text.split("\n"));
    if (lines.every((each) => each.length > 1 && each.some(isStackFrame))) {
      texts = lines.map((each) => withoutStackFrames(each).join("\n"));
    }
    if (texts[0] !== texts[1]) found.push({ kind: "changed", path, left: texts[0], right: texts[1] });
  }

  function visitObjects(left: JsonObject, right: JsonObject, path: Path): void {
    const onlyIn = (one: JsonObject, other: JsonObject): string[] =>
      Object.keys(one).filter((key) => key !== CHILD_ORDER && !Object.hasOwn(other, key));
    const [removed, added] = [onlyIn(left, right), onlyIn(right, left)];
    const renamed = pairIdKeys(left, removed.filter(looksRandom), right, added.filter(looksRandom));
    for (const key of Object.keys(left)) {
      // Children that come or go change the order too, and that is one difference, not two.
      if (key === CHILD_ORDER && (removed.length + added.length > 0 || !Object.hasOwn(right, key))) continue;
      const rightKey = renamed.get(key) ?? key;
      if (rightKey !== key) visitTexts(key, rightKey, [...path, key, KEY_ITSELF]);
      const counterpart = own(right, rightKey);
      if (!equal(left[key], counterpart)) visit(left[key], counterpart, [...path, key]);
    }
    const paired = new Set(renamed.values());
    for (const key of added) if (!paired.has(key)) visit(undefined, right[key], [...path, key]);
  }

  /** A map keyed by fresh ids has other keys on each side. */
  function pairIdKeys(
    left: JsonObject,
    leftKeys: string[],
    right: JsonObject,
    rightKeys: string[],
  ): Map<string, string> {
    if (leftKeys.length === 0 || rightKeys.length === 0) return new Map();
    const rows = (object: JsonObject, keys: string[]): Json[] => keys.map((id) => ({ id, value: object[id] as Json }));
    const partner = align(rows(left, leftKeys), rows(right, rightKeys), options);
    return new Map(leftKeys.map((key, index) => [key, rightKeys[partner[index] as number] ?? key]));
  }

  function visitLists(leftList: Json[], rightList: Json[], path: Path): void {
    const bothTraces = isTrace(leftList) && isTrace(rightList);
    const left = bothTraces ? withoutStackFrames(leftList) : leftList;
    const right = bothTraces ? withoutStackFrames(rightList) : rightList;
    if (left.length === right.length) {
      const differing = [...left.keys()].filter((index) => !equal(left[index], right[index]));
      if (differing.length <= 1) {
        for (const index of differing) visit(left[index], right[index], [...path, index]);
        return;
      }
    }
    const partner = align(left, right, { key: options.keyOf?.(path), translate: options.translate });
    const matched = partner.filter((index) => index >= 0);
    if (matched.some((index, position) => index < (matched[position - 1] ?? 0))) {
      found.push({ kind: "order", path, left, right });
    }
    for (const [index, member] of left.entries()) visit(member, right[partner[index] as number], [...path, index]);
    const taken = new Set(matched);
    for (const [index, member] of right.entries()) if (!taken.has(index)) visit(undefined, member, [...path, index]);
  }

  visit(left, right, root);
  return found;
}

const isTrace = (list: Json[]): list is string[] =>
  list.every((member) => typeof member === "string") && list.some((line) => isStackFrame(line));

/** The places at which `actual` lacks what `subset` holds. Objects may have more keys; lists may not have more members. */
export function missingFrom(subset: Json, actual: Json | undefined, path: Path): Difference[] {
  if (isObject(subset) && isObject(actual)) {
    return Object.entries(subset).flatMap(([key, value]) => missingFrom(value, own(actual, key), [...path, key]));
  }
  if (Array.isArray(subset) && Array.isArray(actual) && subset.length === actual.length) {
    return subset.flatMap((value, index) => missingFrom(value, actual[index], [...path, index]));
  }
  if (isScalar(subset) && sameScalar(subset, actual)) return [];
  return [{ kind: actual === undefined ? "removed" : "changed", path, left: subset, right: actual }];
}
