import { ensure } from "../../../model/maps.ts";
import { type Match, pairUp, type Verdict } from "./pair-up.ts";
import { meaningOf, overlap } from "./words.ts";

/** What the matcher knows of an operation. */
export interface Route {
  method: string;
  /** With the base path. */
  path: string;
  operationId?: string | undefined;
  summary?: string | undefined;
  /** The names of its parameters and of its bodies' fields. */
  shape: string[];
}

const PARAMETER = /\{[^}]*\}/g;
const PREFIX = /^(api|rest|v\d+([._]\d+)*((alpha|beta)\d*)?|\d{4}-\d\d(-\d\d)?)$/i;

export const anonymous = (path: string): string => path.replace(PARAMETER, "{}");

interface Traits {
  route: Route;
  /** Without versions, and spelt in one way. */
  bare: string;
  nouns: string[];
  parameters: number;
}

function traitsOf(route: Route): Traits {
  const segments = anonymous(route.path)
    .split("/")
    .filter((segment) => segment !== "" && !PREFIX.test(segment));
  const words = segments.map((segment) => (segment === "{}" ? [] : meaningOf(segment)));
  const parameters = route.path.match(PARAMETER)?.length ?? 0;
  return { route, bare: words.map((each) => each.join("")).join("/"), nouns: words.flat(), parameters };
}

function judgeMove(old: Traits, now: Traits): Verdict {
  const [from, to] = [old.route, now.route];
  const signs: [number, string][] = [];
  const isSameMethod = from.method === to.method;
  const isComparable = isSameMethod && old.parameters === now.parameters;
  const isEdit = (route: Route) => ["PUT", "PATCH", "POST"].includes(route.method);
  const shape = overlap(from.shape, to.shape);
  if (from.operationId && from.operationId === to.operationId)
    signs.push([12, `both have the operationId ${from.operationId}`]);
  if (old.bare === now.bare && isSameMethod) signs.push([8, "the paths differ only in prefix, version or spelling"]);
  else if (old.bare === now.bare && isEdit(from) && isEdit(to)) signs.push([2, "the path is the same"]);
  else if (
    isComparable &&
    old.nouns.length > 0 &&
    old.nouns.at(-1) === now.nouns.at(-1) &&
    overlap(old.nouns, now.nouns) >= 0.5
  ) {
    signs.push([2, "the paths end in the same resource"]);
  }
  if ((isComparable || signs.length > 0) && from.summary && from.summary === to.summary)
    signs.push([2, "the summary is the same"]);
  if ((isComparable || signs.length > 0) && from.shape.length > 1 && shape >= 0.8) {
    signs.push([
      shape === 1 && from.shape.length >= 5 && !from.operationId ? 4 : 2,
      "they take and return the same fields",
    ]);
  }
  const score = signs.reduce((sum, [points]) => sum + points, 0);
  return { score, evidence: signs.map(([, text]) => text), reason: "too little shows that they are one" };
}

/** Pairs removed operations with added ones. `open` has the likely pairs that stay undecided. */
export function matchOperations<Item extends Route>(
  gone: Item[],
  added: Item[],
): { taken: Match<Item>[]; open: Match<Item>[] } {
  // Only operations that share one of these are judged, so that moving thousands costs no more than reading them.
  const keysOf = ({ route, bare, nouns }: Traits) =>
    [route.operationId, `/${bare}`, nouns.at(-1), route.summary, route.shape.toSorted().join()].filter(Boolean);
  const index = new Map<unknown, Traits[]>();
  for (const traits of added.map(traitsOf)) for (const key of keysOf(traits)) ensure(index, key, () => []).push(traits);
  const matches = gone.map(traitsOf).flatMap((old) => {
    const near = keysOf(old)
      .map((key) => index.get(key) ?? [])
      .filter((some) => some.length <= 50);
    return [...new Set(near.flat())].map((now) => ({
      old: old.route as Item,
      new: now.route as Item,
      ...judgeMove(old, now),
    }));
  });
  return pairUp(matches);
}
