import type { DeclaredOperation } from "../../../contract/operations.ts";
import type { ContractChange, Replacement } from "../../../model/change.ts";
import { formatPlace, type Path } from "../../../model/place.ts";
import { nameOf } from "./templates.ts";
import type { Terms } from "./terms.ts";

/** With `[*]` for each index, as a mapping and a contract change write it. */
export const wildPlace = (path: Path): string =>
  formatPlace(path.map((key) => (typeof key === "number" ? 0 : key))).replaceAll("[0]", "[*]");

/** What became of something that the earlier contract had and the present one does not. */
export interface Fate {
  replacement: Replacement | undefined;
  /** What was added beside it and may be its new name. */
  candidates: string[];
  /** There are several, or something else that was removed has the same one. */
  isAmbiguous: boolean;
}

/** The difference between two contracts. It knows more than a case can tell, so its word stands. */
export class History {
  readonly earlier: Terms;
  readonly #fates = new Map<string, Fate>();
  readonly #operations: Set<string>;

  constructor(earlier: Terms, changes: readonly ContractChange[]) {
    this.earlier = earlier;
    this.#operations = new Set(earlier.operations.map(({ summary }) => summary.name));
    const claims = new Map<string, Fate>();
    for (const { element, sites, replacement, candidates = [] } of changes) {
      if (!["removed", "replaced"].includes(element.effect) || ["value", "other"].includes(element.kind)) continue;
      for (const { operation, direction, place, newPlace } of sites) {
        const key = `${operation} ${direction} ${place}`;
        if (this.#fates.has(key)) continue;
        // A shared schema stands at another place in each operation, and the change names only the first.
        const here = replacement && {
          ...replacement,
          place: newPlace ?? (place === sites[0]?.place ? replacement.place : undefined),
        };
        const fate = { replacement: here, candidates, isAmbiguous: candidates.length > 1 };
        const claim = `${place && operation} ${direction} ${place.replace(/[^.]*$/, "")} ${candidates}`;
        const rival = candidates.length > 0 && claims.get(claim);
        if (rival) fate.isAmbiguous = rival.isAmbiguous = true;
        claims.set(claim, fate);
        this.#fates.set(key, fate);
      }
    }
  }

  of(operation: DeclaredOperation, direction: string, path?: Path): Fate | undefined {
    const place = path ? wildPlace(path) : "";
    return this.#fates.get(`${nameOf(operation)} ${direction} ${path?.[0] === "header" ? place.toLowerCase() : place}`);
  }

  had = ({ summary }: DeclaredOperation): boolean => this.#operations.has(summary.name);
}
