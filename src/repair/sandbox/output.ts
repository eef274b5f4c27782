import { stripVTControlCharacters } from "node:util";
import { encodings, spellings } from "../../redact/encodings.ts";

/** Replaces each secret, however it is escaped or encoded, by its name. */
export class Scrubber {
  readonly longest: number;
  readonly #forms: [text: string, name: string][];

  constructor(secrets: Record<string, string>) {
    this.#forms = Object.entries(secrets)
      .flatMap(([name, value]) => {
        // A key of several lines may be printed with each line indented.
        const lines = value.split(/\r?\n/).filter((line) => line.length >= 8);
        const forms = new Set([...spellings(value), ...encodings(value), value.trim(), ...lines]);
        return [...forms].filter(Boolean).map((text): [string, string] => [text, name]);
      })
      .sort(([left], [right]) => right.length - left.length);
    this.longest = this.#forms[0]?.[0].length ?? 0;
  }

  scrub(text: string): string {
    return this.#forms.reduce((rest, [form, name]) => rest.replaceAll(form, `[secret ${name}]`), text);
  }
}

/** The start and the end of a stream, in bounded memory. */
export class BoundedOutput {
  readonly #half: number;
  #head = "";
  #tail = "";
  #length = 0;

  constructor(limit: number) {
    this.#half = Math.ceil(limit / 2);
  }

  add(text: string): void {
    const room = this.#half - this.#head.length;
    this.#length += text.length;
    this.#head += text.slice(0, room);
    this.#tail += text.slice(room);
    if (this.#tail.length > 2 * this.#half) this.#tail = this.#tail.slice(-this.#half);
  }

  get isCut(): boolean {
    return this.#length > 2 * this.#half;
  }

  text(scrubber: Scrubber): string {
    const clean = (text: string): string => scrubber.scrub(stripVTControlCharacters(text));
    if (!this.isCut) return clean(this.#head + this.#tail);
    // Beside the cut there may be half a secret.
    const head = clean(this.#head);
    const tail = clean(this.#tail.slice(-this.#half)).slice(scrubber.longest);
    return `${head.slice(0, Math.max(head.length - scrubber.longest, 0))}\n[output left out]\n${tail}`;
  }
}
