import type { Field } from "../../../contract/diff/rename/field.ts";
import { judgeRename } from "../../../contract/diff/rename/judge.ts";
import { ENOUGH, type Match, pairUp } from "../../../contract/diff/rename/pair-up.ts";
import { CONTRASTS, meaningOf, spelledWords, UNITS, VAGUE } from "../../../contract/diff/rename/words.ts";
import { isObject, isScalar, type Json, stringifyJson, typeName } from "../../../model/json.ts";
import type { Declared } from "./schema.ts";

/** What became of a name: one other, perhaps one of several, or nothing that was looked at. */
export type Heir = { name: string; evidence: string[] } | { candidates: string[] } | { unlike: string };

export interface Holder {
  /** The names of what holds the fields, such as `users`. */
  names: string[];
  /** Its values travel as text, so that `5` may be a string and `"5"` a number. */
  isText: boolean;
}

/** Past this, only names that are spelt alike are judged. */
const MOST_PAIRS = 10_000;

export function possibleTypes(value: Json, isText: boolean): string[] | undefined {
  if (value === null || (typeof value === "string" && /^\{\{[^}]*\}\}$/.test(value))) return undefined;
  if (!isText || !isScalar(value)) return [typeName(value)];
  const text = String(value);
  const readsAs = /^-?\d+(\.\d+)?$/.test(text) ? ["number"] : /^(true|false)$/.test(text) ? ["boolean"] : [];
  return ["string", "array", ...readsAs];
}

/** A case has no schema for its key, only a value. This is as much as the value shows, beside one declared field. */
function sentField(name: string, value: Json, beside: Field, { isText }: Holder): Field {
  const possible = possibleTypes(value, isText);
  const fitting = beside.types?.filter((type) => possible?.includes(type === "integer" ? "number" : type));
  const sample = Array.isArray(value) ? value[0] : value;
  const isWord = typeof value === "string" && !value.includes("{{") && beside.types?.join() === "string";
  return {
    path: [name],
    types: fitting?.length ? fitting : possible?.slice(0, 1),
    values: isWord ? [stringifyJson(value)] : undefined,
    members: isObject(sample) ? Object.keys(sample) : [],
  };
}

/**
 * The matcher wants more than related names, and a case has no description to give it. It has this: its key is unknown
 * just where one is missing whose name is the same but for a word that narrows nothing, as in `tenant` and `tenantId`.
 */
function isSpelledOut(old: string, now: string, required: boolean): boolean {
  const [short = [], long = []] = [old, now].map(meaningOf).sort((one, other) => one.length - other.length);
  const extra = long.filter((word) => !short.includes(word));
  if (!short.every((word) => long.includes(word)) || short.every((word) => VAGUE.has(word))) return false;
  if (extra.some((word) => UNITS.has(word) || CONTRASTS.some((group) => group.has(word)))) return false;
  return extra.every((word) => /^(id|name|code|key|number)$/.test(word)) || (required && short.at(-1) === long.at(-1));
}

/** Pairs the keys that a contract does not know with the fields that the case does not send. */
export function matchFields(
  unknown: [string, Json][],
  missing: Map<string, Declared>,
  holder: Holder,
): Map<string, Heir> {
  const fields =
    unknown.length > 0 ? [...missing].map(([name, each]) => ({ ...each, name, field: each.schema.field(name) })) : [];
  const spelling = (name: string): string => spelledWords(name).join("");
  const bySpelling =
    unknown.length * fields.length > MOST_PAIRS && new Map(fields.map((each) => [spelling(each.name), [each]]));
  const matches = unknown.flatMap(([old, value]) =>
    (bySpelling ? (bySpelling.get(spelling(old)) ?? []) : fields).map(({ name, field, required }): Match<string> => {
      const verdict = judgeRename(sentField(old, value, field, holder), field, holder.names);
      const isBacked = verdict.score > 0 && verdict.score < ENOUGH && isSpelledOut(old, name, required);
      const evidence = [...verdict.evidence, ...(required ? ["the contract requires it"] : [])];
      return { ...verdict, old, new: name, evidence, score: isBacked ? ENOUGH : verdict.score };
    }),
  );
  const { taken, open } = pairUp(matches);
  const heirs = new Map<string, Heir>(taken.map((match) => [match.old, { name: match.new, evidence: match.evidence }]));
  const isNeeded = (name: string): boolean =>
    missing.get(name)?.required === true && !taken.some((each) => each.new === name);
  for (const [old] of unknown.filter(([name]) => !heirs.has(name))) {
    const own = open.filter((match) => match.old === old);
    const isContested = own.length > 1 || open.some((match) => match.old !== old && match.new === own[0]?.new);
    const weighed = own.length > 0 ? own : matches.filter((match) => match.old === old && isNeeded(match.new));
    const unlike = weighed.slice(0, 3).map((match) => `${match.new} (${match.reason})`);
    if (isContested) heirs.set(old, { candidates: own.map((match) => match.new) });
    else if (unlike.length > 0) heirs.set(old, { unlike: unlike.join(" or ") });
  }
  return heirs;
}
