import { fingerprint } from "../../model/hash.ts";
import { ensure } from "../../model/maps.ts";
import type { Offer } from "./links.ts";

type Shape = Omit<Offer, "key">;

/** A key as the table holds it, where 0 marks a free slot. */
export const numberOf = (key: string): number => fingerprint(key) + 1;

/**
 * The values that answers have offered. A long recording has millions and uses a few, so each takes only 16 bytes of
 * a table: its key's fingerprint, and the numbers of its provider and of its place.
 */
export class Offers<Provider> {
  #keys = new Float64Array(1024);
  #values = new Uint32Array(2048);
  #size = 0;
  readonly #providers: Provider[] = [];
  readonly #shapes: Shape[] = [];
  readonly #shapesAt = new Map<string, number[]>();

  get(key: number): { offer: Shape; provider: Provider } | undefined {
    const slot = this.#slot(key);
    if (this.#keys[slot] === 0) return undefined;
    const [provider = 0, shape = 0] = this.#values.subarray(2 * slot);
    return { provider: this.#providers[provider] as Provider, offer: this.#shapes[shape] as Shape };
  }

  /** Without `replaces`, an earlier offer of the key stays. */
  add(key: number, offer: Shape, provider: Provider, replaces: boolean): void {
    const slot = this.#slot(key);
    const isNew = this.#keys[slot] === 0;
    // Of two places in one answer, the first counts.
    if (!isNew && (!replaces || this.#providers[this.#values[2 * slot] as number] === provider)) return;
    if (this.#providers.at(-1) !== provider) this.#providers.push(provider);
    this.#put(slot, key, this.#providers.length - 1, this.#shapeNumber(offer));
    if (isNew && ++this.#size > this.#keys.length * 0.7) this.#grow();
  }

  #shapeNumber({ place, name, isText }: Shape): number {
    const numbers = ensure(this.#shapesAt, place, () => []);
    const known = numbers.find((each) => this.#shapes[each]?.name === name && this.#shapes[each].isText === isText);
    if (known !== undefined) return known;
    // A place may be offered under ever new names, and only recent ones are worth comparing.
    if (numbers.unshift(this.#shapes.length) > 16) numbers.pop();
    return this.#shapes.push({ place, name, isText }) - 1;
  }

  #slot(key: number): number {
    const mask = this.#keys.length - 1;
    let slot = key & mask;
    while (this.#keys[slot] !== 0 && this.#keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  #put(slot: number, key: number, provider: number, shape: number): void {
    this.#keys[slot] = key;
    this.#values[2 * slot] = provider;
    this.#values[2 * slot + 1] = shape;
  }

  #grow(): void {
    const [keys, values] = [this.#keys, this.#values];
    [this.#keys, this.#values] = [new Float64Array(2 * keys.length), new Uint32Array(4 * keys.length)];
    keys.forEach((key, slot) => {
      if (key !== 0) this.#put(this.#slot(key), key, values[2 * slot] as number, values[2 * slot + 1] as number);
    });
  }
}
