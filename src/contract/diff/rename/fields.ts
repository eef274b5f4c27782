import { ensure } from "../../../model/maps.ts";
import { listSome } from "../../../model/words.ts";
import type { Both } from "../finding.ts";
import { Claims } from "./claims.ts";
import type { Field } from "./field.ts";
import { judgeRename } from "./judge.ts";
import { ENOUGH, type Match, pairUp } from "./pair-up.ts";
import { spelledWords } from "./words.ts";

export type Rename<Item> = Both<Item> & { evidence: string[] };

export interface Doubt {
  candidates: string[];
  refusal: string;
}

/** Past this many pairs, only names that are spelt alike are judged. */
const MAX_JUDGED = 10_000;

const shown = ({ path }: Field): string => path.join(".");
const spelling = ({ path }: Field): string => spelledWords(path.join(" ")).join("");
const holderOf = ({ path }: Field): string => path.slice(0, -1).join(".");

function judgeAll<Item extends Field>(gone: Item[], added: Item[], context: string[]): Match<Item>[] {
  const bySpelling = gone.length * added.length > MAX_JUDGED ? new Map<string, Item[]>() : undefined;
  if (bySpelling) for (const field of added) ensure(bySpelling, spelling(field), () => []).push(field);
  return gone.flatMap((old) =>
    (bySpelling ? (bySpelling.get(spelling(old)) ?? []) : added).map((now) => ({
      old,
      new: now,
      ...judgeRename(old, now, context),
    })),
  );
}

/** `name` alone may not be `address.name`, but it is when `street` and `city` go there too. */
function backCompanions(matches: Match<Field>[]): void {
  const routeOf = (match: Match<Field>) =>
    (match.old.path.length === 1) !== (match.new.path.length === 1) && `${holderOf(match.old)}>${holderOf(match.new)}`;
  const routes = new Set(matches.filter(({ score }) => score >= ENOUGH).map(routeOf));
  for (const match of matches) {
    const route = routeOf(match);
    if (
      !route ||
      match.score === 0 ||
      match.score >= ENOUGH ||
      match.old.path.at(-1) !== match.new.path.at(-1) ||
      !routes.has(route)
    )
      continue;
    match.score = ENOUGH;
    match.evidence.push("other fields moved the same way");
  }
}

function byOld<Item>(matches: Match<Item>[]): Map<Item, Match<Item>[]> {
  const groups = new Map<Item, Match<Item>[]>();
  for (const match of matches) ensure(groups, match.old, () => []).push(match);
  return groups;
}

function doubtOf(open: Match<Field>[], refused: Match<Field>[]): Doubt | undefined {
  const candidates = open.map((match) => shown(match.new));
  const [best] = open;
  if (open.length > 1) return { candidates, refusal: `it is ambiguous: it could have become ${listSome(candidates)}` };
  if (best) {
    const reason = best.score < ENOUGH ? best.reason : "it is ambiguous: another removed field fits it as well";
    return { candidates, refusal: `it may have become ${shown(best.new)}, but ${reason}` };
  }
  const reasons = refused.map((match) => `${shown(match.new)} (${match.reason})`);
  return refused.length > 0 ? { candidates, refusal: `it is not taken to be ${listSome(reasons, 3)}` } : undefined;
}

/**
 * Pairs removed fields with added ones. For each that stays unpaired beside something added, `doubts` says why, under
 * its dotted path, and `open` has the likely pairs among them. `context` has the names of what holds the fields.
 */
export function matchFields<Item extends Field>(
  gone: Item[],
  added: Item[],
  context: string[] = [],
): { renames: Rename<Item>[]; open: Both<Item>[]; doubts: Map<string, Doubt> } {
  const matches = judgeAll(gone, added, context);
  backCompanions(matches);
  // A whole object that was renamed takes its fields along, so those are paired only afterwards.
  const isTop = (match: Match<Item>) => match.old.path.length === 1 && match.new.path.length === 1;
  const claims = { old: new Claims(), new: new Claims() };
  const wholes = pairUp<Item>(
    matches.filter((match) => isTop(match) && match.old.members?.length),
    claims,
  ).taken;
  const { taken, open } = pairUp<Item>(matches, claims);
  const refused = matches.filter((match) => match.score === 0 && isTop(match) && !claims.new.has(match.new));
  const [paired, undecided, ruledOut] = [byOld([...wholes, ...taken]), byOld(open), byOld(refused)];
  const doubts = new Map<string, Doubt>();
  for (const field of gone.filter((each) => !claims.old.has(each))) {
    const doubt = doubtOf(undecided.get(field) ?? [], ruledOut.get(field) ?? []);
    if (doubt) doubts.set(shown(field), doubt);
  }
  return { renames: gone.flatMap((field) => paired.get(field) ?? []), open, doubts };
}
