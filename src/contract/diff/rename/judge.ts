import { canonical, quote } from "../finding.ts";
import type { Field } from "./field.ts";
import type { Verdict } from "./pair-up.ts";
import {
  CONTRASTS,
  HARMLESS,
  meaningOf,
  NEIGHBOURS,
  overlap,
  PARTIES,
  spelledWords,
  UNITS,
  VAGUE,
  WRAPPERS,
  wordsOf,
} from "./words.ts";

type Sign = [points: number, evidence: string];

/** A related name scores 2, which alone is below `ENOUGH`. */
const RELATED = 2;

/** A last word that only says how the thing is written: `tracking_number`, `customer_id`, `total_amount`. */
const FORMS = /^(?:(?!error|status)\w+ (?:id|number|code)|(?:total|subtotal|tax|fee|balance|price) amount)$/;

const nameOf = ({ path }: Field): string => path.at(-1) as string;
const without = (words: string[], others: string[]): string[] => words.filter((word) => !others.includes(word));

function conflictOf(mine: string[], theirs: string[]): string | undefined {
  const [onlyMine, onlyTheirs] = [without(mine, theirs), without(theirs, mine)];
  const numbers = { has: (word: string) => /^\d+$/.test(word) };
  for (const group of [UNITS, numbers, ...CONTRASTS]) {
    const [one, other] = [onlyMine, onlyTheirs].map((words) => words.find((word) => group.has(word)));
    if (one && other) return `"${one}" and "${other}" mean different things`;
  }
  return undefined;
}

function compareMeanings(mine: string[], theirs: string[], context: string[]): Sign | undefined {
  const [onlyMine, onlyTheirs] = [without(mine, theirs), without(theirs, mine)];
  const shared = without(mine, onlyMine);
  const extra = [...onlyMine, ...onlyTheirs];
  if (extra.length === 0) return [7, "the names mean the same"];
  if (shared.length === 0) {
    const areNeighbours = NEIGHBOURS.some((group) => extra.every((word) => group.has(word)));
    return areNeighbours ? [RELATED, "the names are close in meaning"] : undefined;
  }
  if (onlyMine.length > 0 && onlyTheirs.length > 0 && shared.every((word) => VAGUE.has(word))) return undefined;
  const [shorter, longer] = mine.length < theirs.length ? [mine, theirs] : [theirs, mine];
  const namesForm = extra.length === 1 && longer.at(-1) === extra[0] && FORMS.test(`${shorter.at(-1)} ${extra[0]}`);
  if (namesForm) return [4, `one name only adds "${extra[0]}"`];
  const isOwner = (word: string) => HARMLESS.has(word) || context.includes(word);
  // `userId` and `accountId` are two ids, and `id` is the user's only on a user.
  const needsOwner = shared.every((word) => VAGUE.has(word) || isOwner(word));
  const isHarmless = needsOwner
    ? (onlyMine.length === 0 || onlyTheirs.length === 0) &&
      extra.every((word) => context.includes(word) || /^(full|display|current)$/.test(word))
    : extra.every(isOwner) && mine.at(-1) === theirs.at(-1);
  return [isHarmless ? 4 : RELATED, `both names say "${shared.join(" ")}"`];
}

function compareNames(old: Field, now: Field, context: string[]): Sign | undefined {
  const [mine, theirs] = [old, now].map(({ path }) => meaningOf(path.join(" "))) as [string[], string[]];
  const isSameName = spelledWords(nameOf(old)).join("") === spelledWords(nameOf(now)).join("");
  if (old.path.length === 1 && now.path.length === 1) {
    if (isSameName)
      return [10, nameOf(old) === nameOf(now) ? "the name is the same" : "the names differ only in style"];
    return compareMeanings(mine, theirs, context);
  }
  const byPath = compareMeanings(mine, theirs, context);
  if (byPath?.[0] === 7) return [7, "the places say the same"];
  const byName = compareMeanings(meaningOf(nameOf(old)), meaningOf(nameOf(now)), context);
  if (!byName || byName[0] === RELATED)
    return byName ?? (byPath && /^(value|amount)$/.test(meaningOf(nameOf(now)).join()) ? byPath : undefined);
  const holders = [old, now].flatMap(({ path }) => path.slice(0, -1).flatMap(meaningOf));
  const isNeutral = holders.every((word) => WRAPPERS.has(word) || context.includes(word));
  const isTelling =
    !meaningOf(nameOf(old)).every((word) => VAGUE.has(word)) && (old.path.length === 1 || now.path.length === 1);
  const isOfOther =
    holders.some((word) => PARTIES.has(word)) ||
    ((old.isInEntity || now.isInEntity) && !holders.every((word) => HARMLESS.has(word)));
  const isQualified =
    holders.some((word) => CONTRASTS.some((group) => group.has(word))) && !holders.includes("address");
  return [
    isNeutral || (isTelling && !isQualified && !isOfOther) ? Math.min(6, byName[0]) : RELATED,
    isSameName ? "the name is the same" : byName[1],
  ];
}

