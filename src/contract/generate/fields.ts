import { childAt } from "../../compare/tree.ts";
import { isObject, type Json, type JsonObject } from "../../model/json.ts";
import type { Path } from "../../model/place.ts";
import { exampleOf } from "./example.ts";
import { type Shape, shapeOfValue } from "./shape.ts";

/** One place in a request's values that can be varied. */
export interface Field {
  path: Path;
  shape: Shape;
  required: boolean;
}

export const valueAt = (values: Json | undefined, path: Path): Json | undefined => path.reduce(childAt, values);

/** Every field under a shape, and those that only `value` has. Of a list, the first member stands for all. */
export function fieldsOf(shape: Shape, value: Json | undefined, path: Path = []): Field[] {
  const undeclared = Object.entries(isObject(value) ? value : {})
    .filter(([name]) => !shape.properties.has(name))
    .map(([name, member]): [string, Shape] => [name, shapeOfValue(member)]);
  const inner: [string | number, Shape][] = shape.items ? [[0, shape.items]] : [...shape.properties, ...undeclared];
  return inner.flatMap(([key, member]) => {
    const field = { path: [...path, key], shape: member, required: typeof key === "number" || shape.required.has(key) };
    return [
      ...(path.length > 0 || key === "body" ? [field] : []),
      ...fieldsOf(member, childAt(value, key), field.path),
    ];
  });
}

/** A copy with one place set, or with undefined removed. A container that is missing on the way is made valid. */
export function withValue(values: JsonObject, shape: Shape, path: Path, value: Json | undefined): JsonObject {
  const set = (holder: Json | undefined, described: Shape | undefined, [key, ...rest]: Path): Json | undefined => {
    if (key === undefined) return value;
    if (holder === undefined && value === undefined) return undefined;
    const present = holder ?? (described && exampleOf(described));
    const inner = typeof key === "number" ? described?.items : described?.properties.get(key);
    const member = set(childAt(present, key), inner, rest);
    if (typeof key === "number")
      return (Array.isArray(present) ? present : []).toSpliced(key, 1, ...(member === undefined ? [] : [member]));
    const entries = new Map(Object.entries(isObject(present) ? present : {}));
    if (member === undefined) entries.delete(key);
    else entries.set(key, member);
    return Object.fromEntries(entries);
  };
  return set(values, shape, path) as JsonObject;
}
