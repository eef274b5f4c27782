/** `totalCents` and `total_cents` both give "total" and "cent". */
export const wordsOf = (text: string): string[] =>
  (
    text
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  ).map((word) => word.replace(/(?<=..)s$/, ""));

/** The share of their words that two names have in common. */
export function likeness(left: string, right: string): number {
  const [mine, theirs] = [new Set(wordsOf(left)), new Set(wordsOf(right))];
  return [...mine].filter((word) => theirs.has(word)).length / (new Set([...mine, ...theirs]).size || 1);
}

/** Pairs the best matches first. A score of 0 is no match, and a tie is left to a person. */
export function pairUp<Item>(
  lefts: Item[],
  rights: Item[],
  score: (left: Item, right: Item) => number,
): [Item, Item][] {
  let open = lefts
    .flatMap((left) => rights.map((right) => ({ left, right, score: score(left, right) })))
    .filter((match) => match.score > 0)
    .sort((one, other) => other.score - one.score);
  const pairs: [Item, Item][] = [];
  for (let best = open[0]; best; best = open[0]) {
    const { left, right, score: highest } = best;
    const rivals = open.filter((match) => match.left === left || match.right === right);
    if (rivals[1]?.score !== highest) pairs.push([left, right]);
    open = open.filter((match) => match.left !== left && match.right !== right);
  }
  return pairs.sort(([one], [other]) => lefts.indexOf(one) - lefts.indexOf(other));
}
