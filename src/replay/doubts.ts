import type { Case } from "../model/case.ts";

const MOST_CASES = 20;

/** Differences that no sample explained, but that more samples might. Each is followed up once, through one case. */
export class Doubts {
  readonly #known = new Set<string>();
  readonly #cases = new Map<string, Case>();

  add(doubt: string, shownBy: Case): void {
    if (this.#known.has(doubt) || this.#cases.size === MOST_CASES) return;
    this.#known.add(doubt);
    this.#cases.set(shownBy.id, shownBy);
  }

  take(): Case[] {
    const cases = [...this.#cases.values()];
    this.#cases.clear();
    return cases;
  }
}
