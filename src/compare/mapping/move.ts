import { isObject, isScalar, type Json, type JsonObject, setOwn } from "../../model/json.ts";
import { ANY_MEMBER, type Path, type PlacePattern } from "../../model/place.ts";
import { isRepeated, markRepeated } from "../body/repeated.ts";
import { childAt, select } from "../tree.ts";

export type Move = readonly [from: PlacePattern, to: PlacePattern];

/** Marks a value that stood where a moved one belongs. Overwriting it would hide it from the graders. */
const DISPLACED = " (unmapped)";

/**
 * A copy of the tree with values moved. All are taken before any is put, so that two can swap; of nested moves the
 * inner one wins; and a container that the moves empty is gone.
 */
export function applyMoves(tree: JsonObject, moves: readonly Move[]): JsonObject {
  const root = copy(tree) as JsonObject;
  const emptied = new Set<Json>();
  const taken: [Path, Json][] = [];
  const innermostFirst = [...moves].sort(([left], [right]) => right.length - left.length);
  for (const move of innermostFirst) {
    for (const [from, to] of [move, ...carriedLists(root, move)]) {
      for (const { path, value } of select(root, from)) {
        remove(root, path, emptied);
        taken.push([fillWildcards(to, from, path), value]);
      }
    }
  }
  prune(root, emptied);
  for (const [path, value] of taken.sort(([left], [right]) => left.length - right.length)) {
    if (prune(value, emptied) !== undefined) put(root, path, value);
  }
  return root;
}

/** An empty list has no member to carry it to its new name, so it moves as a whole. */
function carriedLists(root: JsonObject, [from, to]: Move): Move[] {
  const move = [from, to].map((place) => place.slice(0, Math.max(place.lastIndexOf(ANY_MEMBER), 0))) as unknown as Move;
  if (move[0].length === 0 || move[1].length === 0) return [];
  const empty = select(root, move[0]).filter(({ value }) => Array.isArray(value) && value.length === 0);
  return empty.map(({ path }) => [path, fillWildcards(move[1], move[0], path)]);
}

function fillWildcards(to: PlacePattern, from: PlacePattern, found: Path): Path {
  const indexes = found.filter((_, position) => from[position] === ANY_MEMBER);
  return to.map((segment) => (typeof segment === "symbol" ? (indexes.shift() ?? 0) : segment));
}

function copy(value: Json): Json {
  if (Array.isArray(value)) return (isRepeated(value) ? markRepeated : Array.from<Json>)(value.map(copy));
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copy(each)])) : value;
}

function remove(root: JsonObject, path: Path, emptied: Set<Json>): void {
  let container: Json = root;
  for (const segment of path.slice(0, -1)) {
    container = childAt(container, segment) as Json;
    emptied.add(container);
  }
  Reflect.deleteProperty(container as object, path.at(-1) as string | number);
}

/** Drops the containers that lost everything. A list keeps its positions for as long as it has a member. */
function prune(value: Json, touched: Set<Json>): Json | undefined {
  if (isScalar(value)) return value;
  const members = Object.entries(value).filter(([, member]) => touched.has(member));
  const gone = members.filter(([, member]) => prune(member, touched) === undefined);
  const nothingLeft = gone.length === Object.keys(value).length;
  if (nothingLeft || !Array.isArray(value)) for (const [key] of gone) Reflect.deleteProperty(value, key);
  return nothingLeft && touched.has(value) ? undefined : value;
}

function put(root: JsonObject, path: Path, value: Json): void {
  let container: Json = root;
  for (const [depth, segment] of path.entries()) {
    const next = path[depth + 1];
    const present = childAt(container, segment);
    const fits = next !== undefined && (typeof next === "number" ? Array.isArray(present) : isObject(present));
    const merges = next === undefined && isObject(present) && isObject(value);
    if (merges) {
      for (const [key, member] of Object.entries(value)) put(present, [key], member);
      return;
    }
    const child: Json = fits ? (present as Json) : next === undefined ? value : typeof next === "number" ? [] : {};
    if (!fits && present !== undefined) displace(root, container, segment, present, depth);
    if (Array.isArray(container)) while (container.length < (segment as number)) container.push(null);
    setOwn(container as JsonObject, String(segment), child);
    container = child;
  }
}

function displace(root: JsonObject, container: Json, segment: string | number, value: Json, depth: number): void {
  const beside = isObject(container) && (depth > 0 || segment !== "body" || container !== root);
  const holder = (beside ? container : root) as JsonObject;
  let name = `${segment}${DISPLACED}`;
  while (Object.hasOwn(holder, name)) name += DISPLACED;
  setOwn(holder, name, value);
}
