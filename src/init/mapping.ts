import type { Endpoint } from "../contract/generate/endpoints.ts";
import { isNumeric } from "../contract/generate/example.ts";
import type { Shape } from "../contract/generate/shape.ts";
import type { JsonObject } from "../model/json.ts";
import { formatSegment } from "../model/place.ts";
import { likeness, pairUp } from "./pairing.ts";

interface Leaf {
  place: string;
  name: string;
  kind: string;
}

const PARAMETER = /\{([^}]+)\}/g;
const routeOf = ({ method, template }: Endpoint): string => `${method} ${template.replace(PARAMETER, "{}")}`;
const parametersOf = ({ template }: Endpoint): string[] => template.match(PARAMETER) ?? [];
const nounsOf = ({ template }: Endpoint): string => template.replace(/\{[^}]*\}|\b(api|rest|v\d+)\b/g, " ");
const listsIn = ({ place }: Leaf): number => place.split("[*]").length;

function leavesOf(shape: Shape | undefined, place: string, name = ""): Leaf[] {
  if (!shape) return [];
  if (shape.items?.properties.size) return leavesOf(shape.items, `${place}[*]`, name);
  if (shape.properties.size === 0) return name ? [{ place, name, kind: isNumeric(shape) ? "number" : shape.type }] : [];
  return [...shape.properties].flatMap(([key, member]) => leavesOf(member, place + formatSegment(key), key));
}

function requestLeaves({ shape }: Endpoint): Leaf[] {
  const parameters = ["query", "header"].flatMap((part) =>
    leavesOf(shape.properties.get(part), "").map((leaf) => ({ ...leaf, place: `${part}.${leaf.name}` })),
  );
  return [...leavesOf(shape.properties.get("body"), "$"), ...parameters];
}

/** The fields that only the legacy has, each with the one that only the candidate has and that is most like it. */
function movedFields(legacy: Leaf[], candidate: Leaf[]): JsonObject {
  const only = (mine: Leaf[], theirs: Leaf[]): Leaf[] =>
    mine.filter(({ place }) => !theirs.some((other) => other.place === place));
  const [gone, added] = [only(legacy, candidate), only(candidate, legacy)];
  const isSoleChange = gone.length === 1 && added.length === 1;
  const pairs = pairUp(gone, added, (from, to) =>
    from.kind !== to.kind || listsIn(from) !== listsIn(to)
      ? 0
      : 2 * likeness(from.name, to.name) +
        likeness(from.name, to.place) * (1 + likeness(from.place, to.place)) +
        Number(isSoleChange),
  );
  return Object.fromEntries(pairs.map(([from, to]) => [from.place, to.place]));
}

function entryFor(legacy: Endpoint, candidate: Endpoint): JsonObject[] {
  const names = parametersOf(legacy);
  const isReordered = parametersOf(candidate).every((name) => names.includes(name));
  const template = isReordered
    ? candidate.template
    : candidate.template.replace(PARAMETER, () => names.shift() as string);
  const request = movedFields(requestLeaves(legacy), requestLeaves(candidate));
  const [served, refused] = [/^2/, /^(4|default)/].map((status) =>
    movedFields(leavesOf(legacy.answer(status), "$"), leavesOf(candidate.answer(status), "$")),
  ) as [JsonObject, JsonObject];
  const route = { legacy: `${legacy.method} ${legacy.template}`, candidate: `${candidate.method} ${template}` };
  const moves = (key: string, some: JsonObject): JsonObject => (Object.keys(some).length > 0 ? { [key]: some } : {});
  const entries = [
    { ...route, ...moves("request", request) },
    { legacy: route.legacy, statuses: ["2xx"], ...moves("response", served) },
    { legacy: route.legacy, statuses: ["4xx", "5xx"], ...moves("response", refused) },
  ].filter((entry, index) => index === 0 || "response" in entry);
  return route.legacy === route.candidate && entries.length === 1 && !("request" in (entries[0] ?? {})) ? [] : entries;
}

/** A guess from names and types, for a person to check. `unpaired` names the operations that have no counterpart. */
export function proposeMapping(
  legacy: Endpoint[],
  candidate: Endpoint[],
): { entries: JsonObject[]; unpaired: string[] } {
  const pairs = pairUp(legacy, candidate, (from, to) => {
    if (parametersOf(from).length !== parametersOf(to).length) return 0;
    if (routeOf(from) === routeOf(to)) return 4;
    if (from.operationId && from.operationId === to.operationId) return 3;
    const alike = likeness(nounsOf(from), nounsOf(to));
    return from.method === to.method && alike >= 0.5 ? alike : 0;
  });
  // In a fixture, a space would end the path and "${" would read the environment.
  const isWritable = ({ template }: Endpoint): boolean => !/\s|\$\{/.test(template);
  return {
    entries: pairs.filter((pair) => pair.every(isWritable)).flatMap(([from, to]) => entryFor(from, to)),
    unpaired: legacy.filter((from) => !pairs.some(([paired]) => paired === from)).map(({ name }) => name),
  };
}
