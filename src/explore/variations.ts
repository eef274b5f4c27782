import fc from "fast-check";
import { isIdName } from "../compare/noise/ids.ts";
import { arbitraryOf } from "../contract/generate/arbitrary.ts";
import { edgesOf } from "../contract/generate/edges.ts";
import { exampleOf, isNumeric } from "../contract/generate/example.ts";
import { type Field, valueAt } from "../contract/generate/fields.ts";
import { isScalar, type Json, stringifyJson } from "../model/json.ts";
import { fieldName, type PlacePattern, placeMatches } from "../model/place.ts";
import { combinations } from "./combinations.ts";
import { type Draft, varied } from "./draft.ts";

type Moves = readonly (readonly PlacePattern[])[];

const MOST_CHOICES = 30;
const MOST_COLUMNS = 30;
export const textOf = (value: Json | undefined): string => (value === undefined ? "" : stringifyJson(value));
export const namesRecord = ({ path, shape }: Field): boolean =>
  shape.listed.length === 0 && shape.maximum === undefined && (path[0] === "path" || isIdName(fieldName(path)));
export const isQuantity = (field: Field): boolean =>
  isNumeric(field.shape) && field.shape.listed.length === 0 && !namesRecord(field);

/** One field at a time, on and past each of its boundaries. `moves` are the mapping's for this request. */
export function* edgeDrafts(base: Draft, fields: Field[], moves: Moves): Generator<Draft> {
  for (const field of fields) {
    const { path } = field;
    // The mapping cannot carry a broken container, or a type through text, and the candidate is not to blame for that.
    const holdsMove = moves.some((places) =>
      places.some((place) => place.length > path.length && placeMatches(place.slice(0, path.length), path)),
    );
    const partsReached = moves.filter(([from = []]) => placeMatches(from, path, true)).map(([, to]) => to?.[0]);
    const isJson = path[0] === "body" && (base.endpoint.body?.encoding ?? "json") === "json";
    const typed = isJson && !holdsMove && partsReached.every((part) => part === "body");
    const inPath = path[0] === "path" || partsReached.includes("path");
    for (const edge of edgesOf(field, valueAt(base.values, path), typed)) {
      // Such a segment would name another operation.
      if (inPath && /^\.{0,2}$/.test(String(edge.value ?? ""))) continue;
      if (holdsMove && path.length === 1 && edge.value === undefined) continue;
      const draft = varied(base, path, edge.value, edge.class);
      // With its id replaced, the record that the setup makes is of no use.
      const isAdrift = textOf(base.values).includes("{{") && !textOf(draft.values).includes("{{");
      yield isAdrift ? { ...draft, setup: [] } : draft;
    }
  }
}

export interface Column {
  field: Field;
  /** The base's own comes first. Undefined leaves the field out. */
  choices: (Json | undefined)[];
}

/** The fields that have a few values to choose from, if only "there" and "not there". */
export function columnsOf(base: Draft, fields: Field[]): Column[] {
  const columns = fields.flatMap((field) => {
    const { shape, required, path } = field;
    const current = valueAt(base.values, path);
    if (shape.type === "object" || shape.type === "array" || shape.readOnly) return [];
    const stated =
      shape.type === "boolean" ? [false, true] : [...shape.listed, ...(isQuantity(field) ? [] : shape.examples)];
    const some = stated.length > 0 || current !== undefined || namesRecord(field) ? stated : [exampleOf(shape)];
    const all = [current, ...some, ...(required ? [] : [undefined])];
    const choices = [...new Map(all.map((value) => [textOf(value), value])).values()].slice(0, MOST_CHOICES);
    return choices.length > 1 ? [{ field, choices, isStated: stated.length > 0 }] : [];
  });
  return columns.sort((left, right) => Number(right.isStated) - Number(left.isStated)).slice(0, MOST_COLUMNS);
}

export function combinedDrafts(base: Draft, columns: Column[]): { drafts: Draft[]; strength: number } {
  const { rows, strength } = combinations(columns.map(({ choices }) => choices.length));
  const draftOf = (row: number[]): Draft =>
    columns.reduce(
      (draft, { field, choices }, at) => (row[at] ? varied(draft, field.path, choices[row[at]]) : draft),
      base,
    );
  return { drafts: rows.map(draftOf), strength };
}

/** A few of the drafts that between them hold every choice, so that a threshold is looked for under each. */
export function covering(drafts: Draft[], columns: Column[], most: number): Draft[] {
  const seen = new Set<string>();
  const unseen = ({ values }: Draft): string[] =>
    columns
      .map(({ field }, at) => [at, textOf(valueAt(values, field.path))] as const)
      .flatMap(([at, text]) => (text && !seen.has(`${at} ${text}`) ? [`${at} ${text}`] : []));
  const chosen: Draft[] = [];
  for (let next = drafts[0]; next && chosen.length < most; ) {
    chosen.push(next);
    for (const choice of unseen(next)) seen.add(choice);
    const best = drafts.reduce((leader, draft) => (unseen(draft).length > unseen(leader).length ? draft : leader));
    next = unseen(best).length > 0 ? best : undefined;
  }
  return chosen;
}

/** Valid requests drawn by chance. Each field keeps the base's value now and then, since that is known to be accepted. */
export function sampledDrafts(
  base: Draft,
  fields: Field[],
  callers: Draft["as"][],
  seed: number,
  count: number,
): Draft[] {
  const drawn = fields.flatMap((field) => {
    const current = valueAt(base.values, field.path);
    const values = namesRecord(field) || field.shape.readOnly ? undefined : arbitraryOf(field.shape);
    if (!values || (current !== undefined && (!isScalar(current) || String(current).includes("{{")))) return [];
    return [fc.oneof(fc.constant(current), values, values).map((value) => ({ path: field.path, value }))];
  });
  if (drawn.length === 0) return [];
  return fc
    .sample(fc.tuple(fc.constantFrom(base.as, ...callers), fc.tuple(...drawn)), { seed, numRuns: count })
    .map(([as, picks]) => picks.reduce<Draft>((draft, { path, value }) => varied(draft, path, value), { ...base, as }));
}
