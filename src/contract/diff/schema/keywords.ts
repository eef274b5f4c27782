import { field, type Node } from "../../node.ts";
import { SUBSCHEMA, SUBSCHEMA_MAPS } from "../../structure.ts";

export const COUNTED = ["Length", "Items", "Properties", "Contains"];

const ASSERTIONS = new Set([
  ...["type", "enum", "const", "format", "pattern", "required", "dependentRequired", "uniqueItems", "multipleOf"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "oneOf", "anyOf", "prefixItems"],
  ...["contentSchema", "contentMediaType", "contentEncoding"],
  ...COUNTED.flatMap((noun) => [`min${noun}`, `max${noun}`]),
  ...SUBSCHEMA,
  ...SUBSCHEMA_MAPS,
]);

/** Whether a keyword limits values by itself. */
export const isAssertion = (keyword: string): boolean => ASSERTIONS.has(keyword);

export function isOnlyNull(schema: Node): boolean {
  const isOnly = (value: unknown, wanted: unknown) =>
    value === wanted || (Array.isArray(value) && value.length === 1 && value[0] === wanted);
  const type = field(schema, "type");
  // Without quotes, YAML reads the type's name as the value.
  return (
    isOnly(type, "null") || type === null || isOnly(field(schema, "enum"), null) || field(schema, "const") === null
  );
}
