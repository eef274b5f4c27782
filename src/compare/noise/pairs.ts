import { RecentMap } from "../../model/maps.ts";

/** Pairs are remembered until this many newer ones have come, which keeps memory flat. */
const REMEMBERED = 100_000;
/** An id of this length does not come twice by chance, or in two tables. */
const UNIQUE_LENGTH = 12;

/** Which of the legacy's fresh ids and times is which of the candidate's. */
export class Pairs {
  readonly #candidateOf = new RecentMap<string, string>(REMEMBERED);
  readonly #legacyOf = new RecentMap<string, string>(REMEMBERED * 3);
  readonly #accepted = new RecentMap<string, true>(REMEMBERED);

  has(legacy: string, candidate: string): boolean {
    return this.#accepted.get(`${legacy}\0${candidate}`) === true;
  }

  accept(legacy: string, candidate: string): void {
    this.#accepted.set(`${legacy}\0${candidate}`, true);
  }

  legacyOf(id: string, side: "candidate" | "control"): string | undefined {
    return this.#legacyOf.get(`${side}\0${id}`);
  }

  /** A short id may recur in another table. It is the same id only if the second legacy's is the same too. */
  partnerOf(legacy: string, control: string | undefined): string | undefined {
    return this.#candidateOf.get(identify(legacy, control));
  }

  /** Records a pair of ids, or says how it breaks the pairing. With no `place` it may be no id, and may recur by chance. */
  pair(legacy: string, candidate: string, control: string | undefined, place: string | undefined): string | undefined {
    const partner = this.partnerOf(legacy, control);
    if (partner !== undefined && partner !== candidate)
      return `elsewhere the legacy's id ${legacy} is the candidate's ${partner}`;
    const owned = `${candidate.length >= UNIQUE_LENGTH ? "" : place}\0\0${candidate}`;
    const rival = place === undefined ? undefined : this.#legacyOf.get(owned);
    if (rival !== undefined && rival !== legacy)
      return `elsewhere the candidate's id ${candidate} is the legacy's ${rival}`;
    this.#candidateOf.set(identify(legacy, control), candidate);
    if (place === undefined) return undefined;
    this.#legacyOf.set(owned, legacy);
    this.#legacyOf.set(`candidate\0${candidate}`, legacy);
    if (control !== undefined) this.#legacyOf.set(`control\0${control}`, legacy);
    this.accept(legacy, candidate);
    return undefined;
  }
}

const identify = (legacy: string, control = ""): string =>
  legacy.length >= UNIQUE_LENGTH ? legacy : `${legacy}\0${control}`;
