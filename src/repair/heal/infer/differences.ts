import type { Path } from "../../../model/place.ts";
import type { Refusal } from "../types.ts";
import { wildPlace } from "./history.ts";

/** Both are places that start with their part, such as `body`. `from` has the old names throughout, `to` the new. */
export interface Rename {
  from: Path;
  to: Path;
  evidence: string[];
  /** Set if the field goes to another object: the length of the path to the object that holds both. */
  holder?: number;
}

export const keyOf = (side: "from" | "to", path: Path): string => JSON.stringify([side, path]);

/** What is said of a key that is sent (`from`), or of a field that is not (`to`). */
interface Remark {
  side: "from" | "to";
  path: Path;
}

/** How a value differs from its schema. A move is found last, and takes back what was said of its two ends. */
export class Differences {
  readonly renames: Rename[] = [];
  readonly #doubts: (Remark & { refusal: Refusal; place?: string | undefined })[] = [];
  readonly #misfits: (Remark & { text: string })[] = [];

  doubt(path: Path, refusal: Refusal, place?: string): void {
    this.#doubts.push({ side: "from", path, refusal, place });
  }

  misfit(side: Remark["side"], path: Path, text: string): void {
    this.#misfits.push({ side, path, text });
  }

  /** Why a key was left as it is, an ambiguity first. */
  get doubts(): Refusal[] {
    const rank = ({ code }: Refusal): number => Number(code !== "ambiguous");
    return this.#standing(this.#doubts)
      .map(({ refusal }) => refusal)
      .sort((one, other) => rank(one) - rank(other));
  }

  /** What else does not fit: a key with no heir, or a required one that is not sent. */
  get misfits(): string[] {
    return this.#standing(this.#misfits).map(({ text }) => text);
  }

  /** The fields that went where no edit takes them, from place to place. */
  get relocated(): Record<string, string> {
    const placed = this.#standing(this.#doubts).flatMap(({ path, place }) => (place ? [[wildPlace(path), place]] : []));
    return Object.fromEntries(placed);
  }

  #standing<Each extends Remark>(remarks: Each[]): Each[] {
    const moved = this.renames.filter(({ holder }) => holder !== undefined);
    const ends = new Set(
      moved.flatMap((move) =>
        (["from", "to"] as const).flatMap((side) =>
          move[side].map((_, depth) => keyOf(side, move[side].slice(0, depth + 1))),
        ),
      ),
    );
    return remarks.filter(({ side, path }) => !ends.has(keyOf(side, path)));
  }
}
