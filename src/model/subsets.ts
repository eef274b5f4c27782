/** Every subset of one size. */
export function* subsets<Item>(items: Item[], size: number): Generator<Item[]> {
  if (size === 0) return yield [];
  for (const [index, item] of items.entries())
    for (const rest of subsets(items.slice(index + 1), size - 1)) yield [item, ...rest];
}
