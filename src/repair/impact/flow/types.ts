import { languageOf } from "../../source/languages.ts";
import type { Member, TypeRef } from "../syntax/tree.ts";
import type { Machine } from "./machine.ts";
import { Scope } from "./scope.ts";
import { type Closure, type Names, optionsOf, type Type, type Value } from "./values.ts";

const LISTS =
  /^((Readonly)?Array|(Array|Linked|Immutable)?[Ll]ist|[Ss]et|tuple|Sequence|(Async)?(Iterable|Iterator|Generator)|Collection|Flux|Stream)$/;
const MAPS = /^(\w*Map|map|Record|[Dd]ict|\w*Mapping|Values)$/;
/** A generic alias may unfold without end. */
const MOST_FORMS = 32;
const leaves = new WeakMap<Type, Type[]>();

export interface Field extends Member {
  owner: Type;
}

const lastName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
export const isMap = (type: Type): boolean => !type.declaration && MAPS.test(type.name);
export const isJava = (file: string): boolean => languageOf(file) === "java";

/** Where the names in a type's body are looked up. A Java type sees its nested types and constants. */
function scopeOfBody(machine: Machine, type: Type, outer: Names, args: Type[]): Names {
  let inner: Scope | undefined;
  const open = (): Scope => {
    const scope = new Scope(outer, machine.journal);
    inner = scope;
    const { typeParameters = [], members = [] } = type.declaration?.body() ?? {};
    for (const [index, name] of typeParameters.entries())
      scope.declare(name, args[index] ?? { ...type, declaration: undefined });
    for (const { name, wire, value } of isJava(outer.file) ? members : [])
      if (value && !wire) scope.declare(name.text, () => machine.evaluate(value, scope));
    return scope;
  };
  return {
    file: outer.file,
    find: (name) => (inner ?? open()).find(name),
    update: (name, value) => outer.update(name, value),
  };
}

function declared(machine: Machine, model: Omit<Type, "is">): Type {
  const type: Type = { ...model, is: "type" };
  type.scope = scopeOfBody(machine, type, model.scope, model.args);
  return type;
}

export function lookUpType(name: string, scope: Names): Value | undefined {
  const [first = "", ...path] = name.split(".");
  return path.reduce((found, step) => {
    if (found?.is === "namespace") return found.find(step);
    return found?.is === "type" ? found.scope.find(step) : found;
  }, scope.find(first));
}

export function resolveType(machine: Machine, ref: TypeRef, scope: Names): Type {
  const args = ref.args.map((arg) => resolveType(machine, arg, scope));
  if (ref.inline) return declared(machine, { name: ref.name, args, scope, declaration: ref.inline });
  const found = /^\w/.test(ref.name) ? lookUpType(ref.name, scope) : undefined;
  const known = found && optionsOf(found).find((option) => option.is === "type");
  if (known) return args.length > 0 ? declared(machine, { ...known, args }) : known;
  const name = lastName(ref.name);
  const origin = found?.is === "outside" ? found.origin : undefined;
  return { is: "type", name: LISTS.test(name) ? "[]" : name, args, scope, origin };
}

/** What a type may be, through aliases, unions, and wrappers such as `Promise` and `Optional`. */
export function leavesOf(machine: Machine, type: Type): Type[] {
  const known = leaves.get(type);
  if (known) return known;
  const found: Type[] = [];
  const open = new Set([type]);
  for (const each of open) {
    const alias = each.declaration?.body().alias;
    const isLeaf = !alias && (each.declaration || each.name === "[]" || isMap(each) || each.args.length === 0);
    if (isLeaf) found.push(each);
    else if (open.size < MOST_FORMS) {
      const inner = alias
        ? [resolveType(machine, alias, each.scope)]
        : each.args.slice(0, each.name === "|" ? MOST_FORMS : 1);
      for (const next of inner) open.add(next);
    }
  }
  leaves.set(type, found);
  return found;
}

const lineages = new WeakMap<Type, Type[]>();

/** A type and those that it extends, nearest first. */
export function lineageOf(machine: Machine, type: Type): Type[] {
  let lineage = lineages.get(type);
  if (!lineage) {
    lineages.set(type, [type]);
    const bases = (type.declaration?.body().bases ?? []).flatMap((base) =>
      leavesOf(machine, resolveType(machine, base, type.scope)),
    );
    lineage = [...new Set([type, ...bases.flatMap((base) => lineageOf(machine, base))])];
    lineages.set(type, lineage);
  }
  return lineage;
}

const fields = new WeakMap<Type, Field[]>();

export function fieldsOf(machine: Machine, type: Type): Field[] {
  const found =
    fields.get(type) ??
    lineageOf(machine, type).flatMap((owner) =>
      (owner.declaration?.body().members ?? []).map((member) => ({ ...member, owner })),
    );
  fields.set(type, found);
  return found;
}

export const fieldNamed = (machine: Machine, type: Type, name: string): Field | undefined =>
  fieldsOf(machine, type).find((field) => field.name.text === name);

export const typeOfField = (machine: Machine, { type, owner }: Field): Type | undefined =>
  type && resolveType(machine, type, owner.scope);

export function methodOf(machine: Machine, type: Type, name: string, self: Value): Closure | undefined {
  for (const owner of lineageOf(machine, type)) {
    if (!owner.declaration) continue;
    const overloads = owner.declaration.body().methods.filter((method) => method.name === name);
    if (overloads[0]) return { is: "closure", routine: overloads[0], overloads, scope: owner.scope, self, owner };
    const apart = languageOf(owner.scope.file) === "go" ? owner.scope.find(`${owner.name}.${name}`) : undefined;
    if (apart?.is === "closure") return { ...apart, self, owner };
  }
  return undefined;
}

export const constructorOf = (machine: Machine, type: Type, self: Value): Closure | undefined =>
  methodOf(machine, type, languageOf(type.scope.file) === "python" ? "__init__" : "constructor", self);
