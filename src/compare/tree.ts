import { isObject, isScalar, type Json, own, type Scalar } from "../model/json.ts";
import { ANY_DEPTH, ANY_MEMBER, type Path, type PlacePattern } from "../model/place.ts";

export interface Located<Value = Json> {
  path: Path;
  value: Value;
}

function children(value: Json): [string | number, Json][] {
  return Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
}

export function childAt(value: Json | undefined, segment: string | number): Json | undefined {
  if (typeof segment === "number") return Array.isArray(value) ? value[segment] : undefined;
  return isObject(value) ? own(value, segment) : undefined;
}

/** Everything in the tree that the pattern names. */
export function select(value: Json, pattern: PlacePattern, path: Path = []): Located[] {
  const [segment, ...rest] = pattern;
  if (segment === undefined) return [{ path, value }];
  const inChildren = (remaining: PlacePattern): Located[] =>
    children(value).flatMap(([key, child]) => select(child, remaining, [...path, key]));
  if (segment === ANY_DEPTH) return [...select(value, rest, path), ...inChildren(pattern)];
  if (segment === ANY_MEMBER) return inChildren(rest);
  const child = childAt(value, segment);
  return child === undefined ? [] : select(child, rest, [...path, segment]);
}

/** Calls `visit` on each value, a container before what it holds. Returning false skips what it holds. */
export function walk(value: Json, path: Path, visit: (value: Json, path: Path) => unknown): void {
  if (visit(value, path) === false) return;
  for (const [key, child] of children(value)) walk(child, [...path, key], visit);
}

export function leaves(value: Json | undefined, root: Path): Located<Scalar>[] {
  const found: Located<Scalar>[] = [];
  if (value === undefined) return found;
  walk(value, root, (each, path) => {
    if (isScalar(each)) found.push({ path, value: each });
  });
  return found;
}
