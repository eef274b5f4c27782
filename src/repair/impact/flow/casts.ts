import { languageOf } from "../../source/languages.ts";
import type { Site } from "../syntax/tree.ts";
import { BODY, ENVELOPE, isLibrary, OF_EITHER } from "./clients.ts";
import { type Machine, noteRead, tie } from "./machine.ts";
import { constructorOf, type Field, fieldsOf, isMap, leavesOf, typeOfField } from "./types.ts";
import {
  type Answer,
  type Bag,
  bag,
  EACH,
  each,
  either,
  list,
  optionsOf,
  type Request,
  type Type,
  unknown,
  type Value,
} from "./values.ts";

const DEEPEST = 6;
const MOST_FORMS = 8;
const instances = new WeakMap<Type, Bag>();

export const elementOfAnswer = (answer: Answer): Answer => ({ ...answer, path: [...answer.path, EACH] });

/** A use of a field has to follow a rename only where the field's own name is the one on the wire. */
export function useField(machine: Machine, site: Site, { name, wire }: Field): void {
  if (!wire) return;
  if (wire.written !== "implied" && (wire === name || site.text !== name.text)) tie(machine, site, wire);
  else if (machine.isWanted(wire.text)) machine.facts.follows.push([site, wire]);
}

/** The first few things that a type may be. Each costs a step, since unions multiply. */
function formsOf(machine: Machine, type: Type): Type[] {
  const forms = machine.steps < 0 ? [] : leavesOf(machine, type).slice(0, MOST_FORMS);
  machine.steps -= forms.length;
  return forms;
}

/** Some value of a type, about which nothing more is known. */
export function instanceOf(machine: Machine, type: Type, name = "", depth = 0): Value {
  return either(
    formsOf(machine, type).map((leaf) => {
      if (leaf.name === "[]")
        return list(
          leaf.args[0] && depth < 2 && machine.steps-- > 0 ? [instanceOf(machine, leaf.args[0], name, depth + 1)] : [],
        );
      if (isMap(leaf)) return bag({ rest: [unknown(name)] });
      if (!leaf.declaration) return unknown(`${name} ${leaf.name}`, leaf.origin);
      const known = instances.get(leaf);
      if (known) return known;
      const instance = bag({ type: leaf });
      const initializer = constructorOf(machine, leaf, instance);
      if (initializer) {
        instances.set(leaf, instance);
        machine.invoke(initializer, { values: [], keywords: unknown() });
      }
      return instance;
    }),
  );
}

export function bodyOf(machine: Machine, request: Request): Value {
  const answer: Answer = { is: "answer", request, path: [] };
  return request.bodyType ? cast(machine, answer, request.bodyType) : answer;
}

/** Decodes an answer into a variable that was passed for it. */
export function fill(machine: Machine, target: Value, answer: Answer): void {
  for (const option of optionsOf(target)) {
    if (option.is === "list") for (const item of option.items) fill(machine, item, elementOfAnswer(answer));
    if (option.is !== "bag") continue;
    option.rest.push(answer);
    if (option.type) noteRead(machine, answer.request, { part: "body", path: answer.path, type: option.type });
  }
}

function castBag(machine: Machine, value: Bag, type: Type, depth: number): Bag {
  if (value.type?.declaration === type.declaration) return value;
  const isStructural = languageOf(type.scope.file) === "javascript";
  if (value.type && !isStructural) return value;
  const others = [value, ...value.rest].flatMap((part) =>
    part.is === "bag" && part.type ? fieldsOf(machine, part.type) : [],
  );
  for (const field of fieldsOf(machine, type)) {
    const twin = others.find(({ name }) => name.text === field.name.text);
    if (twin) useField(machine, twin.name, field);
    const slot = value.slots.get(field.name.text) ?? value.slots.get(field.wire?.text ?? "");
    if (!slot) continue;
    for (const site of slot.sites) useField(machine, site, field);
    const fieldType = typeOfField(machine, field);
    if (fieldType) slot.value = cast(machine, slot.value, fieldType, depth + 1);
  }
  for (const part of value.rest)
    if (part.is === "answer") noteRead(machine, part.request, { part: "body", path: part.path, type });
  return value.type ? value : { ...value, type };
}

const describesResponse = (machine: Machine, type: Type): boolean =>
  fieldsOf(machine, type).every(({ name }) => [BODY, ENVELOPE, OF_EITHER].some((names) => names.test(name.text)));

function castToLeaf(machine: Machine, value: Value, type: Type, depth: number): Value {
  const item = type.name === "[]" ? type.args[0] : undefined;
  if (value.is === "list") return item ? list(value.items.map((each) => cast(machine, each, item, depth + 1))) : value;
  if (value.is === "bag") return type.declaration ? castBag(machine, value, type, depth) : value;
  if (value.is === "answer") {
    if (item && leavesOf(machine, item).some(({ declaration }) => declaration))
      return list([cast(machine, elementOfAnswer(value), item, depth + 1)]);
    return type.declaration && fieldsOf(machine, type).length > 0
      ? castBag(machine, bag({ rest: [value] }), type, depth)
      : value;
  }
  if (value.is !== "outside") return value;
  if (value.request?.made) {
    const isBody = item || (type.declaration && !describesResponse(machine, type));
    return isBody ? castToLeaf(machine, { is: "answer", request: value.request, path: [] }, type, depth) : value;
  }
  if (isLibrary(value) || value.request?.url || value.site?.text.match(/^[A-Z]+$/)) return value;
  if (!type.declaration && !item) return type.origin && !value.origin ? { ...value, origin: type.origin } : value;
  return instanceOf(machine, type, value.name);
}

/** The value as a type says that it is. Keys that the type declares are tied to their declarations. */
export function cast(machine: Machine, value: Value, type: Type, depth = 0): Value {
  if (depth > DEEPEST || value.is === "text" || value.is === "nothing") return value;
  if (depth > 0 && machine.steps-- < 0) return value;
  return each(value, (option) => {
    const request = option.is === "outside" && option.request?.made ? option.request : undefined;
    let wrapper = type;
    while (request && !wrapper.declaration && wrapper.name !== "[]" && wrapper.args[0]) {
      if (/Response|Call$/.test(wrapper.name)) {
        request.bodyType ??= wrapper.args[0];
        bodyOf(machine, request);
        return option;
      }
      wrapper = wrapper.args[0];
    }
    const results = formsOf(machine, type).map((leaf) => castToLeaf(machine, option, leaf, depth));
    const typed = results.filter((result) => result !== option);
    return typed.length > 0 ? either(typed) : option;
  });
}
