import type { Assignment, Call, Expr } from "../syntax/tree.ts";
import { call, callMethod } from "./calls.ts";
import { cast, instanceOf } from "./casts.ts";
import type { Arguments, Machine } from "./machine.ts";
import { elementOf, put, read, spread } from "./members.ts";
import { operate, truthOf } from "./operators.ts";
import { bind, index } from "./patterns.ts";
import { Scope } from "./scope.ts";
import { join } from "./text.ts";
import { lookUpType, resolveType } from "./types.ts";
import { bag, type Closure, list, NOTHING, STATUS, sitesOf, textAt, unknown, type Value } from "./values.ts";

const MOST_SPREAD = 20;

function evaluateCall(machine: Machine, { callee, args, types }: Call, scope: Scope): Value {
  const receiver = callee.is === "member" ? machine.evaluate(callee.of, scope) : undefined;
  const given: Arguments = { values: [], types: types?.map((type) => resolveType(machine, type, scope)) };
  const keywords = bag();
  for (const { name, value: expr, spread: isSpread } of args) {
    const value = machine.evaluate(expr, scope);
    if (name) put(machine, keywords, name, value);
    else if (!isSpread) given.values.push(value);
    else if (value.is === "list") given.values.push(...value.items.slice(0, MOST_SPREAD));
    else spread(machine, keywords, value);
  }
  if (keywords.slots.size > 0 || keywords.rest.length > 0) given.keywords = { ...keywords, brace: undefined };
  if (receiver && callee.is === "member") return callMethod(machine, receiver, callee.site, given, scope);
  if (callee.is === "name") {
    const value = scope.find(`${callee.site.text}()`) ?? machine.evaluate(callee, scope);
    return call(machine, value, callee.site, given, scope);
  }
  const value = (callee.is === "type" && lookUpType(callee.type.name, scope)) || machine.evaluate(callee, scope);
  const site = { file: scope.file, start: 0, end: 0, text: "", role: "name", written: "bare" } as const;
  const near = args.map((arg) => ("site" in arg.value ? arg.value.site : undefined)).find(Boolean);
  const callable = value.is === "outside" && callee.is === "type" ? machine.evaluate(callee, scope) : value;
  return call(
    machine,
    callable,
    { ...site, start: near?.start ?? machine.frames.at(-1)?.routine.start ?? 0 },
    given,
    scope,
  );
}

function evaluateObject(machine: Machine, expr: Extract<Expr, { is: "object" }>, scope: Scope): Value {
  const made = bag({ brace: expr.brace });
  for (const entry of expr.entries) {
    let value = machine.evaluate(entry.value, scope);
    if (!entry.key) {
      spread(machine, made, value);
      continue;
    }
    if (value.is === "closure" && entry.value.is === "function")
      value = Object.assign(value, { self: scope.find("this") ?? made });
    const keys = sitesOf(machine.evaluate(entry.key, scope));
    for (const site of keys) {
      // `{k: found[k] for k in ("a", "b")}` writes one name for two objects.
      if (keys.length > 1 && site.role === "literal") machine.facts.strays.add(site);
      put(machine, made, site, value);
    }
  }
  return expr.type ? cast(machine, made, resolveType(machine, expr.type, scope)) : made;
}

function itemsOf(machine: Machine, item: Expr, scope: Scope): Value[] {
  if (item.is !== "element") return [machine.evaluate(item, scope)];
  const spliced = machine.evaluate(item.of, scope);
  return spliced.is === "list" && spliced.items.length < MOST_SPREAD ? spliced.items : [elementOf(machine, spliced)];
}

function assignedValue(machine: Machine, { target, value: expr, type: ref }: Assignment, scope: Scope): Value {
  const value = expr ? machine.evaluate(expr, scope) : NOTHING;
  const type = ref && resolveType(machine, ref, scope);
  const name = target.is === "name" ? target.site.text : "";
  if (!type)
    return value.is === "outside" && !value.origin && !value.holder && !value.request?.made
      ? { ...value, name: `${value.name} ${name}` }
      : value;
  return value.is === "nothing" && (!expr || type.declaration)
    ? instanceOf(machine, type, name)
    : cast(machine, value, type);
}

