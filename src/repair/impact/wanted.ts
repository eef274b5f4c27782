import type { ContractChange } from "../../model/change.ts";
import { escapeRegExp } from "../../model/words.ts";
import { type Api, isParameter, type Route, segmentsOf } from "./match/api.ts";
import { folded, isDistinctive, wordsOf } from "./names.ts";

const SDK_ENDING = /(withhttpinfo|withresponse|withbody|raw|async)$/;

/** An optional addition touches no code that exists. */
export const canBeUsed = ({ element, level, sites }: ContractChange): boolean =>
  (element.effect !== "added" || level !== "info") && sites.some(({ reversed }) => !reversed);

/** Whether code touches the change by writing a name, rather than by making the call at all. */
export const isNamed = ({ element, sites }: ContractChange): boolean =>
  element.kind !== "operation" && element.kind !== "other" && sites.some(({ place }) => !/^(path\.|\$?$)/.test(place));

/** The name that existing code would have written. For a value that is new, that is its field's. */
export const nameInCode = ({ element, at }: ContractChange): string =>
  element.kind === "value" && element.effect === "added" ? (/[\w-]+(?=\W*$)/.exec(at)?.[0] ?? "") : element.name;

const anyOf = (patterns: string[]): string => [...new Set(patterns)].join("|") || "(?!)";
const inAnyCase = (name: string): string => wordsOf(name).join("[-_.[]?") || escapeRegExp(name);
const staticOf = ({ bases: [base = []], segments }: Route): string[] =>
  [...base, ...segments].filter((each) => !isParameter(each));

/** What to look for in code, given the changes. */
export class Wanted {
  readonly operations: Set<string>;
  /** Finds the changed names, in any case convention. */
  readonly fields: RegExp;
  /** Finds the last word of a changed operation's path. */
  readonly paths: RegExp;
  /** Finds a call of something that is named after a changed operation's id. */
  readonly ids: RegExp;
  readonly #names: Set<string>;
  readonly #ids = new Map<string, string>();

  constructor(changes: ContractChange[], api: Api) {
    this.operations = new Set(changes.flatMap(({ sites }) => sites.map(({ operation }) => operation)));
    const named = changes.filter(isNamed);
    this.#names = new Set(named.flatMap((change) => [nameInCode(change), change.replacement?.name ?? ""]).map(folded));
    this.fields = new RegExp(anyOf(named.map(nameInCode).filter(Boolean).map(inAnyCase)), "gi");
    // A word that leaves a path may stand in a constant that other operations share, so their calls count too.
    const leaving = new Set(
      changes.flatMap(({ element, operation, replacement }) => {
        const route =
          element.kind === "operation" && /replaced|removed/.test(element.effect)
            ? api.routes.get(operation)
            : undefined;
        const kept = segmentsOf(`${replacement?.basePath ?? ""}/${replacement?.name.replace(/^\S+ /, "") ?? ""}`);
        return route && replacement ? staticOf(route).filter((word) => !kept.includes(word)) : [];
      }),
    );
    const routes = [...api.routes.values()].filter(
      (route) => this.operations.has(route.name) || staticOf(route).some((word) => leaving.has(word)),
    );
    const ids = routes.flatMap(({ operationId }) => (operationId && isDistinctive(operationId) ? [operationId] : []));
    for (const id of ids) this.#ids.set(folded(id.replace(/\W/g, "")), id);
    const words = anyOf(routes.flatMap((route) => staticOf(route).slice(-1)).map(escapeRegExp));
    const inPath = `(?<=["'\`/}]|%[sv])(?<!(?:from|import|require\\()\\s*["'][\\w@./~-]{0,80})(?:${words})(?=["'\`/?$%{#])`;
    this.paths = new RegExp(inPath, "g");
    this.ids = new RegExp(`\\b(?:${anyOf(ids.map(inAnyCase))})\\w{0,16}(?=[(<])`, "gi");
  }

  readonly isWanted = (name: string): boolean => this.#names.has(folded(name));

  readonly operationNamed = (method: string): string | undefined =>
    this.#ids.get(folded(method)) ?? this.#ids.get(folded(method).replace(SDK_ENDING, ""));
}
