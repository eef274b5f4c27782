import { _, Ajv2020, type ErrorObject, str, type ValidateFunction } from "ajv/dist/2020.js";
import { CutoverError, messageOf } from "../../model/errors.ts";
import { canonicalNumber, isNumber, isObject, type Json } from "../../model/json.ts";
import { mistakeAt, type NoteUnchecked } from "../node.ts";
import { isMultipleOf, withAllDigits } from "../numbers.ts";
import type { Converted, Link } from "./converted.ts";
import { FORMATS } from "./formats.ts";
import { compilePattern } from "./patterns.ts";

/** Equal for equal values, whatever the order of their keys. */
function fingerprint(value: Json): string {
  if (isNumber(value)) return canonicalNumber(value);
  if (Array.isArray(value)) return `[${value.map(fingerprint)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${fingerprint(value[key] as Json)}`)}}`;
}

const hasNoRepeats = (list: Json[]): boolean =>
  new Set(list.every((item) => typeof item === "string") ? list : withAllDigits(list).map(fingerprint)).size ===
  list.length;

/** Compiles converted schemas with Ajv, each link only when a value first reaches it. */
export class Validators {
  readonly #note: NoteUnchecked;
  readonly #compiled = new Map<Converted, ValidateFunction>();
  /** Stops at the first error. */
  #quick: Ajv2020 | undefined;
  /** Finds all errors, and is needed only once something is invalid. */
  #thorough: Ajv2020 | undefined;

  constructor(note: NoteUnchecked) {
    this.#note = note;
  }

  accepts(schema: Converted, value: unknown): boolean {
    return this.#compile(schema)(value);
  }

  /** A failed link is one error, which holds the link and the value. */
  errorsOf(schema: Converted, value: unknown): ErrorObject[] {
    this.#thorough ??= this.#createAjv(true);
    const validate = this.#thorough.compile(schema);
    return validate(value) ? [] : (validate.errors ?? []);
  }

  /** Replaces its `test` with the compiled schema on the first call. */
  lazily(link: Link): { test(value: unknown): boolean } {
    const holder = {
      test: (value: unknown): boolean => {
        holder.test = this.compileLink(link);
        return holder.test(value);
      },
    };
    return holder;
  }

  compileLink(link: Link): (value: unknown) => boolean {
    try {
      return this.#compile(link());
    } catch (error) {
      if (error instanceof CutoverError || error instanceof RangeError) throw error;
      throw mistakeAt(link.target, `cannot be compiled: ${messageOf(error)}`, "Correct this schema.");
    }
  }

  #compile(schema: Converted): ValidateFunction {
    this.#quick ??= this.#createAjv(false);
    const validate = this.#compiled.get(schema) ?? this.#quick.compile(schema);
    this.#compiled.set(schema, validate);
    return validate;
  }

  #createAjv(thorough: boolean): Ajv2020 {
    const ajv = new Ajv2020({
      allErrors: thorough,
      verbose: thorough,
      messages: thorough,
      ownProperties: true,
      strict: false,
      meta: false,
      validateSchema: false,
      addUsedSchema: false,
      logger: false,
      formats: FORMATS,
      code: { regExp: Object.assign((source: string) => compilePattern(source), { code: "compilePattern" }) },
    });
    ajv.addKeyword({
      keyword: "link",
      code: (cxt) => cxt.pass(_`${cxt.gen.scopeValue("obj", { ref: this.lazily(cxt.schema) })}.test(${cxt.data})`),
    });
    ajv.removeKeyword("multipleOf").addKeyword({
      keyword: "multipleOf",
      type: "number",
      schemaType: "number",
      errors: false,
      error: { message: ({ schemaCode }) => str`must be a multiple of ${schemaCode}` },
      validate: (step: number, value: number) => {
        if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return isMultipleOf(value, step);
        this.#note("multipleOf was not checked for numbers beyond 2^53.");
        return true;
      },
    });
    // Ajv's own takes quadratic time, and would see two long ids that round alike as one.
    ajv.removeKeyword("uniqueItems").addKeyword({
      keyword: "uniqueItems",
      type: "array",
      schemaType: "boolean",
      errors: false,
      error: { message: "must not have duplicate items" },
      validate: (wanted: boolean, list: Json[]) => !wanted || hasNoRepeats(list),
    });
    return ajv;
  }
}
