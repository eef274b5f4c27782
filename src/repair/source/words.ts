export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A quick test of a file's text, so that only files that hold one of the words are parsed. */
export function holdsAny(words: Iterable<string>, flags: "" | "i" = ""): (text: string) => boolean {
  const choices = [...new Set(words)].filter(Boolean).map(escapeRegExp);
  const pattern = new RegExp(choices.join("|"), flags);
  return (text) => choices.length > 0 && pattern.test(text);
}

export const offsetsOf = (pattern: RegExp, text: string): number[] =>
  [...text.matchAll(pattern)].map(({ index }) => index);
