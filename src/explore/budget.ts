export interface Limits {
  /** The most cases to generate. */
  count?: number;
  timeMs?: number;
}

const DEFAULT_COUNT = 10_000;
/** What an operation has to leave for each one after it, as a part of an even share. */
const RESERVED = 0.3;

/** Bounds the search, and keeps the first operations from using up the share of the last. */
export class Budget {
  readonly #count: number;
  readonly #end: number;
  /** A limit that the user gave is there to be used. */
  readonly isGiven: boolean;
  #spent = 0;
  #share: { count: number; end: number };

  constructor({ count, timeMs }: Limits) {
    this.isGiven = count !== undefined || timeMs !== undefined;
    this.#count = count ?? (timeMs === undefined ? DEFAULT_COUNT : 10 * DEFAULT_COUNT);
    this.#end = performance.now() + (timeMs ?? Infinity);
    this.#share = { count: this.#count, end: this.#end };
  }

  /** Starts the share of the next of so many parts. */
  divideAmong(parts: number): void {
    const portion = 1 - (RESERVED * (parts - 1)) / parts;
    const now = performance.now();
    this.#share = {
      count: this.#spent + Math.ceil((this.#count - this.#spent) * portion),
      end: now + (this.#end - now) * portion,
    };
  }

  get isLeft(): boolean {
    return this.#spent < this.#share.count && performance.now() < this.#share.end;
  }

  /** Takes one case, if there is room for it. */
  readonly take = (): boolean => {
    if (!this.isLeft) return false;
    this.#spent++;
    return true;
  };
}
