import { type Both, mapBoth } from "../finding.ts";
import { areApart, type Branch } from "./branches.ts";
import { discriminatorOf } from "./discriminator.ts";
import { factsOf, isClosed } from "./facts.ts";
import { areRangesApart } from "./limits.ts";
import type { SchemaFinding } from "./pair.ts";
import type { Union, View } from "./view.ts";

/** Every branch is held against every other, so a larger union is left out. */
const MAX_BRANCHES = 100;

function mayShareValue(one: View, other: View): boolean {
  const [mine, theirs] = [factsOf(one).values, factsOf(other).values];
  if (mine && theirs && ![...mine.keys()].some((value) => theirs.has(value))) return false;
  return !areApart(one, other) && !areRangesApart(one, other);
}

/** Whether a value that has only the fields of its own branch may fit the other too. */
function spillsInto(own: View, other: View): boolean {
  const knows = (view: View) => (name: string) => view.properties.has(name) || factsOf(view).required.has(name);
  const needs = (view: View) => [...factsOf(view).required.keys()];
  const differIn = (keyword: string) => {
    const [mine, theirs] = [own, other].map((view) => view.find(keyword)?.value);
    return mine !== undefined && theirs !== undefined && mine !== theirs;
  };
  return (
    needs(other).every(knows(own)) &&
    (!isClosed(other) || needs(own).every(knows(other))) &&
    !["format", "pattern"].some(differIn) &&
    mayShareValue(own, other)
  );
}

/** `oneOf` refuses a value that fits two branches, so a new or wider branch can take values away. */
export function compareOverlap(
  views: Both<View>,
  unions: Both<Union | undefined>,
  branches: Both<Branch[]>,
  kept: Both<Branch>[],
): SchemaFinding[] {
  const isExclusive = mapBoth(unions, (union) => union?.node.key === "oneOf");
  if (discriminatorOf(views.new) || Math.max(branches.old.length, branches.new.length) > MAX_BRANCHES) return [];
  const meetsAnother = (pair: Both<Branch>, side: "old" | "new", meets: typeof spillsInto): boolean =>
    branches[side].some((other) => other !== pair[side] && meets(pair[side].view, other.view));
  const at = { new: unions.new?.node };
  if (!isExclusive.new) {
    const combines = isExclusive.old && unions.new && kept.some((pair) => meetsAnother(pair, "new", mayShareValue));
    return combines ? [{ rule: "alternatives-combine", text: "may now fit several branches at once", ...at }] : [];
  }
  const overlaps = kept.some((pair) => {
    // What was no union at all was sent with its own fields only.
    if (!unions.old) return branches.new.some((other) => other !== pair.new && spillsInto(pair.old.view, other.view));
    if (!isExclusive.old) return meetsAnother(pair, "new", mayShareValue);
    return meetsAnother(pair, "new", spillsInto) && !meetsAnother(pair, "old", spillsInto);
  });
  const text = "has to fit exactly one branch of oneOf, and may now fit several";
  return overlaps ? [{ rule: "alternatives-overlap", text, ...at }] : [];
}
