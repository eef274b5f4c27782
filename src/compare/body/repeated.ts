import { type Json, type JsonObject, own, setOwn } from "../../model/json.ts";

const repeated = new WeakSet<Json[]>();

/** XML, forms and text have no lists, only things that repeat. One of a kind compares with such a list as a list of one. */
export function markRepeated(members: Json[]): Json[] {
  repeated.add(members);
  return members;
}

export const isRepeated = (value: Json | undefined): value is Json[] => Array.isArray(value) && repeated.has(value);

export function addRepeatable(object: JsonObject, name: string, value: Json): void {
  const present = own(object, name);
  if (present === undefined) setOwn(object, name, value);
  else if (isRepeated(present)) present.push(value);
  else setOwn(object, name, markRepeated([present, value]));
}

export function fromPairs(pairs: Iterable<[string, Json]>): JsonObject {
  const object: JsonObject = {};
  for (const [name, value] of pairs) addRepeatable(object, name, value);
  return object;
}
