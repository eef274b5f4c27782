import { canonicalNumber, isNumber, isObject, isScalar, type Json, own } from "../model/json.ts";
import { ensure } from "../model/maps.ts";
import { isIdName, maskVolatile } from "./noise/ids.ts";

export interface AlignOptions {
  /** The field that identifies a member. */
  key?: string;
  /** The left side's id for one of the right side, where they are known to be a pair. */
  translate?: (id: string) => string | undefined;
}

/** One text for each meaning. `masked` leaves out ids and times. */
export function canonical(value: Json, masked = false): string {
  if (isNumber(value)) return masked && /^\d{10,}/.test(String(value)) ? "<time>" : canonicalNumber(value);
  if (typeof value === "string") return JSON.stringify(masked ? maskVolatile(value) : value);
  if (isScalar(value)) return String(value);
  if (Array.isArray(value)) {
    const members = value.map((member) => canonical(member, masked));
    return `[${(masked ? members.sort() : members).join(",")}]`;
  }
  const field = (key: string): string => {
    const member = value[key] as Json;
    return `${JSON.stringify(key)}:${masked && isIdName(key) && isScalar(member) ? "<id>" : canonical(member, masked)}`;
  };
  return `{${Object.keys(value).sort().map(field).join(",")}}`;
}

type Label = (member: Json) => string | undefined;

const valueAt =
  (key: string | undefined): Label =>
  (member) => {
    const value = key === undefined ? member : isObject(member) ? own(member, key) : undefined;
    return value === undefined || value === null || !isScalar(value) ? undefined : String(value);
  };

/** The fields that tell the members apart, ids first. */
function distinguishingKeys(members: Json[]): string[] {
  const [first] = members;
  const distinguishes = (key: string): boolean => {
    const values = new Set(members.map(valueAt(key)));
    return values.size === members.length && !values.has(undefined);
  };
  const keys = isObject(first) ? Object.keys(first).filter(distinguishes) : [];
  return [
    ...keys.filter(isIdName),
    ...keys.filter((key) => !isIdName(key) && typeof own(first as never, key) === "string"),
  ];
}

/**
 * Finds each left member's counterpart on the right, or -1, by the surest evidence first. Members that nothing matches
 * pair up in their order, so that a changed member reads as changed and not as one lost and one gained.
 */
export function align(left: Json[], right: Json[], { key, translate }: AlignOptions): number[] {
  const partner = left.map(() => -1);
  const taken = right.map(() => false);
  let unmatched = Math.min(left.length, right.length);

  function match(leftLabel: Label, rightLabel = leftLabel): void {
    if (unmatched === 0) return;
    const labels = right.map((member, index) => (taken[index] ? undefined : rightLabel(member)));
    const wanted = left.map((member, index) => (partner[index] === -1 ? leftLabel(member) : undefined));
    const pair = (from: number, to: number): void => {
      [partner[from], taken[to]] = [to, true];
      unmatched--;
    };
    if (left.length === right.length) {
      for (const [index, label] of wanted.entries())
        if (label !== undefined && label === labels[index]) pair(index, index);
    }
    const waiting = new Map<string, number[]>();
    for (let index = right.length - 1; index >= 0; index--) {
      const label = labels[index];
      if (label !== undefined && !taken[index]) ensure(waiting, label, () => []).push(index);
    }
    for (const [index, label] of wanted.entries()) {
      const found = label === undefined || partner[index] !== -1 ? undefined : waiting.get(label)?.pop();
      if (found !== undefined) pair(index, found);
    }
  }

  const keys = key === undefined ? distinguishingKeys(left) : [key];
  const [bestKey] = keys;
  const rightKeys = new Set(right.map(valueAt(bestKey)));
  if (translate) match(valueAt(bestKey), (member) => translate(valueAt(bestKey)(member) ?? ""));
  const sameKeys =
    bestKey !== undefined && isIdName(bestKey) && left.every((row) => rightKeys.has(valueAt(bestKey)(row)));
  if (key !== undefined || sameKeys) match(valueAt(bestKey));
  match((member) => canonical(member));
  match((member) => canonical(member, true));
  for (const other of keys) match(valueAt(other));
  if (key === undefined) match(() => "");
  return partner;
}
