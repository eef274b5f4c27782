import { ensure } from "../../model/maps.ts";

/** Gives each caller a bit, so that a set of callers is one number. */
export class Callers {
  readonly #bits = new Map<string, bigint>();

  bit(name: string): bigint {
    return ensure(this.#bits, name, () => 1n << BigInt(this.#bits.size));
  }

  names(set: bigint): string[] {
    return [...this.#bits].filter(([, bit]) => bit & set).map(([name]) => name);
  }

  where(test: (name: string) => boolean): bigint {
    return [...this.#bits].reduce((set, [name, bit]) => (test(name) ? set | bit : set), 0n);
  }
}
