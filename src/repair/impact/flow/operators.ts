import type { Expr } from "../syntax/tree.ts";
import type { Machine } from "./machine.ts";
import { read, spread } from "./members.ts";
import { compare } from "./methods.ts";
import type { Scope } from "./scope.ts";
import { constantOf, join, looksLikeUrl, printf } from "./text.ts";
import { bag, either, list, NOTHING, optionsOf, STATUS, siteOf, type Value } from "./values.ts";

const EQUALS = /^(===?|in)$/;
const DIFFERS = /^(!==?|not in)$/;

const has = (value: Value, kind: Value["is"]): boolean => optionsOf(value).some(({ is }) => is === kind);

function takeForStatus(value: Value): void {
  for (const option of optionsOf(value))
    if (option.is === "answer" && option.unless && option.path.length === 1) option.request.shows = "envelope";
}

export function operate(machine: Machine, operator: string, left: Value, right: Value): Value {
  if (/^(\?\?|\|\||or)$/.test(operator)) {
    // A base URL's default says more than the setting that may replace it.
    if (left.is === "outside" && right.is === "text" && looksLikeUrl(right)) return right;
    return left.is === "text" ? left : either([left, right]);
  }
  if (/^(&&|and)$/.test(operator)) return right;
  if (operator === "+") {
    if (left.is === "list" && right.is === "list") return list([...left.items, ...right.items].slice(0, 50));
    return [left, right].some((side) => has(side, "text") || has(side, "outside")) ? join([left, right]) : NOTHING;
  }
  if (operator === "%" && left.is === "text") return printf(left, right.is === "list" ? right.items : [right]);
  if (operator === "|" && (has(left, "bag") || has(right, "bag"))) {
    const merged = bag();
    for (const side of [left, right]) spread(machine, merged, side);
    return merged;
  }
  if (right === STATUS || (right.is === "list" && right.items[0] === STATUS)) takeForStatus(left);
  else if (left === STATUS) takeForStatus(right);
  if (EQUALS.test(operator) || DIFFERS.test(operator)) {
    const key = operator.endsWith("in") ? siteOf(left) : undefined;
    if (key) read(machine, right, key);
    else {
      compare(machine, left, right);
      compare(machine, right, left);
    }
  }
  return NOTHING;
}

/** Known only where two known strings are compared, as a wrapper does with its method. */
export function truthOf(machine: Machine, test: Expr, scope: Scope): boolean | undefined {
  if (test.is !== "operator") {
    machine.evaluate(test, scope);
    return undefined;
  }
  const [left, right] = [machine.evaluate(test.left, scope), machine.evaluate(test.right, scope)];
  operate(machine, test.operator, left, right);
  const [subject, ...others] = [left, ...(right.is === "list" ? right.items : [right])].map((side) =>
    constantOf(side)?.toUpperCase(),
  );
  if (!/^(GET|POST|PUT|PATCH|DELETE|HEAD)$/.test(subject ?? "") || others.length === 0 || others.includes(undefined))
    return undefined;
  const isEqual = others.includes(subject);
  return EQUALS.test(test.operator) ? isEqual : DIFFERS.test(test.operator) ? !isEqual : undefined;
}
