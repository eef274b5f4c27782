/** The groups that arise when items with a key in common are joined. */
export function connected<Item>(items: Item[], keysOf: (item: Item) => string[]): Item[][] {
  const groupOf = new Map<string, Item[]>();
  const groups = new Set<Item[]>();
  for (const item of items) {
    const [group = [], ...others] = new Set(
      keysOf(item).flatMap((key) => (groupOf.has(key) ? [groupOf.get(key)] : [])),
    );
    const joining = [...others.flatMap((other) => other ?? []), item];
    for (const other of others) groups.delete(other as Item[]);
    group.push(...joining);
    groups.add(group);
    for (const key of joining.flatMap(keysOf)) groupOf.set(key, group);
  }
  return [...groups];
}

/** A subset for which `holds` is still true, and from which no single item can go. */
export async function shrink<Item>(items: Item[], holds: (subset: Item[]) => Promise<boolean>): Promise<Item[]> {
  let kept = items;
  for (let size = Math.ceil(items.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2))
    for (let start = 0; start < kept.length; ) {
      const without = kept.toSpliced(start, size);
      if (await holds(without)) kept = without;
      else start += size;
    }
  return kept;
}
