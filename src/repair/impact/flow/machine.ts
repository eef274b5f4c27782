import type { Expr, Routine, Site } from "../syntax/tree.ts";
import type { Journal, Scope } from "./scope.ts";
import type { Closure, Names, Read, Request, Type, Value } from "./values.ts";

/** A call's arguments. `keywords` is a bag of Python's named ones. */
export interface Arguments {
  values: Value[];
  keywords?: Value;
  types?: Type[];
}

/** What following the code has shown. */
export interface Facts {
  requests: Request[];
  /** Two places that have to spell a name alike, such as a key and a later read of it. */
  ties: [Site, Site][];
  /** A place that uses a field, and the tag or annotation that names the field on the wire. */
  follows: [use: Site, wire: Site][];
  /** Strings that are also keys of something unknown. */
  strays: Set<Site>;
}

export interface Frame {
  routine: Routine;
  call?: Site;
  results: Value[];
  hasReturned: boolean;
}

/** Follows values through code without running it. Its parts call one another through this. */
export interface Machine {
  readonly facts: Facts;
  readonly journal: Journal;
  readonly frames: Frame[];
  /** What one entry into the code may still evaluate. */
  steps: number;
  /** In code that handles a failure, how many requests came before it. Else 0. */
  failing: number;
  /** Only facts about such names are kept. */
  isWanted(name: string): boolean;
  /** The operation that an SDK's method of this name calls. */
  operationNamed(method: string): string | undefined;
  evaluate(expr: Expr, scope: Scope): Value;
  invoke(closure: Closure, args: Arguments, call?: Site): Value;
  imported(from: string, name: string | undefined, scope: Names): Value;
  /** Told of each function and type that is met, so that it can be entered later. */
  meet(value: Closure | Type): void;
  /** The functions of this name that are known to lead to a request. */
  methodsNamed(name: string, file: string): Closure[];
}

export function tie(machine: Machine, left: Site, right: Site): void {
  if (left !== right && machine.isWanted(left.text)) machine.facts.ties.push([left, right]);
}

export function noteRead(machine: Machine, request: Request, read: Omit<Read, "failing">): void {
  const last = read.comparedWith ?? read.path.at(-1);
  if (read.type || (typeof last === "object" && machine.isWanted(last.text)))
    request.reads.push({
      ...read,
      failing: machine.failing > 0 && !machine.facts.requests.includes(request, machine.failing),
    });
}
