import { grouped, plural } from "../../model/words.ts";
import { printable } from "../printable.ts";

/** A text alone, or what comes before a change, the change, and what follows it. */
export type Cell = [whole: string] | [before: string, changed: string, after: string];

export const count = grouped;

/** Text from a server or a user, with nothing hidden in it, and cut to a length. What is cut is counted. */
export function clip(text: string, most: number, keepLines = false): string {
  if (text.length <= most) return printable(text, keepLines);
  return `${printable(text.slice(0, most), keepLines)}… (${plural(text.length - most, "more character")})`;
}

const IN_WORD = /[\p{L}\p{N}.\ud800-\udfff]/u;

/** Two texts with the words that differ set apart. A long start that they share is cut, so that the change shows. */
export function contrast(lead: string, left: string, right: string, most: number): [Cell, Cell] {
  const shortest = Math.min(left.length, right.length);
  const inWord = (index: number): boolean => IN_WORD.test(left[index] ?? "");
  let [start, tail] = [0, 0];
  while (start < shortest && left[start] === right[start]) start++;
  while (tail < shortest - start && left[left.length - tail - 1] === right[right.length - tail - 1]) tail++;
  for (const floor = Math.max(0, start - 40); start > floor && inWord(start - 1); ) start--;
  for (const floor = Math.max(0, tail - 40); tail > floor && inWord(left.length - tail); ) tail--;
  const context = Math.floor(most / 4);
  const skipped = start > most / 2 ? start - context : 0;
  const before = `${skipped > 0 ? `(${plural(skipped, "character")}) …` : ""}${printable(left.slice(skipped, start))}`;
  const cell = (text: string): Cell => [
    lead + before,
    clip(text.slice(start, text.length - tail), most),
    clip(text.slice(text.length - tail), context),
  ];
  return [cell(left), cell(right)];
}

const ENDS_WITH_VALUE = /^([^"{]+?)(?::|; it was) ([[{"].{60,})$/s;

/** A finding's message starts with its caller and request, and may end with a long value. */
export function splitMessage({ message, operation }: { message: string; operation?: string }) {
  const colon = operation === undefined ? -1 : message.indexOf(": ");
  const said = colon < 0 ? message : message.slice(colon + 2);
  const [, what = said, value] = ENDS_WITH_VALUE.exec(said) ?? [];
  return { where: message.slice(0, Math.max(colon, 0)), what, value };
}

export const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** The page reads these from its address: a case to open, or filters for the map. */
export function link(parameters: Record<string, string>): string {
  const pairs = Object.entries(parameters).map(([name, value]): [string, string] => [name, printable(value)]);
  return `#${new URLSearchParams(pairs)}`;
}

/** The first of a list, and how many were left out. */
export function firstOf<Item>(items: readonly Item[], most: number): { shown: Item[]; more: string | undefined } {
  return { shown: items.slice(0, most), more: items.length > most ? count(items.length - most) : undefined };
}
