import type { Member, Site, TypeRef } from "../syntax/tree.ts";
import { isResponse } from "./builders.ts";
import { bodyOf, cast } from "./casts.ts";
import { keysIn } from "./entries.ts";
import type { Arguments, Machine } from "./machine.ts";
import { elementOf, put, spread } from "./members.ts";
import { apply } from "./methods.ts";
import { Scope } from "./scope.ts";
import { type Bag, bag, each, either, list, type Names, NOTHING, optionsOf, unknown, type Value } from "./values.ts";

/** A call of a library's function. */
export interface Use extends Arguments {
  machine: Machine;
  call: Site;
  scope: Names;
  first: Value;
}

export function mapOf({ machine, values, keywords, first }: Use): Bag {
  const made = bag();
  for (let at = 0; at + 1 < values.length; at += 2)
    for (const key of keysIn(values[at])) put(machine, made, key, values[at + 1] as Value);
  if (made.slots.size === 0) for (const source of values.length > 0 ? values : [first]) spread(machine, made, source);
  spread(machine, made, keywords ?? NOTHING);
  return made;
}

/** What a stream, a buffer or a string holds of a response. */
function contentOf(machine: Machine, value: Value): Value {
  return each(value, (option) => {
    if (isResponse(option)) {
      option.request.shows ??= "envelope";
      return bodyOf(machine, option.request);
    }
    const held =
      option.is === "text" ? option.parts.flatMap((part) => (part.is === "piece" ? [] : optionsOf(part))) : [];
    return held.find(({ is }) => is === "answer") ?? option;
  });
}

export function decode({ machine, values, first, types }: Use): Value {
  const content = contentOf(machine, first);
  const type = values.slice(1).find((value) => value.is === "type") ?? types?.[0];
  return type ? cast(machine, content, type) : content;
}

/** A zod schema is a type whose members are its keys. */
export function schemaOf({ machine, first, call, scope: outer }: Use): Value {
  if (first.is !== "bag") return NOTHING;
  const scope = new Scope(outer, machine.journal);
  const members = [...first.slots.values()].flatMap(({ sites: [name], value }, index): Member[] => {
    const type: TypeRef = { name: `T${index}`, args: [] };
    scope.declare(type.name, value);
    return name ? [{ name, wire: name, type }] : [];
  });
  const declaration = {
    name: "",
    file: call.file,
    start: call.start,
    end: call.end,
    body: () => ({ members, methods: [], bases: [] }),
  };
  return { is: "type", name: "", args: [], scope, declaration };
}

/** Python's `map(f, items)` and `filter(f, items)`, or an operator of RxJS, which stands for its function. */
export function mapped({ machine, first, values: [, items], call }: Use): Value | undefined {
  if (!items) return first.is === "closure" && call.text !== "filter" ? first : undefined;
  const result = apply(machine, first, [elementOf(machine, items)], call);
  return call.text === "filter" ? items : list([result]);
}

export function promised({ machine, first, call }: Use): Value {
  const results: Value[] = [];
  const resolve: Value = {
    is: "native",
    call(values) {
      results.push(...values);
      return NOTHING;
    },
  };
  apply(machine, first, [resolve], call);
  return either(results);
}

export function queried({ machine, values, call }: Use): Value {
  const given = values.flatMap((value) =>
    value.is === "bag" ? [...value.slots].flatMap(([key, slot]) => (/Fn$/.test(key) ? [slot.value] : [])) : [],
  );
  const fetcher = given[0] ?? values.find(({ is }) => is === "closure") ?? NOTHING;
  const data = apply(machine, fetcher, [call.text === "useSWR" ? (values[0] ?? NOTHING) : unknown()], call);
  const slots = { data, mutate: fetcher, mutateAsync: fetcher };
  return bag({ slots: new Map(Object.entries(slots).map(([key, value]) => [key, { sites: [], value }])) });
}
