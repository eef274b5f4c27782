import { canonicalNumber, ExactNumber, isObject, type Json } from "../model/json.ts";

export const INT64_LIMIT = 2 ** 63;

/**
 * The nearest double that is on the same side of the int64 limits as the number itself, so that plain comparisons
 * are exact at those edges. A contract's numbers and an answer's both go through here.
 */
export function toDouble({ text }: ExactNumber): number {
  const nearest = Number(text.replace(/\.inf$/i, "Infinity"));
  if (Math.abs(nearest) === INT64_LIMIT && /^-?\d+$/.test(text)) {
    if (nearest > 0 && BigInt(text) < 2n ** 63n) return INT64_LIMIT - 1024;
    if (BigInt(text) < -(2n ** 63n)) return -INT64_LIMIT - 2048;
  }
  // Adding zero turns -0, which JSON does not keep, into 0.
  return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, nearest)) + 0;
}

function holdsExactNumber(value: object): boolean {
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === "object" && item !== null && holdsExactNumber(item)) return true;
    return false;
  }
  if (value instanceof ExactNumber) return true;
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    if (typeof member === "object" && member !== null && holdsExactNumber(member)) return true;
  }
  return false;
}

const exactLists = new WeakMap<Json[], Json[]>();

function copyWithDoubles(value: Json): Json {
  if (value instanceof ExactNumber) return toDouble(value);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, copyWithDoubles(v)]));
  if (!Array.isArray(value)) return value;
  const copy = value.map(copyWithDoubles);
  exactLists.set(copy, value);
  return copy;
}

/** The value itself, unless it holds a number that a validator would take for an object. */
export const withDoubles = (value: Json): Json =>
  typeof value === "object" && value !== null && holdsExactNumber(value) ? copyWithDoubles(value) : value;

/** A list from `withDoubles` as it was before, with every digit. */
export const withAllDigits = (list: Json[]): Json[] => exactLists.get(list) ?? list;

function decimal(value: number): [digits: bigint, exponent: number] {
  const [digits = "0", exponent = "0"] = canonicalNumber(value).split("e");
  return [BigInt(digits), Number(exponent)];
}

/** In decimal, as the numbers were written: 19.99 is a multiple of 0.01, though their doubles are not. */
export function isMultipleOf(value: number, step: number): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return value % step === 0;
  const [valueDigits, valueExponent] = decimal(value);
  const [stepDigits, stepExponent] = decimal(step);
  const scale = 10n ** BigInt(Math.abs(valueExponent - stepExponent));
  return (
    (valueExponent > stepExponent ? (valueDigits * scale) % stepDigits : valueDigits % (stepDigits * scale)) === 0n
  );
}
