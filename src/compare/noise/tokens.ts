import { TIME_SOURCE } from "./times.ts";

/** Words, with a time as one word. Split by it, a text alternates separator and word. */
const WORD = new RegExp(String.raw`(${TIME_SOURCE}|(?:(?!${TIME_SOURCE})[^\s"'<>,;&?()[\]{}|])+)`);
/** The pieces of a word such as a URL, `key=value` or `12.5ms`. */
const PIECE = new RegExp(
  String.raw`(${TIME_SOURCE}|\d+\.\d+(?![\d.-])|\d+(?=(?:ms|us|ns|s)\b)|(?:%[0-9A-F]{2})+|[\p{L}\p{N}_-]+)`,
  "u",
);
const BASE64 = /^(?:[A-Za-z0-9+/_-]|%2[BF]){12,}(?:=|%3D){0,2}$/;
const WHOLE_TIME = new RegExp(`^(?:${TIME_SOURCE})$`);

const LONG_TEXT = 10_000;
const MARGIN = 2000;

export interface Token {
  /** Where it stands in its text, so that what one case shows of it can be used in another. */
  position: string;
  /** The legacy's, the candidate's, then those of the legacy's further samples. */
  texts: string[];
}

/**
 * Lines up the legacy's text, the candidate's and the legacy's further samples, and returns the tokens at which the
 * candidate differs. Undefined means that the candidate's text is built differently, where the legacy's samples agree
 * on how it is built.
 */
export function differingTokens(texts: string[]): Token[] | undefined {
  const words = lineUp(
    { position: "", texts: (texts[0] as string).length > LONG_TEXT ? aroundDifferences(texts) : texts },
    WORD,
  );
  if (!words) return undefined;
  const tokens: Token[] = [];
  for (const word of words) {
    const pieces = word.texts.some((text) => WHOLE_TIME.test(text) || /\s/.test(text)) ? [word] : piecesOf(word);
    if (!pieces) return undefined;
    tokens.push(...pieces);
  }
  return tokens;
}

/** Leaves out what all the texts start and end with, but for a margin that keeps the first and last token whole. */
function aroundDifferences(texts: string[]): string[] {
  const [first = "", ...others] = texts;
  const shortest = Math.min(...texts.map(({ length }) => length));
  let [start, end] = [shortest, shortest];
  for (const other of others) {
    let [same, sameFromEnd] = [0, 0];
    while (same < start && first[same] === other[same]) same++;
    while (sameFromEnd < end && first[first.length - sameFromEnd - 1] === other[other.length - sameFromEnd - 1])
      sameFromEnd++;
    [start, end] = [same, sameFromEnd];
  }
  const [cutStart, cutEnd] = [start, Math.min(end, shortest - start)].map((length) => Math.max(length - MARGIN, 0)) as [
    number,
    number,
  ];
  return texts.map((text) => text.slice(cutStart, text.length - cutEnd));
}

function piecesOf(word: Token): Token[] | undefined {
  // Base64 holds slashes and pluses at random, so it cannot be split at them as a path is.
  const name = /^[\w-]+=(?=[^=])/.exec(word.texts[0] as string)?.[0] ?? "";
  const texts = word.texts.map((text) => (text.startsWith(name) ? text.slice(name.length) : ""));
  const directory = /^(?:\/|%2F)?[a-z0-9]{2,}(?:\/|%2F)/.exec(texts[0] as string)?.[0];
  const isPath = directory !== undefined && texts.slice(1).some((text) => text.startsWith(directory));
  return !isPath && texts.every((text) => BASE64.test(text)) ? [{ ...word, texts }] : lineUp(word, PIECE);
}

function lineUp({ position, texts }: Token, splitter: RegExp): Token[] | undefined {
  const split = texts.map((text) => text.split(splitter));
  const [legacy, candidate, ...samples] = split as [string[], string[], ...string[][]];
  const builtLikeLegacy = (parts: string[]): boolean =>
    parts.length === legacy.length && parts.every((part, index) => index % 2 === 1 || part === legacy[index]);
  if (!samples.every(builtLikeLegacy)) {
    const middle = varyingMiddle(split);
    return middle && [{ position, texts: middle }];
  }
  if (!builtLikeLegacy(candidate)) return undefined;
  const differing = [...legacy.keys()].filter((index) => legacy[index] !== candidate[index]);
  return differing.map((index) => ({
    position: `${position}.${index}`,
    texts: split.map((parts) => parts[index] as string),
  }));
}

/** The legacy varies in how the text is built. What all its samples start and end with is still fixed. */
function varyingMiddle(split: string[][]): string[] | undefined {
  const [legacy, candidate, ...samples] = split as [string[], string[], ...string[][]];
  const shortest = Math.min(legacy.length, ...samples.map(({ length }) => length));
  const agreeAt = (index: number): boolean => samples.every((parts) => parts.at(index) === legacy.at(index));
  let start = 0;
  while (start < shortest && agreeAt(start)) start++;
  let end = 0;
  while (start + end < shortest && agreeAt(-end - 1)) end++;
  const frame = (parts: string[]): string =>
    [...parts.slice(0, start), "", ...parts.slice(parts.length - end)].join("\0");
  if (frame(candidate) !== frame(legacy)) return undefined;
  return split.map((parts) => parts.slice(start, parts.length - end).join(""));
}
