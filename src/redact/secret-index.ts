import { ensure } from "../model/maps.ts";

/** Shorter texts turn up by chance too often to be searched for. */
export const SHORTEST_SEARCHED = 6;
const TABLE_BITS = 20;
const WORD_CHARACTER = /[A-Za-z0-9]/;

/** Hashes the last six characters: each step shifts a seventh out of the 30 bits that are kept. */
const roll = (hash: number, code: number): number => ((hash << 5) ^ (Math.imul(code, 0x9e3779b1) >>> 27)) & 0x3fffffff;
const slot = (hash: number): number => Math.imul(hash, 0x85ebca6b) >>> (32 - TABLE_BITS);

/** Finds any of very many known texts in one pass. */
export class SecretIndex {
  readonly #starts = new Uint8Array(1 << TABLE_BITS);
  /** The lengths that texts with each start have, longest first. */
  readonly #lengths = new Map<string, number[]>();
  readonly #replacements = new Map<string, string>();

  add(text: string, replacement: string): void {
    if (text.length < SHORTEST_SEARCHED || this.#replacements.has(text)) return;
    this.#replacements.set(text, replacement);
    let hash = 0;
    for (let index = 0; index < SHORTEST_SEARCHED; index++) hash = roll(hash, text.charCodeAt(index));
    this.#starts[slot(hash)] = 1;
    const lengths = ensure(this.#lengths, text.slice(0, SHORTEST_SEARCHED), () => []);
    if (!lengths.includes(text.length)) lengths.push(text.length);
    lengths.sort((left, right) => right - left);
  }

  has(text: string): boolean {
    return this.#replacements.has(text);
  }

  /** `inJson` puts a replacement in quotes where it stands for a bare number. */
  replace(text: string, inJson = false): string {
    if (this.#replacements.size === 0) return text;
    let [result, copied, hash] = ["", 0, 0];
    for (let index = 0; index < text.length; index++) {
      hash = roll(hash, text.charCodeAt(index));
      const start = index + 1 - SHORTEST_SEARCHED;
      if (this.#starts[slot(hash)] === 0 || start < copied) continue;
      const found = this.#at(text, start);
      if (found === undefined) continue;
      const end = start + found.length;
      const bare =
        inJson &&
        /^\d+$/.test(found) &&
        /(?:"\s*:|[[,])\s*$/.test(text.slice(Math.max(start - 40, 0), start)) &&
        /^\s*[,\]}]/.test(text.slice(end, end + 40));
      result +=
        text.slice(copied, start) + (bare ? `"${this.#replacements.get(found)}n"` : this.#replacements.get(found));
      copied = end;
    }
    return copied === 0 ? text : result + text.slice(copied);
  }

  #at(text: string, start: number): string | undefined {
    for (const length of this.#lengths.get(text.slice(start, start + SHORTEST_SEARCHED)) ?? []) {
      const piece = text.slice(start, start + length);
      if (piece.length < length || !this.#replacements.has(piece)) continue;
      // A short number inside a longer one is chance.
      const embedded =
        /^\d{1,11}$/.test(piece) &&
        [text[start - 1], text[start + length]].some((edge = "") => edge === "." || WORD_CHARACTER.test(edge));
      if (!embedded) return piece;
    }
    return undefined;
  }
}
