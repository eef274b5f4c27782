import fc from "fast-check";
import type { Json } from "../../model/json.ts";
import { type Shape, tidy } from "./shape.ts";

const BY_FORMAT = new Map([
  ["date", "2031-03-12"],
  ["date-time", "2031-03-12T10:00:00Z"],
  ["time", "10:00:00Z"],
  ["duration", "P1D"],
  ["email", "someone@example.com"],
  ["hostname", "example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uri", "https://example.com/"],
  ["url", "https://example.com/"],
  ["uuid", "00000000-0000-4000-8000-000000000001"],
  ["byte", "dGV4dA=="],
]);

/** No generated string or list is longer, whatever a contract allows. */
export const LONGEST = 10_000;

/** Undefined for a pattern that fast-check cannot follow, such as one that looks ahead. */
export function matching(pattern: string): fc.Arbitrary<string> | undefined {
  try {
    return fc.stringMatching(new RegExp(pattern), { size: "xsmall" });
  } catch {
    return undefined;
  }
}

export const isNumeric = ({ type }: Shape): boolean => type === "integer" || type === "number";
export const stepOf = ({ type, multipleOf }: Shape): number => multipleOf ?? (type === "integer" ? 1 : 0.01);

/** The valid number that is nearest to the one wanted. */
export function numberNear(wanted: number, { minimum = -Infinity, maximum = Infinity, multipleOf }: Shape): number {
  const inside = Math.min(Math.max(wanted, minimum), maximum);
  return multipleOf ? tidy(Math.ceil(tidy(inside / multipleOf)) * multipleOf) : inside;
}

function exampleText({ format = "", pattern, minLength = 0, maxLength = LONGEST }: Shape): string {
  const texts = pattern === undefined ? undefined : matching(pattern);
  const fitting = (texts ? fc.sample(texts, { seed: 1, numRuns: 20 }) : []).find(
    ({ length }) => length >= Math.max(minLength, 1) && length <= maxLength,
  );
  return BY_FORMAT.get(format) ?? fitting ?? "text".padEnd(Math.min(minLength, LONGEST), "x").slice(0, maxLength);
}

/** A valid value: the contract's own example if it has one. `full` adds the optional properties. */
export function exampleOf(shape: Shape, full = false): Json {
  const stated = [...shape.examples, ...shape.listed].find((value) => value !== null);
  if (stated !== undefined && !(full && shape.properties.size > 0)) return stated;
  if (isNumeric(shape)) return numberNear(1, shape);
  if (shape.type === "boolean") return false;
  if (shape.type === "array") {
    const { items, minLength = 0 } = shape;
    return items ? Array.from({ length: Math.min(Math.max(minLength, 1), 20) }, () => exampleOf(items, full)) : [];
  }
  if (shape.type !== "object") return exampleText(shape);
  const wanted = [...shape.properties].filter(
    ([name, { readOnly }]) => !readOnly && (full || shape.required.has(name)),
  );
  return Object.fromEntries(wanted.map(([name, property]) => [name, exampleOf(property, full)]));
}
