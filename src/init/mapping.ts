import type { Field } from "../contract/diff/rename/field.ts";
import { matchFields } from "../contract/diff/rename/fields.ts";
import { anonymous, matchOperations } from "../contract/diff/rename/operations.ts";
import type { Endpoint } from "../contract/generate/endpoints.ts";
import { isNumeric } from "../contract/generate/example.ts";
import type { Shape } from "../contract/generate/shape.ts";
import type { JsonObject } from "../model/json.ts";
import { formatSegment } from "../model/place.ts";

interface Leaf extends Field {
  place: string;
}

const PARAMETER = /\{([^}]+)\}/g;
const routeOf = ({ method, template }: Pick<Endpoint, "method" | "template">): string =>
  `${method} ${anonymous(template)}`;
const parametersOf = ({ template }: Endpoint): string[] => template.match(PARAMETER) ?? [];
const listsIn = ({ place }: Leaf): number => place.split("[*]").length;

/** A person checks what `init` writes, so it also takes a likely match that has no rival. */
const undisputed = <Pair extends { old: unknown; new: unknown }>(open: Pair[]): Pair[] =>
  open.filter((pair) => open.every((other) => other === pair || (other.old !== pair.old && other.new !== pair.new)));

function leavesOf(shape: Shape | undefined, place: string, path: string[] = []): Leaf[] {
  if (!shape) return [];
  if (shape.items?.properties.size) return leavesOf(shape.items, `${place}[*]`, path);
  if (shape.properties.size > 0) {
    return [...shape.properties].flatMap(([key, member]) =>
      leavesOf(member, place + formatSegment(key), [...path, key]),
    );
  }
  const types = [isNumeric(shape) ? "number" : shape.type];
  return path.length > 0 ? [{ place, path, types, format: shape.format, example: shape.examples[0] }] : [];
}

function requestLeaves({ shape }: Endpoint): Leaf[] {
  const parameters = ["query", "header"].flatMap((part) =>
    leavesOf(shape.properties.get(part), "").map((leaf) => ({ ...leaf, place: `${part}.${leaf.path.at(-1)}` })),
  );
  return [...leavesOf(shape.properties.get("body"), "$"), ...parameters];
}

/** The fields that only the legacy has, each with the one that only the candidate has and that is most like it. */
function movedFields(legacy: Leaf[], candidate: Leaf[]): JsonObject {
  const only = (mine: Leaf[], theirs: Leaf[]): Leaf[] =>
    mine.filter(({ place }) => !theirs.some((other) => other.place === place));
  const [gone, added] = [only(legacy, candidate), only(candidate, legacy)];
  const { renames, open } = matchFields(gone, added);
  const isSoleChange = gone.length === 1 && added.length === 1;
  const pairs = isSoleChange ? [{ old: gone[0] as Leaf, new: added[0] as Leaf }] : [...renames, ...undisputed(open)];
  const fitting = pairs.filter(
    ({ old, new: now }) => old.types?.[0] === now.types?.[0] && listsIn(old) === listsIn(now),
  );
  fitting.sort((one, other) => gone.indexOf(one.old) - gone.indexOf(other.old));
  return Object.fromEntries(fitting.map((pair) => [pair.old.place, pair.new.place]));
}

function pairEndpoints(legacy: Endpoint[], candidate: Endpoint[]): [Endpoint, Endpoint][] {
  const unmatched = (mine: Endpoint[], theirs: Endpoint[]) => {
    const routes = new Set(theirs.map(routeOf));
    const alone = mine.filter((endpoint) => !routes.has(routeOf(endpoint)));
    return alone.map((each) => ({
      ...each,
      path: each.template,
      shape: requestLeaves(each).map(({ place }) => place),
    }));
  };
  const { taken, open } = matchOperations(unmatched(legacy, candidate), unmatched(candidate, legacy));
  const moves = new Map([...taken, ...undisputed(open)].map((match) => [routeOf(match.old), routeOf(match.new)]));
  const byRoute = new Map(candidate.map((endpoint) => [routeOf(endpoint), endpoint]));
  return legacy.flatMap((from): [Endpoint, Endpoint][] => {
    const to = byRoute.get(moves.get(routeOf(from)) ?? routeOf(from));
    return to && parametersOf(from).length === parametersOf(to).length ? [[from, to]] : [];
  });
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
  const pairs = pairEndpoints(legacy, candidate);
  // In a fixture, a space would end the path and "${" would read the environment.
  const isWritable = ({ template }: Endpoint): boolean => !/\s|\$\{/.test(template);
  return {
    entries: pairs.filter((pair) => pair.every(isWritable)).flatMap(([from, to]) => entryFor(from, to)),
    unpaired: legacy.filter((from) => !pairs.some(([paired]) => paired === from)).map(({ name }) => name),
  };
}
