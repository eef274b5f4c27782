import { ensure } from "../../../model/maps.ts";
import type { Both } from "../finding.ts";

/** How much speaks for two things being one. 0 is nothing, or something against. */
export interface Verdict {
  score: number;
  evidence: string[];
  /** Why the two are not taken for one, should the score be too low. */
  reason: string;
}

export type Match<Item> = Both<Item> & Verdict;

export const ENOUGH = 4;
/** How far ahead of every rival a match has to be. */
const LEAD = 3;

/** Takes the matches that are good enough and clearly ahead, the best first. `open` has those that stay undecided. */
export function pairUp<Item>(
  matches: Match<Item>[],
  used: Both<{ add(item: Item): unknown; has(item: Item): boolean }> = { old: new Set(), new: new Set() },
): { taken: Match<Item>[]; open: Match<Item>[] } {
  const taken: Match<Item>[] = [];
  let open = matches.filter(({ score }) => score > 0).sort((one, other) => other.score - one.score);
  const rivals = new Map<Item, Match<Item>[]>();
  for (const match of open) for (const item of [match.old, match.new]) ensure(rivals, item, () => []).push(match);
  const isOpen = (match: Match<Item>) => !used.old.has(match.old) && !used.new.has(match.new);
  const isAhead = (match: Match<Item>) =>
    [match.old, match.new].every((item) =>
      rivals.get(item)?.every((rival) => rival === match || rival.score <= match.score - LEAD || !isOpen(rival)),
    );
  for (let before = -1; before < taken.length; open = open.filter(isOpen)) {
    before = taken.length;
    for (const match of open) {
      if (match.score < ENOUGH || !isOpen(match) || !isAhead(match)) continue;
      taken.push(match);
      used.old.add(match.old);
      used.new.add(match.new);
    }
  }
  return { taken, open };
}
