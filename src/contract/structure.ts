import { isObject } from "../model/json.ts";
import { child, isExtension, members, type Node, textField } from "./node.ts";

export const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

export const SUBSCHEMA = [
  ...["items", "additionalItems", "unevaluatedItems", "contains", "additionalProperties", "unevaluatedProperties"],
  ...["propertyNames", "not", "if", "then", "else"],
];
export const SUBSCHEMA_LISTS = ["allOf", "anyOf", "oneOf", "prefixItems"];
export const SUBSCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "dependencies"];

type Single =
  | "document"
  | "components"
  | "paths"
  | "pathItem"
  | "operation"
  | "responses"
  | "message"
  | "schema"
  | "securityScheme";

/**
 * What a node is. A `message` is a response, request body, header, parameter or media type, which all hold their
 * schemas alike. `*` marks a list or map.
 */
export type Kind = Single | `${Single}*`;

const all = (keys: string[], kind: Kind): [string, Kind][] => keys.map((key) => [key, kind]);

/** Where a reference can stand. All else is data: examples, defaults, enums, extensions. */
const FIELDS: Partial<Record<Kind, Map<string, Kind>>> = {
  document: new Map([
    ["paths", "paths"],
    ["webhooks", "pathItem*"],
    ["components", "components"],
    ["definitions", "schema*"],
    ["securityDefinitions", "securityScheme*"],
    ...all(["parameters", "responses"], "message*"),
  ]),
  components: new Map([
    ["schemas", "schema*"],
    ["pathItems", "pathItem*"],
    ["securitySchemes", "securityScheme*"],
    ...all(["responses", "parameters", "requestBodies", "headers", "mediaTypes"], "message*"),
  ]),
  pathItem: new Map([...all(METHODS, "operation"), ["additionalOperations", "operation*"], ["parameters", "message*"]]),
  operation: new Map([
    ["responses", "responses"],
    ["parameters", "message*"],
    ["requestBody", "message"],
  ]),
  message: new Map([...all(["schema", "itemSchema", "items"], "schema"), ...all(["content", "headers"], "message*")]),
  schema: new Map([
    ...all(SUBSCHEMA, "schema"),
    ...all([...SUBSCHEMA_LISTS, ...SUBSCHEMA_MAPS, "$defs", "definitions"], "schema*"),
  ]),
};

export interface Part {
  node: Node;
  kind: Kind;
}

/** The parts right under a part that can hold references. */
export function partsOf({ node, kind }: Part): Part[] {
  const asKind = (nodes: Node[], memberKind: Kind) => nodes.map((member) => ({ node: member, kind: memberKind }));
  if (kind.endsWith("*")) return asKind(members(node), kind.slice(0, -1) as Kind);
  if (kind === "paths" || kind === "responses") {
    const declared = members(node).filter((member) => !isExtension(member));
    return asKind(declared, kind === "paths" ? "pathItem" : "message");
  }
  // Draft 4 writes a tuple as a list under `items`.
  if (!isObject(node.value)) return kind === "schema" ? asKind(members(node), kind) : [];
  const parts: Part[] = [];
  for (const key of Object.keys(node.value)) {
    const fieldKind = FIELDS[kind]?.get(key);
    if (fieldKind) parts.push({ node: child(node, key), kind: fieldKind });
  }
  return parts;
}

/** The nodes of a discriminator that each name a schema, by its name or by a reference. */
export function mappedBy(schema: Node): Node[] {
  const discriminator = child(schema, "discriminator");
  if (!isObject(discriminator.value)) return [];
  const targets = [...members(child(discriminator, "mapping")), child(discriminator, "defaultMapping")];
  return targets.filter(({ value }) => typeof value === "string");
}

/** The strings of a part that are references. */
export function referencesOf({ node, kind }: Part): Node[] {
  const direct = textField(node, "$ref") === undefined ? [] : [child(node, "$ref")];
  if (kind !== "schema") return direct;
  return [...direct, ...mappedBy(node).filter(({ value }) => /[/#]|\.(json|ya?ml)$/.test(String(value)))];
}
