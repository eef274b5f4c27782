import type { Path } from "../../model/place.ts";
import { pathKey } from "../comparison.ts";
import type { Difference } from "../diff.ts";
import { generalPlace } from "./ids.ts";
import { differingTokens } from "./tokens.ts";

/** How one further sample of the legacy differs from its first answer. */
export class Variation {
  /** When the sample was asked for. */
  readonly at: number;
  readonly differences: Difference[];
  readonly #byPath = new Map<string, Difference>();
  readonly #unstable = new Set<string>();

  constructor(differences: Difference[], at: number) {
    this.at = at;
    this.differences = differences;
    for (const difference of differences) {
      const { kind, path } = difference;
      this.#byPath.set(`${kind}\0${pathKey(path)}`, difference);
      if (kind === "order") this.#unstable.add(`order ${generalPlace(path)}`);
      if (isMember(difference)) this.#unstable.add(`members ${pathKey(path.slice(0, -1))}`);
    }
  }

  find(kind: Difference["kind"], path: Path): Difference | undefined {
    return this.#byPath.get(`${kind}\0${pathKey(path)}`);
  }

  /** A list that is shuffled in one row is shuffled in all. */
  reorders(list: Path): boolean {
    return this.#unstable.has(`order ${generalPlace(list)}`);
  }

  changesMembers(list: Path): boolean {
    return this.#unstable.has(`members ${pathKey(list)}`);
  }
}

export const isMember = ({ kind, path }: Difference): boolean =>
  (kind === "added" || kind === "removed") && typeof path.at(-1) === "number";

/** Names what varies in a way that holds across cases. `position` is that of a token in a text. */
export function aspectOf({ kind, path }: Difference, position = ""): string {
  const aspect = kind === "added" || kind === "removed" ? "presence" : kind;
  return `${aspect}${position} ${generalPlace(path, kind === "changed")}`;
}

export function aspectsOf(difference: Difference): string[] {
  const { kind, left, right } = difference;
  if (kind !== "changed" || typeof left !== "string") return [aspectOf(difference)];
  const tokens = differingTokens([left, String(right), String(right)]) ?? [];
  return tokens.map(({ position }) => aspectOf(difference, position));
}
