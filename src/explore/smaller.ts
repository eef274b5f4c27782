import { numberNear } from "../contract/generate/example.ts";
import { type Field, fieldsOf, valueAt } from "../contract/generate/fields.ts";
import type { Json } from "../model/json.ts";
import { sizeOf } from "./differences.ts";
import { type Draft, varied } from "./draft.ts";
import { namesRecord, textOf } from "./variations.ts";

const MOST_TRIED = 40;

function shorter<Item>(items: Item[]): Item[][] {
  const half = Math.ceil(items.length / 2);
  return [[], items.slice(0, 1), items.slice(0, half), items.slice(half), items.slice(1), items.slice(0, -1)];
}

function smallerValues(field: Field, value: Json): (Json | undefined)[] {
  const dropped = field.required ? [] : [undefined];
  if (namesRecord(field) || field.shape.listed.length > 0 || textOf(value).includes("{{")) return dropped;
  if (typeof value === "number") {
    const least = numberNear(0, field.shape);
    const between = [1 / 64, 1 / 8, 1 / 2, 3 / 4, 7 / 8].map((part) => least + Math.trunc((value - least) * part));
    return [...dropped, least, least + 1, ...between, Math.trunc(value), Math.trunc(value) - Math.sign(value)];
  }
  if (typeof value === "string") {
    const texts = shorter([...value]).map((letters) => letters.join(""));
    return [...dropped, ...texts.filter((text) => field.path[0] !== "path" || !/^\.{0,2}$/.test(text))];
  }
  return [...dropped, ...(Array.isArray(value) ? shorter(value) : [])];
}

/** Drafts that are one change smaller, the smallest first. */
export function smallerDrafts(draft: Draft): Draft[] {
  const fields = fieldsOf(draft.endpoint.shape, draft.values).filter(
    ({ path }) => valueAt(draft.values, path) !== undefined,
  );
  const bare = fields.reduce((each, { path, required }) => (required ? each : varied(each, path, undefined)), draft);
  const changed = fields.flatMap((field) =>
    smallerValues(field, valueAt(draft.values, field.path) as Json).map((value) => varied(draft, field.path, value)),
  );
  return [...new Map([bare, ...changed].map((each) => [textOf(each.values), each])).values()]
    .filter((each) => sizeOf(each) < sizeOf(draft))
    .sort((left, right) => sizeOf(left) - sizeOf(right))
    .slice(0, MOST_TRIED);
}
