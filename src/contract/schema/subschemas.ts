import { isObject } from "../../model/json.ts";
import { child, field, members, mistakeAt, type Node } from "../node.ts";
import { SUBSCHEMA, SUBSCHEMA_LISTS, SUBSCHEMA_MAPS } from "../structure.ts";
import type { Converted, ConvertedObject } from "./converted.ts";

type Convert = (node: Node) => Converted;

export interface Conversions {
  /** For a schema of a property or an item. */
  ofPart: Convert;
  ofSameValue: Convert;
  /** For `if` and `not`, where asking less of a value would change the outcome. */
  asCondition: Convert;
}

const SAME_VALUE = new Set(["allOf", "anyOf", "oneOf", "then", "else", "dependentSchemas", "dependencies"]);

/** The keywords of a schema that hold other schemas, in their 2020-12 form. */
export function subschemasOf(node: Node, conversions: Conversions): ConvertedObject {
  const schema: ConvertedObject = {};
  const isTuple = Array.isArray(field(node, "items"));
  const renamed: Record<string, string> = {
    dependencies: "dependentSchemas",
    ...(isTuple && { items: "prefixItems", additionalItems: "items" }),
  };

  for (const written of Object.keys(node.value as object)) {
    const keyword = Object.hasOwn(renamed, written) ? (renamed[written] as string) : written;
    const holder = child(node, written);
    const isCondition = keyword === "if" || keyword === "not";
    const convert = conversions[isCondition ? "asCondition" : SAME_VALUE.has(keyword) ? "ofSameValue" : "ofPart"];

    if (SUBSCHEMA_LISTS.includes(keyword)) {
      if (!Array.isArray(holder.value)) throw mistakeAt(holder, "is not a list", "Write a list of schemas.");
      schema[keyword] = members(holder).map(convert);
    } else if (SUBSCHEMA_MAPS.includes(keyword)) {
      if (!isObject(holder.value ?? {})) throw mistakeAt(holder, "is not a map", "Write each schema under a name.");
      const named = members(holder).filter(({ value }) => written !== "dependencies" || !Array.isArray(value));
      const converted = Object.fromEntries(named.map((member) => [member.key, convert(member)]));
      schema[keyword] = { ...(schema[keyword] as object), ...converted };
    } else if (SUBSCHEMA.includes(keyword) && keyword !== "additionalItems") schema[keyword] = convert(holder);
  }

  // Ajv passes over a property of this name, but not over a pattern for it.
  const [, ofProto] = Object.entries(schema.properties ?? {}).find(([name]) => name === "__proto__") ?? [];
  if (ofProto !== undefined) schema.patternProperties = { ...schema.patternProperties, "^__proto__$": ofProto };
  return schema;
}
