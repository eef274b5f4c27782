import type { ErrorObject } from "ajv";
import type { Violation } from "../../model/contract.ts";
import type { Path } from "../../model/place.ts";
import type { Converted, Link } from "./converted.ts";
import { describe, mustBe } from "./messages.ts";
import type { Validators } from "./validators.ts";

/** Keywords that try several things, and whose failed tries are no faults in themselves. */
const SUMMARIES = new Set(["oneOf", "anyOf", "contains", "propertyNames"]);

function withoutTries(errors: ErrorObject[]): ErrorObject[] {
  const summaries = errors.filter(({ keyword }) => SUMMARIES.has(keyword));
  const prefixes = [...new Set(summaries.map(({ schemaPath }) => `${schemaPath}/`))];
  return errors.filter(
    ({ keyword, schemaPath }) => keyword !== "if" && !prefixes.some((p) => schemaPath.startsWith(p)),
  );
}

/** A JSON Pointer does not say whether `0` is an index or a key; the value does. */
function pathIn(root: unknown, pointer: string): Path {
  let value = root;
  const tokens = pointer.split("/").slice(1);
  return tokens.map((token) => {
    const key = Array.isArray(value) ? Number(token) : token.replaceAll("~1", "/").replaceAll("~0", "~");
    value = (value as Record<string | number, unknown>)[key];
    return key;
  });
}

const isWrongType = ({ keyword, path }: Violation) => keyword === "type" && path.length === 0;
const isWrongTag = ({ keyword, path }: Violation) => (keyword === "const" || keyword === "enum") && path.length <= 1;

/** The faults of the one alternative that the value seems meant to be, if there is such a one. */
function closest(alternatives: Violation[][]): Violation[] | undefined {
  const ofItsType = alternatives.filter((faults) => !faults.some(isWrongType));
  if (ofItsType.length === 0) {
    const faults = alternatives.flat().filter(isWrongType);
    const types = faults.flatMap(({ message }) => message.replace("must be ", "").split(" or "));
    return faults[0] && [{ ...faults[0], message: mustBe(types) }];
  }
  const withItsTag = ofItsType.filter((faults) => !faults.some(isWrongTag));
  const [best, second] = (withItsTag.length > 0 ? withItsTag : ofItsType).sort((a, b) => a.length - b.length);
  return best?.length === second?.length ? undefined : best;
}

function distinct(violations: Violation[]): Violation[] {
  if (violations.length < 2) return violations;
  return [...new Map(violations.map((each) => [JSON.stringify([each.path, each.message]), each])).values()];
}

/** Says why a value is invalid, with paths that start at the value. */
export function explain(root: Converted, rootValue: unknown, validators: Validators): Violation[] {
  // The alternatives of a recursive union all lead to the same parts, which would take exponential time.
  const known = new Map<Converted, Map<unknown, Violation[]>>();

  function faultsOf(schema: Converted, value: unknown): Violation[] {
    const byValue = known.get(schema) ?? new Map<unknown, Violation[]>();
    known.set(schema, byValue);
    const faults =
      byValue.get(value) ??
      withoutTries(validators.errorsOf(schema, value)).flatMap((error) => {
        const path = pathIn(value, error.instancePath);
        return causesOf(error).map((cause) => ({ ...cause, path: [...path, ...cause.path] }));
      });
    byValue.set(value, faults);
    return faults;
  }

  function causesOf(error: ErrorObject): Violation[] {
    const { keyword, schema, data, params } = error;
    if (keyword === "link") return faultsOf((schema as Link)(), data);
    const fitsNone = keyword === "anyOf" || (keyword === "oneOf" && !params.passingSchemas);
    const causes = fitsNone && closest((schema as Converted[]).map((each) => distinct(faultsOf(each, data))));
    return causes || [describe(error)];
  }

  const faults = distinct(faultsOf(root, rootValue));
  // An invalid value must never come out with nothing against it.
  return faults.length > 0 ? faults : [{ rule: "schema-violation", path: [], message: "must match its schema" }];
}
