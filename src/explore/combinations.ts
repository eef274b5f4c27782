import { subsets } from "../model/subsets.ts";

/** Up to this many rows, every combination is tried. */
const MOST_FOR_ALL = 400;
const MOST_COLUMNS = 16;

function product(sizes: readonly number[]): number[][] {
  return sizes.reduce<number[][]>(
    (rows, size) => rows.flatMap((row) => Array.from({ length: size }, (_, choice) => [...row, choice])),
    [[]],
  );
}

/**
 * Rows of choices, one for each column, in which every choice of any three columns meets. Where that would take too
 * long, `strength` says that only pairs do.
 */
export function combinations(sizes: readonly number[]): { rows: number[][]; strength: number } {
  if (sizes.reduce((count, size) => count * size, 1) <= MOST_FOR_ALL) return { rows: product(sizes), strength: 3 };
  const largest = sizes.toSorted((left, right) => right - left).slice(0, 3);
  const isSmall = sizes.length <= MOST_COLUMNS && largest.reduce((count, size) => count * size) <= 1500;
  const strength = isSmall ? 3 : 2;
  const rows: (number | undefined)[][] = [];
  for (const columns of subsets([...sizes.keys()], Math.min(strength, sizes.length))) {
    for (const choices of product(columns.map((column) => sizes[column] as number))) {
      const has = (row: (number | undefined)[], orFree: boolean): boolean =>
        columns.every((column, at) => row[column] === choices[at] || (orFree && row[column] === undefined));
      if (rows.some((row) => has(row, false))) continue;
      const row = rows.find((each) => has(each, true)) ?? (rows[rows.push([]) - 1] as number[]);
      for (const [at, column] of columns.entries()) row[column] = choices[at];
    }
  }
  return { rows: rows.map((row) => sizes.map((_, column) => row[column] ?? 0)), strength };
}
