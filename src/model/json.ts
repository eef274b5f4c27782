import { randomUUID } from "node:crypto";

let exactNumbersMet = 0;

/** A number that a double would round or respell, kept as it was written. */
export class ExactNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }

  /** Tells `stringifyJson` that the built-in, which is several times quicker, will not do. */
  toJSON(): this {
    exactNumbersMet++;
    return this;
  }
}

export type Scalar = null | boolean | number | string | ExactNumber;
export type Json = Scalar | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);

export const isNumber = (value: unknown): value is number | ExactNumber =>
  typeof value === "number" || value instanceof ExactNumber;

export const isScalar = (value: Json): value is Scalar => !isObject(value) && !Array.isArray(value);

export function typeName(value: Json): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return value instanceof ExactNumber ? "number" : typeof value;
}

/** Reads an own property only, so that keys such as `__proto__` and `constructor` are ordinary data. */
export const own = <T>(object: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined;

export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function deeperThan(value: Json, depth: number): boolean {
  if (isScalar(value)) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) return value.some((member) => deeperThan(member, depth - 1));
  for (const key in value) if (deeperThan(value[key] as Json, depth - 1)) return true;
  return false;
}

/** A copy with every scalar replaced. */
export function mapScalars(value: Json, change: (scalar: Scalar) => Json): Json {
  if (Array.isArray(value)) return value.map((member) => mapScalars(member, change));
  if (!isObject(value)) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, mapScalars(member, change)]));
}

/** The view that validators need: every number a double. */
export const withPlainNumbers = (value: Json): Json =>
  mapScalars(value, (scalar) => (scalar instanceof ExactNumber ? Number(scalar.text) : scalar));

/** One spelling for each numeric value: significant digits and a power of ten. */
export function canonicalNumber(value: number | ExactNumber): string {
  const parts = /^(-?)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i.exec(String(value));
  if (!parts) return String(value);
  const [, sign, whole = "", fraction = "", exponent = "0"] = parts;
  const digits = (whole + fraction).replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  if (end === 0) return "0";
  return `${sign}${digits.slice(0, end)}e${BigInt(exponent) + BigInt(digits.length - end - fraction.length)}`;
}

export function sameScalar(left: Json | undefined, right: Json | undefined): boolean {
  if (left === right) return true;
  if (!(left instanceof ExactNumber || right instanceof ExactNumber)) return false;
  return isNumber(left) && isNumber(right) && canonicalNumber(left) === canonicalNumber(right);
}

/** The first characters are spelt out, which lets the engine skip ahead and is three times quicker. */
const MAY_LOSE_DIGITS = /\d[\d.][\d.][\d.][\d.][\d.]{11}|\d[eE][-+\d]\d\d+(?![\w"-])/;
const MAY_LOSE_SPELLING = /\d[\d.]{15}|\d[eE][+-]?\d|\.\d*0(?!\d)|\.000000|-0(?![\d.])/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
const NUMBER_TAG = `${randomUUID()}:`;

function parseKeeping(text: string, suspect: RegExp, survives: (written: string) => boolean): Json {
  // Parsing the untouched text first gives syntax errors their true position.
  const plain: Json = JSON.parse(text);
  if (!suspect.test(text)) return plain;
  const tagged = text.replace(STRING_OR_NUMBER, (token) =>
    token[0] === '"' || survives(token) ? token : `"${NUMBER_TAG}${token}"`,
  );
  if (tagged.length === text.length) return plain;
  return mapScalars(JSON.parse(tagged), (scalar) =>
    typeof scalar === "string" && scalar.startsWith(NUMBER_TAG)
      ? new ExactNumber(scalar.slice(NUMBER_TAG.length))
      : scalar,
  );
}

const keepsSpelling = (written: string): boolean => String(Number(written)) === written;
const keepsValue = (written: string): boolean =>
  keepsSpelling(written) || canonicalNumber(Number(written)) === canonicalNumber(new ExactNumber(written));

/** Parses JSON and keeps every digit. */
export const parseJson = (text: string): Json => parseKeeping(text, MAY_LOSE_DIGITS, keepsValue);

/** Parses JSON that will be sent on, where `1.0` has to stay `1.0`. */
export const parseJsonAsWritten = (text: string): Json => parseKeeping(text, MAY_LOSE_SPELLING, keepsSpelling);

function stringifyExactly(value: Json): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof ExactNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(stringifyExactly).join(",")}]`;
  let members = "";
  for (const key of Object.keys(value)) members += `,${JSON.stringify(key)}:${stringifyExactly(value[key] as Json)}`;
  return `{${members.slice(1)}}`;
}

export function stringifyJson(value: Json): string {
  const before = exactNumbersMet;
  const text = JSON.stringify(value);
  return exactNumbersMet === before ? text : stringifyExactly(value);
}

/** A value as it stands in a URL, a header or a form. */
export const asText = (value: Json): string => (isScalar(value) ? String(value ?? "") : stringifyJson(value));
