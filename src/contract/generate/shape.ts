import { isObject, type Json, typeName } from "../../model/json.ts";
import { child, field, members, type Node } from "../node.ts";
import type { References } from "../references.ts";
import { closureOf, listedValues } from "../schema/shape.ts";

/** A schema with its references and `allOf` folded in, as far as making values needs it. */
export interface Shape {
  type: string;
  /** Its `enum` or `const`. */
  listed: Json[];
  examples: Json[];
  /** Both inclusive. */
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  /** Of a string or a list. */
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  readOnly?: boolean;
  xmlName?: string;
  xmlAttribute?: boolean;
  properties: Map<string, Shape>;
  required: Set<string>;
  items?: Shape;
}

const DEEPEST = 5;
/** Schemas that refer to one another unfold without end. */
const MOST_PARTS = 1500;

export const plainShape = (type: string): Shape => ({
  type,
  listed: [],
  examples: [],
  properties: new Map(),
  required: new Set(),
});

/** What can be told of a value that no schema describes. */
export function shapeOfValue(value: Json): Shape {
  const shape = plainShape(Number.isInteger(value) ? "integer" : value === null ? "string" : typeName(value));
  if (Array.isArray(value)) shape.items = shapeOfValue(value[0] ?? "");
  if (isObject(value))
    for (const [name, member] of Object.entries(value)) shape.properties.set(name, shapeOfValue(member));
  return shape;
}

/** The examples of a schema, a parameter or a media type. */
export function examplesOf(node: Node, references: References): Json[] {
  const examples = child(node, "examples");
  const named = members(examples).map((each) => {
    const example = references.chain(each).at(-1) as Node;
    return Array.isArray(examples.value) ? each.value : (field(example, "dataValue") ?? field(example, "value"));
  });
  const all = [field(node, "example"), field(node, "x-example"), ...named, field(node, "default")];
  return all.filter((example) => example !== undefined) as Json[];
}

/** The shape that all these schemas describe together. `branch` chooses among the alternatives of the outermost. */
export function shapeOf(schemas: Node[], references: References, branch = 0): Shape {
  let partsLeft = MOST_PARTS;
  const fold = (nodes: Node[], depth: number): Shape => {
    const stated = nodes.flatMap((node) => closureOf(node, references));
    const options = alternativesOf(stated);
    const chosen = options[depth === 0 ? branch : 0];
    const parts = [...stated, ...(chosen ? closureOf(chosen, references) : [])];
    const shape = scalarFacts(parts, references);
    // Alternatives that only list values are one enum.
    if (options.every((option) => listedValues(option).length > 0))
      shape.listed = [...new Set([...shape.listed, ...(options.flatMap(listedValues) as Json[])])];
    if (depth >= DEEPEST || partsLeft-- <= 0) return shape;
    const under = (...keys: string[]): Node[] =>
      parts.map((part) => child(part, ...keys)).filter(({ value }) => value !== undefined);
    for (const name of new Set(under("properties").flatMap((map) => members(map).map(({ key }) => String(key)))))
      shape.properties.set(name, fold(under("properties", name), depth + 1));
    if (shape.type === "array") shape.items = fold(under("items"), depth + 1);
    return shape;
  };
  return fold(schemas, 0);
}

export const alternativesOf = (parts: Node[]): Node[] =>
  parts
    .flatMap((part) => [...members(child(part, "oneOf")), ...members(child(part, "anyOf"))])
    .filter((option) => field(option, "type") !== "null");

function scalarFacts(parts: Node[], references: References): Shape {
  const all = (...keys: string[]): unknown[] =>
    parts.map((part) => child(part, ...keys).value).filter((value) => value !== undefined);
  const text = (...keys: string[]): string | undefined => all(...keys).find((value) => typeof value === "string");
  const numbers = (key: string): number[] => all(key).map(String).map(Number).filter(Number.isFinite);
  const tightest = (pick: typeof Math.min, found: number[]) => (found.length > 0 ? pick(...found) : undefined);
  const listed = (parts.map(listedValues).find((values) => values.length > 0) ?? []) as Json[];
  const examples = parts.flatMap((part) => examplesOf(part, references));
  const implied = all("properties").length > 0 ? "object" : all("items").length > 0 ? "array" : undefined;
  const stated = all("type")
    .flat()
    .find((name) => name !== "null");
  const type = String(stated ?? implied ?? shapeOfValue(listed[0] ?? examples[0] ?? "").type);
  const [multipleOf] = numbers("multipleOf").filter((step) => step > 0);
  const step = multipleOf ?? (type === "integer" ? 1 : 0.01);
  // Draft 4 marks a bound as exclusive with a boolean, and later drafts give the bound itself.
  const bounds = (inclusive: string, exclusive: string, inward: number): number[] => [
    ...numbers(inclusive).map((bound) => (all(exclusive).includes(true) ? tidy(bound + inward) : bound)),
    ...numbers(exclusive).map((bound) => tidy(bound + inward)),
  ];
  return {
    ...plainShape(type === "file" ? "string" : type),
    listed,
    examples,
    minimum: tightest(Math.max, bounds("minimum", "exclusiveMinimum", step)),
    maximum: tightest(Math.min, bounds("maximum", "exclusiveMaximum", -step)),
    multipleOf,
    minLength: tightest(Math.max, numbers(type === "array" ? "minItems" : "minLength")),
    maxLength: tightest(Math.min, numbers(type === "array" ? "maxItems" : "maxLength")),
    pattern: text("pattern"),
    format: type === "file" ? "binary" : text("format"),
    readOnly: all("readOnly").includes(true),
    xmlName: text("xml", "name"),
    xmlAttribute: all("xml", "attribute").includes(true) || text("xml", "nodeType") === "attribute",
    required: new Set(all("required").filter(Array.isArray).flat().map(String)),
  };
}

/** Without the dust that binary fractions leave: 0.3, not 0.30000000000000004. */
export const tidy = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(14)));
