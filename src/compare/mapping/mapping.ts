import { pathOnly } from "../../model/evidence.ts";
import { parsePlace } from "../../model/place.ts";
import { type MappingEntry, statusMatches } from "../../model/rules.ts";
import type { Move } from "./move.ts";

const PARAMETER = /\{([\w-]+)(\*?)\}/g;

/** `GET /orders/{id}`. `{name*}` takes the rest of the path, and the method `*` takes any. */
export class Route {
  readonly method: string;
  readonly template: string;
  readonly parameters: string[];
  readonly #pattern: RegExp;

  constructor(text: string) {
    const [method = "", template = ""] = text.trim().split(/\s+/);
    this.method = method.toUpperCase();
    this.template = template;
    this.parameters = [...template.matchAll(PARAMETER)].map(([, name]) => name as string);
    const literal = pathOnly(template).replace(/[.+?^$()|[\]\\]/g, "\\$&");
    this.#pattern = new RegExp(`^${literal.replace(PARAMETER, (_, _name, rest) => (rest ? "(.*)" : "([^/]+)"))}$`);
  }

  /** The parameters, still percent-encoded. */
  match(path: string): Record<string, string> | undefined {
    const values = this.#pattern.exec(pathOnly(path))?.slice(1);
    return values && Object.fromEntries(values.map((value, index) => [this.parameters[index], value]));
  }

  fill(parameters: Record<string, string>, query = ""): string {
    const path = this.template.replace(PARAMETER, (whole, name) => parameters[name] ?? whole);
    return path + (query && path.includes("?") ? `&${query.slice(1)}` : query);
  }

  /** Sorts literal segments before parameters, and those before the rest of a path. */
  get specificity(): string {
    const segments = this.template
      .split("/")
      .map((part) => (part.includes("*}") ? "2" : part.includes("{") ? "1" : "0"));
    return segments.join("") + (this.method === "*" ? "1" : "0");
  }
}

const PATH = /(?<=^|[\s<"'=(]|\/\/[^/\s]{1,255})\/[^\s<>"'?#&)]*/g;
const PATH_WITH_QUERY = new RegExp(String.raw`(${PATH.source})(\?[^\s<>"'#)]*)`, "g");
const ENCODED_PATH = /(?<==|%2F%2F[\w.-]{1,255})%2F(?:(?!%3F)[^\s<>"'&#])*/g;

export interface MappedOperation {
  legacy: Route;
  candidate: Route;
  request: Move[];
  /** From the legacy's place to the candidate's. */
  response: { statuses: string[] | undefined; moves: Move[] }[];
}

const movesOf = (places: Record<string, string> = {}): Move[] =>
  Object.entries(places).map(([from, to]) => [parsePlace(from), parsePlace(to)]);

export const queryOf = (path: string): string => path.slice(pathOnly(path).length);

/** The fixture's declarative mapping. Entries for the same legacy operation add up. */
export class Mapping {
  readonly #operations: MappedOperation[];

  constructor(entries: readonly MappingEntry[]) {
    const operations = new Map<string, MappedOperation>();
    for (const entry of entries) {
      const legacy = new Route(entry.legacy);
      const name = `${legacy.method} ${legacy.template}`;
      const operation = operations.get(name) ?? {
        legacy,
        candidate: new Route(entry.candidate),
        request: [],
        response: [],
      };
      operation.request.push(...movesOf(entry.request));
      operation.response.push({ statuses: entry.statuses, moves: movesOf(entry.response) });
      operations.set(name, operation);
    }
    this.#operations = [...operations.values()].sort((a, b) =>
      a.legacy.specificity.localeCompare(b.legacy.specificity),
    );
  }

  find(method: string, path: string): MappedOperation | undefined {
    const found = this.#operations.find(
      ({ legacy }) => (legacy.method === method || legacy.method === "*") && legacy.match(path),
    );
    return found ?? (method === "HEAD" ? this.find("GET", path) : undefined);
  }

  /** The legacy's spelling of each of the candidate's paths and URLs inside a text, also of one that is percent-encoded. */
  toLegacyUrls(text: string): string {
    if (this.#operations.length === 0) return text;
    return text
      .replace(PATH_WITH_QUERY, (_, path, query) => `${path}${this.#toLegacyQuery(path, query)}`)
      .replace(PATH, (path) => this.#toLegacyPath(path))
      .replace(ENCODED_PATH, (encoded) => this.#toLegacyPath(encoded.replaceAll("%2F", "/")).replaceAll("/", "%2F"));
  }

  /** A link is followed with GET, so that entry comes first. */
  #linkedBy(path: string): MappedOperation | undefined {
    const fitting = this.#operations.filter(({ legacy, candidate }) => {
      const parameters = candidate.match(path);
      return parameters && legacy.parameters.every((name) => name in parameters);
    });
    const asSpecific = fitting.filter(({ candidate }) => candidate.template === fitting[0]?.candidate.template);
    return asSpecific.find(({ candidate }) => candidate.method === "GET") ?? fitting[0];
  }

  #toLegacyPath(path: string): string {
    const operation = this.#linkedBy(path);
    return operation?.legacy.fill(operation.candidate.match(path) ?? {}) ?? path;
  }

  #toLegacyQuery(path: string, query: string): string {
    const renames = this.#linkedBy(path)?.request.filter((places) => places.every(([part]) => part === "query")) ?? [];
    return query.replace(/(?<=[?&;])[^=&;]+(?==)/g, (name) =>
      String(renames.find(([, to]) => to[1] === name)?.[0][1] ?? name),
    );
  }
}

/** From the legacy's places to the candidate's, for an answer of this status. */
export const responseMoves = (operation: MappedOperation | undefined, status: number): Move[] =>
  operation?.response.flatMap(({ statuses, moves }) =>
    !statuses || statuses.some((pattern) => statusMatches(pattern, status)) ? moves : [],
  ) ?? [];

export const reversed = (moves: readonly Move[]): Move[] => moves.map(([from, to]) => [to, from]);
