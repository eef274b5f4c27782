import { isObject, type JsonObject } from "../../model/json.ts";
import { addressOf, mistakeAt, type Node, type NoteUnchecked } from "../node.ts";
import { SUBSCHEMA, SUBSCHEMA_LISTS, SUBSCHEMA_MAPS } from "../structure.ts";
import type { ConvertedObject } from "./converted.ts";
import { FORMATS } from "./formats.ts";

const COPIED = new Set([
  ...["enum", "const", "multipleOf", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
  ...["minLength", "maxLength", "pattern", "minItems", "maxItems", "uniqueItems", "minContains", "maxContains"],
  ...["minProperties", "maxProperties", "dependentRequired", "writeOnly"],
]);

const CONVERTED = new Set([
  ...[...SUBSCHEMA, ...SUBSCHEMA_LISTS, ...SUBSCHEMA_MAPS],
  ...["type", "format", "required", "nullable", "discriminator", "$dynamicRef"],
]);

/** `$async` is Ajv's own, and would turn a result into a promise, which is always truthy. */
const WITHOUT_EFFECT = new Set([
  ...["title", "summary", "description", "default", "example", "examples", "deprecated", "readOnly", "xml"],
  ...["externalDocs", "collectionFormat", "contentEncoding", "contentMediaType", "definitions", "id"],
  ...["$ref", "$id", "$schema", "$anchor", "$dynamicAnchor", "$comment", "$defs", "$vocabulary", "$async"],
]);

export const constrains = (keyword: string): boolean => COPIED.has(keyword) || CONVERTED.has(keyword);

const isRounded = (value: unknown): boolean => Number.isInteger(value) && !Number.isSafeInteger(value);

/** Draft 4 marks a bound as exclusive with a flag beside it. */
function moveBound(schema: ConvertedObject, flag: string, bound: string): void {
  if (typeof schema[flag] !== "boolean") return;
  if (schema[flag] && schema[bound] !== undefined) {
    schema[flag] = schema[bound];
    delete schema[bound];
  } else delete schema[flag];
}

/**
 * The keywords of a schema that hold no other schema, in their 2020-12 form.
 * `hidden` names the write-only properties, which `required` does not ask of a response.
 */
export function assertionsOf(node: Node, hidden: readonly string[], note: NoteUnchecked): ConvertedObject {
  const written = node.value as JsonObject;
  const schema: ConvertedObject = {};
  for (const [keyword, value] of Object.entries(written)) {
    if (COPIED.has(keyword)) schema[keyword] = value;
    else if (!CONVERTED.has(keyword) && !WITHOUT_EFFECT.has(keyword) && !keyword.startsWith("x-")) {
      note(`The schema keyword "${keyword}" is not known, so it was not checked.`);
    }
  }
  moveBound(schema, "exclusiveMinimum", "minimum");
  moveBound(schema, "exclusiveMaximum", "maximum");
  const { type, format, required, multipleOf, dependencies } = written;

  // An unquoted `null` in YAML is not the text "null".
  if (type !== undefined && type !== "file") schema.type = [type].flat().map(String);
  if (Array.isArray(schema.type) && schema.type.length === 0) throw mistakeAt(node, "lists no type", "Name one.");

  if (typeof format === "string" && Object.hasOwn(FORMATS, format)) schema.format = format;
  else if (format !== undefined) note(`The format "${format}" is not known, so it was not checked.`);

  if (Array.isArray(required)) schema.required = required.map(String).filter((name) => !hidden.includes(name));
  else if (required === true && node.parent?.key !== "headers") {
    note(`"required: true" at ${addressOf(node)} has no effect: the object has to list its required properties.`);
  } else if (required !== undefined && typeof required !== "boolean") {
    throw mistakeAt(node, "has a `required` that is not a list", "Write it as `required: [name]`.");
  }

  if (typeof multipleOf === "number" && multipleOf <= 0) {
    throw mistakeAt(node, "has a `multipleOf` that is not above zero", "Correct or remove it.");
  }
  if (isObject(dependencies)) {
    const lists = Object.entries(dependencies).filter(([, value]) => Array.isArray(value));
    schema.dependentRequired = { ...Object.fromEntries(lists), ...(schema.dependentRequired as object) };
  }
  if (written.unevaluatedItems !== undefined) {
    note("unevaluatedItems was checked only in part: it is not exact together with contains, anyOf or oneOf.");
  }
  if ([written.enum, written.const].flat().some(isRounded)) {
    note(`The numbers listed at ${addressOf(node)} were compared to about 16 digits only.`);
  }
  return schema;
}
