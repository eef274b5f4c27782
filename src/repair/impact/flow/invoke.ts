import type { Parameter, Routine, Site } from "../syntax/tree.ts";
import { annotatedRequest } from "./annotated.ts";
import { isResponse } from "./builders.ts";
import { cast, instanceOf, useField } from "./casts.ts";
import type { Arguments, Frame, Machine } from "./machine.ts";
import { put, read, spread, write } from "./members.ts";
import { bind } from "./patterns.ts";
import { Scope } from "./scope.ts";
import { constructorOf, fieldNamed, fieldsOf, isJava, lineageOf, methodOf, resolveType } from "./types.ts";
import {
  type Bag,
  bag,
  type Closure,
  either,
  list,
  type Names,
  NOTHING,
  optionsOf,
  type Type,
  unknown,
  type Value,
} from "./values.ts";

const DEEPEST = 12;

/** In a Java method, a bare name may be a field or another method. */
function withMembers(machine: Machine, outer: Names, self: Value, owner: Type): Names {
  const type = self.is === "bag" ? (self.type ?? owner) : owner;
  const fieldOf = (name: string) => (self.is === "bag" ? fieldNamed(machine, type, name) : undefined);
  return {
    file: outer.file,
    find(name) {
      if (name.endsWith("()")) return methodOf(machine, type, name.slice(0, -2), self);
      const field = fieldOf(name);
      return field?.wire
        ? read(machine, self, field.name)
        : (outer.find(name) ?? (field && read(machine, self, field.name)));
    },
    update(name, value) {
      const field = fieldOf(name);
      if (field) write(machine, self, field.name, value);
      return Boolean(field);
    },
  };
}

function chooseOverload(machine: Machine, { routine, overloads = [] }: Closure, { values }: Arguments): Routine {
  if (overloads.length < 2) return routine;
  const idle = overloads.filter((each) => !machine.frames.some((frame) => frame.routine === each));
  return idle.find((each) => each.signature().parameters.length === values.length) ?? idle.at(-1) ?? routine;
}

function bindParameters(
  machine: Machine,
  parameters: Parameter[],
  args: Arguments,
  scope: Scope,
  self: Value | undefined,
): void {
  const keywords = optionsOf(args.keywords ?? NOTHING);
  const named = keywords.find((option) => option.is === "bag");
  const sources = [...keywords, ...(named?.rest ?? [])];
  // Where the code is entered, or unknown arguments are spread, a parameter may be anything.
  const isOpen = sources.some(({ is }) => is === "outside");
  const taken = new Set<string>();
  for (const [position, { target, type: ref, fallback, gathers, isField }] of parameters.entries()) {
    const site = target.is === "name" ? target.site : undefined;
    const name = site?.text ?? "";
    let value = args.values[position] ?? named?.slots.get(name)?.value;
    if (gathers === "list") value = list(isOpen ? [unknown(name)] : args.values.slice(position));
    if (gathers === "keywords") {
      value = bag();
      spread(machine, value, args.keywords ?? NOTHING, taken);
    }
    const answer = sources.find(({ is }) => is === "answer");
    if (!value && answer && site) value = read(machine, answer, site);
    taken.add(name);
    const type = ref && resolveType(machine, ref, scope);
    if (!value || value.is === "nothing") {
      const preset = fallback ? machine.evaluate(fallback, scope) : NOTHING;
      const isAnything = isOpen && (preset.is === "nothing" || preset.is === "bag");
      value = !isAnything ? preset : type ? instanceOf(machine, type, name) : unknown(name);
    }
    if (type) value = cast(machine, value, type);
    bind(machine, target, value, scope, true);
    if (isField && site && self) write(machine, self, site, value);
  }
}

/** Follows a call into a function of the repository. */
export function invoke(machine: Machine, closure: Closure, args: Arguments, call?: Site): Value {
  const routine = chooseOverload(machine, closure, args);
  const { self, owner } = closure;
  if (machine.frames.length >= DEEPEST || machine.frames.some((frame) => frame.routine === routine)) return NOTHING;
  const { parameters, body, returns, receiver, typeParameters = [] } = routine.signature();
  const outer =
    self && owner && isJava(routine.file) ? withMembers(machine, closure.scope, self, owner) : closure.scope;
  const scope = new Scope(outer, machine.journal);
  if (self) scope.declare(receiver ?? "this", self);
  if (self && owner) scope.declare("super", () => ({ is: "super", base: lineageOf(machine, owner)[1], self }));
  for (const [position, name] of typeParameters.entries())
    scope.declare(name, args.types?.[position] ?? { is: "type", name: "", args: [], scope });
  const frame: Frame = { routine, call, results: [], hasReturned: false };
  const { failing } = machine;
  machine.frames.push(frame);
  bindParameters(machine, parameters, args, scope, self);
  if (body) machine.evaluate(body, scope);
  else frame.results.push(annotatedRequest(machine, routine, owner, scope) ?? unknown(routine.name));
  machine.frames.pop();
  machine.failing = failing;
  const result = either(frame.results);
  return returns ? cast(machine, result, resolveType(machine, returns, scope)) : result;
}

/** A dataclass, a model or a record takes its fields as arguments. */
function takeFields(machine: Machine, instance: Bag, type: Type, { values, keywords }: Arguments): void {
  const fields = fieldsOf(machine, type).filter(({ wire }) => wire);
  for (const [position, value] of values.entries()) {
    const field = fields[position];
    if (field) put(machine, instance, field.name, value);
  }
  for (const given of optionsOf(keywords ?? NOTHING)) {
    if (given.is !== "bag") continue;
    for (const [name, { sites, value }] of given.slots) {
      const field = fields.find((each) => each.name.text === name || each.wire?.text === name);
      for (const site of sites) if (field) useField(machine, site, field);
      if (field) put(machine, instance, field.name, value);
    }
    for (const part of given.rest) spread(machine, instance, cast(machine, part, type));
  }
}

export function construct(machine: Machine, type: Type, args: Arguments, call?: Site, instance = bag({ type })): Value {
  const initializer = constructorOf(machine, type, instance);
  if (initializer) machine.invoke(initializer, args, call);
  else takeFields(machine, instance, type, args);
  // A class that keeps a response's body reads it in its getters, which nothing in the repository may call.
  if (args.values.flatMap(optionsOf).some((value) => value.is === "answer" || isResponse(value)))
    for (const { name, isGetter } of type.declaration?.body().methods ?? []) {
      const getter = isGetter && methodOf(machine, type, name, instance);
      if (getter) machine.invoke(getter, { values: [] });
    }
  return instance;
}