function areCompatible(one: string[] | undefined, other: string[] | undefined): boolean {
  const kinds = (types: string[]) => types.map((type) => (type === "integer" ? "number" : type));
  return !one || !other || overlap(kinds(one), kinds(other)) > 0;
}

function compareDescriptions(old: Field, now: Field): Sign[] {
  const [mine, theirs] = [old, now].map(({ description = "" }) => wordsOf(description)) as [string[], string[]];
  if (mine.length < 2 || theirs.length < 2 || conflictOf(mine, theirs)) return [];
  if (mine.join() === theirs.join()) return [[mine.length > 2 ? 4 : 2, "the description is the same"]];
  return mine.length > 3 && overlap(mine, theirs) >= 0.8 ? [[2, "the descriptions are alike"]] : [];
}

function compareContents(old: Field, now: Field): Sign[] {
  const signs: Sign[] = [];
  const example = canonical(old.example) ?? "";
  const isTelling = example.length > 3 && !/^(true|false|null|"string")$/.test(example);
  if (isTelling && example === canonical(now.example)) signs.push([2, `both have the example ${quote(old.example)}`]);
  if (old.values && old.values.length > 1 && overlap(old.values, now.values ?? []) === 1)
    signs.push([2, "both allow the same values"]);
  if (old.pattern && old.pattern === now.pattern) signs.push([1, "both have the same pattern"]);
  if (old.format && old.format === now.format) signs.push([1, `both have the format ${old.format}`]);
  const [mine, theirs] = [old, now].map(({ members = [] }) => members.map((name) => meaningOf(name).join())) as [
    string[],
    string[],
  ];
  if (mine.length > 1 && overlap(mine, theirs) >= 0.6) {
    // Fields of one named type, such as an author and a reviewer, are alike without being one.
    const isOwn = (field: Field) =>
      !field.schemaName || overlap(meaningOf(field.schemaName), meaningOf(nameOf(field))) > 0;
    signs.push([isOwn(old) || isOwn(now) ? 4 : 1, "they hold the same fields"]);
  }
  return signs;
}

/** For a unit that only one of the names has. */
function keepsUnit(unit: string, old: Field, now: Field): boolean {
  const isMoney = unit === "cent" || unit === "minor";
  const words = ({ path, description }: Field) => wordsOf(`${path.join(" ")} ${description}`);
  const says = (field: Field) => words(field).some((word) => word === unit || (isMoney && /^(cent|minor)$/.test(word)));
  const hasSameExample = Number(old.example) > 1 && old.example === now.example;
  // A sum in cents does not fit a whole number of anything larger.
  const isStillWhole =
    isMoney &&
    now.types?.join() === "integer" &&
    (old.example === undefined || now.example === undefined) &&
    !words(now).some((word) => UNITS.has(word) || /^(major|whole|unit|micro|euro|pound)$/.test(word));
  return old.types?.join() === now.types?.join() && (hasSameExample || (says(old) && (says(now) || isStillWhole)));
}

/** Whether two fields are one under two names. `context` has the names of what holds them. */
export function judgeRename(old: Field, now: Field, context: string[] = []): Verdict {
  const refuse = (reason: string): Verdict => ({ score: 0, evidence: [], reason });
  const name = compareNames(old, now, context.flatMap(meaningOf));
  const [mine, theirs] = [old, now].map(({ path }) => meaningOf(path.join(" "))) as [string[], string[]];
  const conflict = conflictOf(mine, theirs);
  if (conflict) return refuse(conflict);
  if (!areCompatible(old.types, now.types) || !areCompatible(old.itemTypes, now.itemTypes))
    return refuse("their types differ");
  const isSameWord = (name?.[0] ?? 0) >= 7;
  if (!isSameWord && old.values && now.values && overlap(old.values, now.values) === 0)
    return refuse("they allow different values");
  if (!isSameWord && old.types?.includes("string") && old.format && now.format && old.format !== now.format)
    return refuse("their formats differ");

  const signs = [...(name ? [name] : []), ...compareDescriptions(old, now), ...compareContents(old, now)];
  const score = signs.reduce((sum, [points]) => sum + points, 0);
  if (!name && (old.path.length > 1 || now.path.length > 1 ? score < 6 : score < 4))
    return refuse("the names mean different things");
  const evidence = [
    ...signs.map(([, text]) => text),
    ...(old.types && now.types ? [`both are of type ${old.types.join(" or ")}`] : []),
  ];
  const reason = "too little shows that they are one";
  const unit = [...without(mine, theirs), ...without(theirs, mine)].find((word) => UNITS.has(word));
  if (name && unit && keepsUnit(unit, old, now)) {
    return { score: score + 2, evidence: [...evidence, "both are in the same unit"], reason };
  }
  if (unit) return { score: RELATED, evidence, reason: "the unit may have changed" };
  return { score, evidence, reason };
}
