import type { Exchange } from "../model/evidence.ts";
import { isNumber } from "../model/json.ts";
import { type Path, parsePlace, placeMatches } from "../model/place.ts";
import { type ComparisonRule, statusMatches } from "../model/rules.ts";
import type { Difference } from "./diff.ts";
import { Route } from "./mapping/mapping.ts";
import { isNumeric } from "./noise/ids.ts";
import { isMember } from "./noise/variation.ts";

const names = (place: string | undefined, path: Path, orAbove = false): boolean =>
  place !== undefined && placeMatches(parsePlace(place), path, orAbove);

/** Whether `GET /orders/{id}` is the operation of this exchange. */
export function isOperationOf(operation: string, { request, operation: name }: Exchange): boolean {
  if (operation === name) return true;
  const route = new Route(operation);
  return route.method === request.method && route.match(request.path) !== undefined;
}

function absorbs(rule: ComparisonRule, difference: Difference): boolean {
  const { kind, path, left, right } = difference;
  if (names(rule.ignore, path, true)) return true;
  if (kind === "order") return names(rule.unordered, path);
  if (kind !== "changed")
    return (left ?? right ?? null) === null && !isMember(difference) && names(rule.nullAsAbsent, path);
  if (!names(rule.tolerance, path)) return false;
  // XML, CSV and headers hold their numbers as text.
  const [mine, theirs] = [left, right].map((value) =>
    isNumber(value) || isNumeric(String(value)) ? Number(String(value)) : Number.NaN,
  ) as [number, number];
  const roundingError = Number.EPSILON * Math.max(Math.abs(mine), Math.abs(theirs));
  return roundingError < (rule.within ?? 0) && Math.abs(mine - theirs) <= (rule.within ?? 0) + roundingError;
}

/** The fixture's comparison rules that apply to one exchange. A rule is known by its index in the fixture. */
export class WrittenRules {
  readonly #rules: [index: number, rule: ComparisonRule][];

  constructor(rules: readonly ComparisonRule[], exchange: Exchange) {
    this.#rules = [...rules.entries()].filter(([, { operation }]) => !operation || isOperationOf(operation, exchange));
  }

  #find(test: (rule: ComparisonRule) => unknown): number | undefined {
    return this.#rules.find(([, rule]) => test(rule))?.[0];
  }

  absorbing(difference: Difference): number | undefined {
    return this.#find((rule) => absorbs(rule, difference));
  }

  declaringNoise({ path }: Difference): number | undefined {
    return this.#find(({ varies }) => names(varies, path));
  }

  equating(outcomes: string[]): number | undefined {
    return this.#find(({ equivalentStatuses = [] }) =>
      outcomes.every((outcome) => equivalentStatuses.some((pattern) => statusMatches(pattern, outcome))),
    );
  }

  keyOf(list: Path): string | undefined {
    return this.#rules.find(([, { unordered, key }]) => key && names(unordered, list))?.[1].key;
  }
}
