import type { Identifier } from "../types.ts";

/** Where a file spells an identifier. */
export interface Found {
  of: Identifier;
  start: number;
  end: number;
}

export type Finder = (text: string, file: string) => Found[];

const REACH = 200;

/** What stands before an offset on its line, within reach. */
export function lineBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  return before.slice(before.lastIndexOf("\n") + 1);
}

export const lineAfter = (text: string, offset: number): string =>
  /^.*/.exec(text.slice(offset, offset + REACH))?.[0] ?? "";

/** The line up to an offset, with the lines that lead to it if it continues a list, a call or a key. */
export function leadUpTo(text: string, offset: number): string {
  const lines = text.slice(Math.max(0, offset - 3 * REACH), offset).split("\n");
  const continues = /^\s*(?:- |(?:value|default)\s*[:=]\s*)?(?:["'`][\w.-]*["'`],\s*)*["'`]?$/;
  const opening = lines.findLastIndex(
    (line, index) =>
      !continues.test(
        index === lines.length - 1 ? line : line.replace(/(?<=- )[\w.-]+\s*$|^\s*(?:type|description)\b.*/, ""),
      ),
  );
  return lines.slice(Math.max(opening, 0)).join("\n");
}