function evaluateBlock(machine: Machine, items: Expr[], scope: Scope): void {
  const frame = machine.frames.at(-1);
  const hoisted: [name: string, Expr | undefined][] = [];
  const hoist = (item: Expr): void => {
    if (item.is === "block" && !item.scoped) item.items.forEach(hoist);
    if (item.is !== "assign" || item.declares !== "hoisted" || item.target.is !== "name") return;
    const { text } = item.target.site;
    const name = text === "*" ? `*${hoisted.filter(([each]) => each.startsWith("*")).length}` : text;
    scope.declare(name, () => assignedValue(machine, item, scope));
    hoisted.push([name, item.value]);
  };
  const run = (item: Expr): void => {
    if (frame?.hasReturned) return;
    if (item.is === "block" && !item.scoped) item.items.forEach(run);
    else if (item.is !== "assign" || item.declares !== "hoisted") machine.evaluate(item, scope);
  };
  items.forEach(hoist);
  for (const [name, value] of hoisted) if (value?.is === "function" || value?.is === "type") scope.own(name);
  items.forEach(run);
}

function evaluateIf(machine: Machine, { test, yes, no }: Extract<Expr, { is: "if" }>, scope: Scope): Value {
  const truth = truthOf(machine, test, scope);
  if (truth !== undefined) return machine.evaluate(truth ? yes : no, scope);
  const frame = machine.frames.at(-1);
  const { failing } = machine;
  let leavesFailure = false;
  const branch = (expr: Expr) => (): Value => {
    const value = machine.evaluate(expr, scope);
    // What follows `if (response.ok) return` is its else.
    leavesFailure ||= expr === yes && no.is === "failing" && frame?.hasReturned === true;
    if (frame) frame.hasReturned = false;
    machine.failing = failing;
    return value;
  };
  const value = Scope.fork(machine.journal, [branch(yes), branch(no)]);
  if (leavesFailure) machine.failing = machine.facts.requests.length;
  return value;
}

export function evaluate(machine: Machine, expr: Expr, scope: Scope): Value {
  if (machine.steps-- < 0) return NOTHING;
  switch (expr.is) {
    case "nothing":
      return NOTHING;
    case "status":
      return STATUS;
    case "literal":
      return textAt(expr.site);
    case "join":
      return join(expr.parts.map((part) => evaluate(machine, part, scope)));
    case "name":
      return (
        scope.find(expr.site.text) ?? {
          ...unknown(expr.site.text, /^(this|self)$/.test(expr.site.text) ? undefined : expr.site.text),
          site: expr.site,
        }
      );
    case "member":
      return read(machine, evaluate(machine, expr.of, scope), expr.site);
    case "index":
      return index(
        machine,
        evaluate(machine, expr.of, scope),
        evaluate(machine, expr.key, scope),
        expr.key.is === "literal",
      );
    case "element":
      return elementOf(machine, evaluate(machine, expr.of, scope));
    case "object":
      return evaluateObject(machine, expr, scope);
    case "list":
      return list(expr.items.flatMap((item) => itemsOf(machine, item, scope)));
    case "operator":
      return operate(machine, expr.operator, evaluate(machine, expr.left, scope), evaluate(machine, expr.right, scope));
    case "cast":
      return cast(machine, evaluate(machine, expr.value, scope), resolveType(machine, expr.type, scope));
    case "function": {
      const closure: Closure = { is: "closure", routine: expr.routine, scope };
      machine.meet(closure);
      return closure;
    }
    case "type": {
      const type = resolveType(machine, expr.type, scope);
      if (expr.type.inline) machine.meet(type);
      return type;
    }
    case "import":
      return machine.imported(expr.from, expr.name, scope);
    case "call":
      return evaluateCall(machine, expr, scope);
    case "assign": {
      const value = assignedValue(machine, expr, scope);
      bind(machine, expr.target, value, scope, expr.declares !== undefined);
      return value;
    }
    case "if":
      return evaluateIf(machine, expr, scope);
    case "failing": {
      const { failing } = machine;
      machine.failing = machine.facts.requests.length;
      const value = evaluate(machine, expr.body, scope);
      machine.failing = failing;
      return value;
    }
    case "return": {
      const frame = machine.frames.at(-1);
      const value = evaluate(machine, expr.value, scope);
      frame?.results.push(value);
      if (frame) frame.hasReturned = true;
      return NOTHING;
    }
    case "block":
      evaluateBlock(machine, expr.items, expr.scoped ? new Scope(scope, machine.journal) : scope);
      return NOTHING;
  }
}
