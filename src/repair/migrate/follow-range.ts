import { distinctEdits } from "../plan/edits.ts";
import type { Edit } from "../plan/format.ts";
import { firstWhere } from "../source/search.ts";

export interface Range {
  start: number;
  end: number;
}

/** For the edits of one file: widens a range over those that touch it, and finds it in the edited text. */
export function rangeFollower(given: Edit[]): (range: Range) => { before: Range; after: Range; isEdited: boolean } {
  const edits = distinctEdits(given).sort((left, right) => left.start - right.start || left.end - right.end);
  const growth = [0];
  for (const { before, after } of edits) growth.push((growth.at(-1) as number) + after.length - before.length);
  return (range) => {
    const first = firstWhere(edits.length, (index) => (edits[index] as Edit).end >= range.start);
    const past = firstWhere(edits.length, (index) => (edits[index] as Edit).start > range.end);
    const touching = edits.slice(first, past);
    const start = Math.min(range.start, touching[0]?.start ?? Infinity);
    const end = Math.max(range.end, touching.at(-1)?.end ?? 0);
    const after = { start: start + (growth[first] as number), end: end + (growth[past] as number) };
    return { before: { start, end }, after, isEdited: touching.length > 0 };
  };
}
