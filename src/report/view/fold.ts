import { plural } from "../../model/words.ts";
import type { Limits } from "./limits.ts";
import type { Line } from "./side-by-side.ts";

/** Lines in sight, or a fold. `omitted` counts the lines that are not there at all. */
export interface Block {
  lines: Line[];
  /** What the fold says of itself. */
  fold?: string;
  omitted?: number;
}

const NEIGHBOURS = 2;
const FEWEST_FOLDED = 3;
const LONGEST_UNFOLDED = 10;

/** Keeps each marked line, its neighbours and the lines that open what holds it, and folds the rest. */
export function fold(lines: Line[], limits: Pick<Limits, "openLines" | "foldedLines">): Block[] {
  if (lines.length <= LONGEST_UNFOLDED) return [{ lines }];
  const inSight = linesInSight(lines);
  const blocks: Block[] = [];
  let { openLines, foldedLines } = limits;
  for (let start = 0, end = 0; start < lines.length; start = end) {
    while (end < lines.length && inSight[end] === inSight[start]) end++;
    const size = end - start;
    if (inSight[start] || size < FEWEST_FOLDED) {
      const shown = Math.min(size, openLines);
      if (shown > 0) blocks.push({ lines: lines.slice(start, start + shown) });
      openLines -= shown;
      const omitted = lines.length - start - shown;
      if (shown < size) return [...blocks, { lines: [], fold: label(omitted, "more"), omitted }];
    } else {
      const kept = Math.min(size, foldedLines);
      foldedLines -= kept;
      blocks.push({ lines: lines.slice(start, start + kept), fold: label(size, "unchanged"), omitted: size - kept });
    }
  }
  return blocks;
}

const label = (size: number, kind: string): string => plural(size, `${kind} line`);

function linesInSight(lines: Line[]): boolean[] {
  const inSight = lines.map(() => false);
  const openers: number[] = [];
  for (const [index, { depth, mark }] of lines.entries()) {
    openers.length = depth;
    openers.push(index);
    if (!mark) continue;
    for (const opener of openers) inSight[opener] = true;
    inSight.fill(true, Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
  }
  return inSight;
}
