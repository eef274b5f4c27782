import { objectsOf } from "../../../capture/sources/loose.ts";
import { isObject, type Json } from "../../../model/json.ts";
import { retires } from "../identifier.ts";
import { type Field, type Fields, fieldCalled, fieldsOf } from "./fields.ts";
import { kindIn, TYPES } from "./stated.ts";

export type Row = [fields: Fields, heading: string];

const TELLING: Field[] = [
  "deprecated",
  "shutdown",
  "deprecatedIn",
  "removedIn",
  "replacement",
  "text",
  "title",
  ...TYPES,
];
const DEEPEST = 8;

const isRow = (fields: Fields): boolean =>
  TELLING.some((field) => fields[field]) || Boolean((fields.name ?? fields.id) && kindIn(fields.kind));

/** A release note's `deprecated: [a, b]`, of names or of sentences. */
function listsRetired(key: string, value: Json): boolean {
  const kind = kindIn([key]);
  const isItem = (each: Json): boolean => typeof each === "string" && !/^\d{4}-\d\d-\d\d$/.test(each);
  return Array.isArray(value) && value.length > 0 && value.every(isItem) && kind !== undefined && retires({ kind });
}

const holdsRows = ([key, value]: [string, Json]): boolean =>
  (listsRetired(key, value) && !TYPES.some((type) => type === fieldCalled(key))) ||
  ((/^(?:models|endpoints|packages|versions)$/.test(key) || !fieldCalled(key)) &&
    objectsOf(value).some((row) => isRow(fieldsOf(row))));

/** Rows may be a list, lie under any key, be grouped by provider, or be keyed by what they are about. */
export function* rowsIn(value: Json, heading: string, inherited: Fields = {}, key = "", depth = 0): Generator<Row> {
  if (depth > DEEPEST) return;
  if (Array.isArray(value) && listsRetired(key, value)) {
    for (const each of value as string[])
      yield [{ ...inherited, kind: [key], [/^\S+$|^[A-Z]+ \S+$/.test(each) ? "any" : "text"]: [each] }, heading];
  } else if (Array.isArray(value)) for (const each of value) yield* rowsIn(each, heading, inherited, "", depth + 1);
  if (!isObject(value)) return;
  const entries = Object.entries(value);
  const lists = entries.filter(holdsRows);
  const fields = fieldsOf(
    Object.fromEntries(entries.filter((entry) => !listsRetired(...entry) || !lists.includes(entry))),
  );
  const isDated = fields.deprecated ?? fields.shutdown ?? fields.deprecatedIn;
  const isWrapper = depth === 0 && entries.some(([, each]) => Array.isArray(each) && each.length === 0);
  const row: Row = [{ ...inherited, ...(key && { name: [key] }), ...fields }, heading];
  if (isRow(fields) && !(isWrapper && !isDated) && (lists.length === 0 || (isDated && depth > 0))) {
    if (depth > 0 || isDated || fields.title) yield row;
    return;
  }
  // An entry with a list of links or attachments still says something itself.
  if (depth > 0 && (fields.text ?? fields.title)) yield row;
  const shared = {
    ...inherited,
    ...(fields.provider && { provider: fields.provider }),
    ...(fields.announced && { announced: fields.announced }),
  };
  const inner = lists.length > 0 ? lists : entries.filter(([, each]) => typeof each === "object");
  if (inner.length === 0 && depth > 0 && !key) yield [{}, heading];
  for (const [name, each] of inner) yield* rowsIn(each, `${heading} ${name}`, shared, name, depth + 1);
}
