import { countBelow } from "./search.ts";

const MAX_CONTEXT = 200;

/** Finds the line of an offset in a text. */
export class Lines {
  readonly #text: string;
  readonly #starts = [0];

  constructor(text: string) {
    this.#text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
  }

  get count(): number {
    return this.#starts.length;
  }

  /** Counts from 1. */
  lineAt(offset: number): number {
    return Math.max(1, countBelow(this.#starts, offset + 1));
  }

  /** The offset at which a line starts; the text's length past the last line. */
  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.#text.length;
  }

  /** The line around an offset, trimmed, and cut short if it is long. */
  contextAt(offset: number): string {
    const line = this.lineAt(offset);
    const [start, end] = [this.startOf(line), this.startOf(line + 1)];
    const from = end - start > MAX_CONTEXT ? Math.max(start, offset - MAX_CONTEXT / 2) : start;
    return this.#text.slice(from, Math.min(end, from + MAX_CONTEXT)).trim();
  }
}
