import type { Field } from "./field.ts";

const keysDownTo = ({ path }: Field): string[] => path.map((_, index) => JSON.stringify(path.slice(0, index + 1)));

/** The fields that are spoken for. Each takes along what it holds, and leaves what holds it no longer whole. */
export class Claims {
  readonly #claimed = new Set<string | undefined>();
  readonly #holders = new Set<string | undefined>();

  add(field: Field): void {
    const keys = keysDownTo(field);
    this.#claimed.add(keys.pop());
    for (const key of keys) this.#holders.add(key);
  }

  covers(field: Field): boolean {
    return keysDownTo(field).some((key) => this.#claimed.has(key));
  }

  has(field: Field): boolean {
    return this.covers(field) || this.#holders.has(JSON.stringify(field.path));
  }
}
