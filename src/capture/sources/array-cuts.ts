const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [
  0x22, 0x5c, 0x2c, 0x5b, 0x5d, 0x7b, 0x7d,
];

const SHORT_RUN = 128;

/** The offset of the closing quote. If there is none: the length, or one more after a last backslash. */
function endOfString(chunk: Buffer, from: number): number {
  const { length } = chunk;
  let [at, runEnd] = [from, from + SHORT_RUN];
  while (at < length) {
    const byte = chunk[at];
    if (byte === QUOTE) return at;
    if (byte === BACKSLASH) {
      at += 2;
      runEnd = at + SHORT_RUN;
    } else if (++at === runEnd) {
      // A long run with no escape, such as an image: go straight to the next quote, or the backslashes before it.
      const quote = chunk.indexOf(QUOTE, at);
      at = quote < 0 ? length : quote;
      while (at > runEnd && chunk[at - 1] === BACKSLASH) at--;
    }
  }
  return at;
}

/**
 * Finds where a long JSON array can be cut between two members, so that JSON.parse can take it piece by piece.
 * A parser that streams is several times slower than that. This one checks nothing.
 */
export class ArrayCuts {
  #depth = 0;
  #inString = false;
  /** 1 if the last chunk ended in a backslash. */
  #skip = 0;

  /** The offset of the last comma between members, or -1. The first chunk starts just inside the array. */
  lastIn(chunk: Buffer): number {
    if (this.#depth < 0 || chunk.length === 0) return -1;
    const { length } = chunk;
    let [depth, last] = [this.#depth, -1];
    let at = this.#inString ? endOfString(chunk, this.#skip) + 1 : 0;
    for (; at < length && depth >= 0; at++) {
      const byte = chunk[at];
      if (byte === QUOTE) at = endOfString(chunk, at + 1);
      else if (byte === OPEN_MAP || byte === OPEN_LIST) depth++;
      else if (byte === CLOSE_MAP || byte === CLOSE_LIST) depth--;
      else if (byte === COMMA && depth === 0) last = at;
    }
    // Only an open string leads past the end.
    [this.#depth, this.#inString, this.#skip] = [depth, at > length, Math.max(at - length - 1, 0)];
    return last;
  }
}
