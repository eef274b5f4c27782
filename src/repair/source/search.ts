/** The first index below `count` that passes, or else `count`. Each index after one that passes has to pass too. */
export function firstWhere(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** How many of these numbers, which are in order, are below `limit`. */
export const countBelow = (sorted: readonly number[], limit: number): number =>
  firstWhere(sorted.length, (index) => (sorted[index] as number) >= limit);
