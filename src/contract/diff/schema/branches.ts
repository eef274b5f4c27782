import type { Node } from "../../node.ts";
import { type Both, canonical } from "../finding.ts";
import { overlap } from "../rename/words.ts";
import { factsOf, isScalarView, sharedTypes } from "./facts.ts";
import { isAssertion } from "./keywords.ts";
import type { View } from "./view.ts";

export interface Branch {
  node: Node | undefined;
  view: View;
  /** A discriminator selects it by its name, which is then part of every value. */
  goesByName?: boolean;
}

/** Past this many pairs, branches that share neither name nor text are not searched for likeness. */
const MAX_TRIED = 10_000;

/** The keywords and fields that a schema speaks of. */
export const featuresOf = (view: View): string[] => [
  ...[...view.keywords].filter((keyword) => isAssertion(keyword) && keyword !== "oneOf" && keyword !== "anyOf"),
  ...[...view.properties.keys()].map((name) => `.${name}`),
  ...[...factsOf(view).required.keys()].map((name) => `!${name}`),
];

const valuesAt = (view: View, name: string): string[] | undefined => {
  const { values } = factsOf(view.of(view.properties.get(name) ?? []));
  return values && [...values.keys()];
};

/** Whether no value can fit both, by their types or by a field that tells them apart. */
export function areApart(one: View, other: View): boolean {
  const [mine, theirs] = [factsOf(one).types, factsOf(other).types];
  if (mine && theirs && sharedTypes(mine, theirs).length === 0) return true;
  return [...one.properties.keys()].some((name) => {
    const [own, others] = [valuesAt(one, name), valuesAt(other, name)];
    return own && others && !own.some((value) => others.includes(value));
  });
}

function likeness(one: View, other: View): number {
  if (areApart(one, other)) return 0;
  const share = overlap(featuresOf(one), featuresOf(other));
  if (one.properties.size === 0 || other.properties.size === 0) {
    const isAlike = isScalarView(one) === isScalarView(other) && one.properties.size === other.properties.size;
    return isAlike ? share : 0;
  }
  const shared = [...one.properties.keys()].filter((name) => other.properties.has(name)).length;
  return shared / Math.min(one.properties.size, other.properties.size) > 0.5 ? share : 0;
}

const KEYS: ((branch: Branch) => unknown)[] = [
  ({ view }) => view.name,
  ({ node }) => node && canonical(node.value),
  ({ view }) => view.find("title")?.value,
];

/** Finds each branch's counterpart, whatever their order: by name, by text, by title, and then by likeness. */
export function matchBranches(branches: Both<Branch[]>): { kept: Both<Branch>[]; gone: Branch[]; added: Branch[] } {
  const [gone, added, kept] = [new Set(branches.old), new Set(branches.new), [] as Both<Branch>[]];
  const keep = (old: Branch, now: Branch | undefined) => {
    if ((old.goesByName && old.view.name !== now?.view.name) || !now || !gone.has(old) || !added.delete(now)) return;
    gone.delete(old);
    kept.push({ old, new: now });
  };
  for (const keyOf of KEYS) {
    const byKey = new Map<unknown, Branch[]>();
    for (const branch of added) byKey.set(keyOf(branch), [...(byKey.get(keyOf(branch)) ?? []), branch]);
    byKey.delete(undefined);
    for (const branch of gone) keep(branch, byKey.get(keyOf(branch))?.shift());
  }
  if (gone.size * added.size <= MAX_TRIED) {
    const scored = [...gone].flatMap((old) =>
      [...added].map((now) => ({ old, now, score: likeness(old.view, now.view) })),
    );
    for (const { old, now, score } of scored.sort((one, other) => other.score - one.score))
      if (score > 0) keep(old, now);
  }
  return { kept, gone: [...gone], added: [...added] };
}
