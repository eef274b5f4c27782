import { NOTHING, optionsOf, type Piece, type Request, type Text, type Value } from "./values.ts";

const MOST_PARTS = 120;
const MOST_SPELLINGS = 16;
const DEEPEST = 12;

/** Stands in a spelling for what is not known. */
export const HOLE = "\0";

export const join = (parts: readonly (Piece | Value)[]): Text => ({
  is: "text",
  parts: parts
    .flatMap((part) => (part.is === "text" ? part.parts : [part]))
    .filter((part) => part.is !== "piece" || part.text !== "")
    .slice(0, MOST_PARTS),
});

/** A slash that a library puts between two parts of a path. It stands nowhere in the source. */
const SLASH: Piece = {
  is: "piece",
  start: -1,
  text: "/",
  site: { file: "", start: -1, end: -1, text: "/", role: "literal", written: "quoted" },
};

export const joinPath = (parts: readonly Value[]): Text =>
  join(parts.flatMap((part, index) => (index ? [SLASH, part] : [part])));

const slice = (piece: Piece, from: number, to?: number): Piece => ({
  ...piece,
  start: piece.start + from,
  text: piece.text.slice(from, to),
});

/** Puts values in place of what a pattern finds in a text's literal pieces. */
export function substitute(text: Text, pattern: RegExp, valueFor: (found: RegExpExecArray) => Value | undefined): Text {
  return join(
    text.parts.flatMap((part) => {
      if (part.is !== "piece") return [part];
      let done = 0;
      const parts = [...part.text.matchAll(pattern)].flatMap((found) => {
        const before = slice(part, done, found.index);
        done = found.index + found[0].length;
        return [before, valueFor(found) ?? NOTHING];
      });
      return [...parts, slice(part, done)];
    }),
  );
}

export function printf(format: Text, values: readonly Value[]): Text {
  let next = 0;
  return substitute(format, /%(\(\w+\))?[-+.\d]*[sdvqf]/g, () => values[next++]);
}

/** One way that a string may read. */
export interface Spelling {
  /** With `HOLE` for each unknown part. */
  text: string;
  parts: (Piece | Value)[];
  /** The URL objects that it was built from. */
  builders: Request[];
}

const EMPTY: Spelling = { text: "", parts: [], builders: [] };

export function spellingsOf(value: Piece | Value, depth = 0): Spelling[] {
  if (value.is === "piece") return [{ ...EMPTY, text: value.text, parts: [value] }];
  if (depth < DEEPEST) {
    if (value.is === "either")
      return value.options.flatMap((option) => spellingsOf(option, depth + 1)).slice(0, MOST_SPELLINGS);
    const builder = value.is === "outside" && !value.request?.made ? value.request : undefined;
    if (builder?.url)
      return spellingsOf(builder.url, depth + 1).map((each) => ({ ...each, builders: [...each.builders, builder] }));
    if (value.is === "text") {
      return value.parts.reduce(
        (heads: Spelling[], part) => {
          const tails = spellingsOf(part, heads.length < MOST_SPELLINGS ? depth + 1 : DEEPEST);
          const joined = heads.flatMap((head) =>
            tails.map((tail) => ({
              text: head.text + tail.text,
              parts: [...head.parts, ...tail.parts],
              builders: [...head.builders, ...tail.builders],
            })),
          );
          return joined.slice(0, MOST_SPELLINGS);
        },
        [EMPTY],
      );
    }
  }
  return [{ ...EMPTY, text: HOLE, parts: [value] }];
}

/** What stands at an offset of a spelling, and how far into it. */
export function partAt({ parts }: Spelling, offset: number): [part: Piece | Value, within: number] | undefined {
  let start = 0;
  for (const part of parts) {
    const length = part.is === "piece" ? part.text.length : 1;
    if (offset < start + length) return [part, offset - start];
    start += length;
  }
  return undefined;
}

/** A stretch of a spelling as it stands in the source, if it is all in one literal. */
export function pieceAt(spelling: Spelling, start: number, end: number): Piece | undefined {
  const [part, within = 0] = partAt(spelling, start) ?? [];
  if (part?.is !== "piece" || part.start < 0 || within + end - start > part.text.length) return undefined;
  return slice(part, within, within + end - start);
}

/** The text of a value that is wholly known. */
export function constantOf(value: Value | undefined): string | undefined {
  if (value?.is !== "text" || value.parts.some(({ is }) => is !== "piece")) return undefined;
  return value.parts.map((part) => (part as Piece).text).join("");
}

export const looksLikeUrl = (value: Value): boolean =>
  optionsOf(value).some((option) =>
    option.is === "text" || option.is === "outside"
      ? spellingsOf(option).some(
          ({ text }) =>
            /^[^\s"]*\/[^\s"]*$|^\0[a-z]/.test(text) && !/^(application|text|multipart)\/[\w.+-]+$/.test(text),
        )
      : false,
  );
