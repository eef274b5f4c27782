import type { ChangedElement, ChangeLevel, ChangeSite, Replacement } from "../../model/change.ts";
import type { Node } from "../node.ts";
import type { RuleId } from "./rules.ts";

export interface Both<Value> {
  old: Value;
  new: Value;
}

export const mapBoth = <From, To>(both: Both<From>, change: (from: From, side: "old" | "new") => To): Both<To> => ({
  old: change(both.old, "old"),
  new: change(both.new, "new"),
});

/** A difference, before it is known where it shows. */
export interface Finding {
  rule: RuleId;
  /** Follows the name of what changed: "was removed". */
  text: string;
  /** Where it is written. With the rule and the text, this is its identity. */
  old?: Node | undefined;
  new?: Node | undefined;
  /** Stands for the text in the identity, where the text tells of other things too. */
  detail?: string;
  element?: Partial<ChangedElement>;
  replacement?: Replacement;
  candidates?: string[];
  refusal?: string;
}

/** A site as it is before the levels are known. */
export interface Site extends Omit<ChangeSite, "level"> {
  /** The highest level that a change can have here. */
  ceiling?: ChangeLevel;
}

export const LEVELS: readonly ChangeLevel[] = ["breaking", "warning", "info"];

export const lowerOf = (one: ChangeLevel, other: ChangeLevel = one): ChangeLevel =>
  LEVELS.indexOf(one) > LEVELS.indexOf(other) ? one : other;

export const isSentByClient = ({ direction, reversed }: Site): boolean => (direction === "response") === !!reversed;

/** A value for a message. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

/** The same text for equal values, whatever the order of their keys. */
export const canonical = (value: unknown): string =>
  typeof value !== "object" || value === null
    ? JSON.stringify(value)
    : JSON.stringify(value, (_, member) =>
        typeof member === "object" && member !== null && !Array.isArray(member)
          ? Object.fromEntries(Object.entries(member).sort(([one], [other]) => (one < other ? -1 : 1)))
          : member,
      );

/** Says how a keyword changed, when either value may be missing. */
export function wentFrom(keyword: string, old: unknown, now: unknown): string {
  if (old === undefined) return `now has ${keyword} ${quote(now)}`;
  if (now === undefined) return `no longer has ${keyword} ${quote(old)}`;
  return `changed ${keyword} from ${quote(old)} to ${quote(now)}`;
}

/** What only the old map has, what only the new one has, and what both have. */
export function split<Value>(maps: Both<ReadonlyMap<string, Value>>) {
  const [gone, added, kept]: [[string, Value][], [string, Value][], [string, Both<Value>][]] = [[], [], []];
  for (const [key, old] of maps.old) {
    if (maps.new.has(key)) kept.push([key, { old, new: maps.new.get(key) as Value }]);
    else gone.push([key, old]);
  }
  for (const [key, value] of maps.new) if (!maps.old.has(key)) added.push([key, value]);
  return { gone, added, kept };
}
