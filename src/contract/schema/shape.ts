import { type Json, typeName } from "../../model/json.ts";
import { child, field, members, type Node, textField } from "../node.ts";
import type { References } from "../references.ts";

/** A schema and those that it takes in through `$ref` and the given lists, each once. */
export function closureOf(schema: Node, references: References, lists = ["allOf"]): Node[] {
  const found = new Map([[schema.value, schema]]);
  for (const node of found.values()) {
    const reference = textField(node, "$ref");
    const target = reference === undefined ? undefined : references.find(reference, node);
    for (const next of [...(target ? [target] : []), ...lists.flatMap((list) => members(child(node, list)))]) {
      if (!found.has(next.value)) found.set(next.value, next);
    }
  }
  return [...found.values()];
}

/** The values that a schema lists under `enum` or `const`. */
export function listedValues(schema: Node): unknown[] {
  const constant = field(schema, "const");
  return constant === undefined ? members(child(schema, "enum")).map(({ value }) => value) : [constant];
}

function statedTypes(schema: Node): string[] {
  const type = field(schema, "type");
  if (type !== undefined) return [type].flat().map(String);
  if (field(schema, "properties") !== undefined) return ["object"];
  if (field(schema, "items") !== undefined) return ["array"];
  return listedValues(schema).map((value) => typeName(value as Json));
}

const ALL_LISTS = ["allOf", "anyOf", "oneOf"];

/** Every type that a schema or one of its alternatives mentions or implies. */
export const typesOf = (schema: Node, references: References): Set<string> =>
  new Set(closureOf(schema, references, ALL_LISTS).flatMap(statedTypes));

/** The same for a part of the value, such as its `items`. */
export const typesAt = (schema: Node, keys: string[], references: References): Set<string> =>
  new Set(closureOf(schema, references, ALL_LISTS).flatMap((node) => [...typesOf(child(node, ...keys), references)]));

/** Whether a schema stands for any bytes at all. */
export const isBinary = (schema: Node, references: References): boolean =>
  closureOf(schema, references).some((node) => field(node, "type") === "file" || field(node, "format") === "binary");

/** The names of the write-only properties that a schema declares or inherits. */
export function writeOnlyNames(schema: Node, references: References): string[] {
  const properties = closureOf(schema, references).flatMap((node) => members(child(node, "properties")));
  return properties
    .filter((property) => closureOf(property, references).some((node) => field(node, "writeOnly") === true))
    .map(({ key }) => String(key));
}
