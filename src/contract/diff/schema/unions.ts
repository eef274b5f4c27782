import { listSome } from "../../../model/words.ts";
import { type Both, mapBoth } from "../finding.ts";
import { type Branch, featuresOf, matchBranches } from "./branches.ts";
import { discriminatorOf, mappedNames } from "./discriminator.ts";
import { coversType, factsOf } from "./facts.ts";
import { compareOverlap } from "./overlap.ts";
import { type Comparison, joined, type SchemaFinding } from "./pair.ts";
import type { Union, View } from "./view.ts";

function branchesOf(holder: View, union: Union): Branch[] {
  const mapped = discriminatorOf(holder) ? mappedNames(holder) : undefined;
  return union.branches.map((node) => {
    const view = holder.of([node]);
    return { node, view, goesByName: !!mapped && view.name !== undefined && !mapped.includes(view.name) };
  });
}

function describe({ node, view }: Branch): string {
  const own = node ? view.of([node]) : view;
  const title = own.name ?? own.find("title")?.value;
  if (typeof title === "string") return title;
  const { types, required } = factsOf(own);
  const names = [...new Set([...own.properties.keys(), ...required.keys()])];
  return `${types?.join(" or ") ?? "a value"}${names.length > 0 ? ` with ${listSome(names, 4)}` : ""}`;
}

const asksOnlyForType = (view: View): boolean =>
  !view.allowsNothing && featuresOf(view).every((feature) => feature === "type") && factsOf(view).unions.length === 0;

/** A branch that takes any string makes another for some strings needless. */
const isHeldBy = ({ view }: Branch, others: Branch[]): boolean =>
  !!factsOf(view).types?.every((type) =>
    others.some((other) => asksOnlyForType(other.view) && coversType(factsOf(other.view).types, type)),
  );

/** It stands for a branch of each type, and so has no one counterpart. */
const listsTypes = ({ view }: Branch): boolean => asksOnlyForType(view) && (factsOf(view).types?.length ?? 0) > 1;

function compareBranches(views: Both<View>, unions: Both<Union | undefined>, branches: Both<Branch[]>): Comparison {
  const { kept, gone, added } = matchBranches(mapBoth(branches, (all) => all.filter((each) => !listsTypes(each))));
  const findings = [
    ...[...gone, ...branches.old.filter(listsTypes)]
      .filter((branch) => !isHeldBy(branch, branches.new))
      .map((branch): SchemaFinding => {
        return {
          rule: "alternative-removed",
          text: `can no longer be ${describe(branch)}`,
          old: branch.node ?? branch.view.parts[0],
        };
      }),
    ...[...added, ...branches.new.filter(listsTypes)]
      .filter((branch) => !isHeldBy(branch, branches.old))
      .map((branch): SchemaFinding => {
        return {
          rule: "alternative-added",
          text: `can now be ${describe(branch)}`,
          new: branch.node ?? branch.view.parts[0],
        };
      }),
  ];
  findings.push(...compareOverlap(views, unions, branches, kept));
  return {
    findings,
    edges: kept.map((pair) => ({ views: mapBoth(pair, ({ view }) => view), step: "", isBranch: true })),
  };
}

/** Whether what one schema says itself is said in the other's branches. */
function movedIntoBranches(from: View, to: View): boolean {
  const [union] = factsOf(to).unions;
  if (!union) return false;
  // A union of mere types or values is read as a list of those, which this one is not.
  const isPlain = factsOf(from).unions.length === 0;
  if (isPlain && (from.unions.length > 0 || isHeldBy({ node: undefined, view: from }, branchesOf(to, union))))
    return true;
  const own = new Set(featuresOf(to));
  const missing = new Set(featuresOf(from).filter((feature) => !own.has(feature)));
  return (
    missing.size > 0 && branchesOf(to, union).some(({ view }) => featuresOf(view).some((each) => missing.has(each)))
  );
}

/**
 * When a schema was wrapped in a union, or its fields were dealt out to the branches, only whole alternatives can be
 * compared: each branch together with what stands beside the union.
 */
export function compareAsAlternatives(views: Both<View>): Comparison | undefined {
  if (!movedIntoBranches(views.old, views.new) && !movedIntoBranches(views.new, views.old)) return undefined;
  const unions = mapBoth(views, (view) => factsOf(view).unions[0] ?? view.unions[0]);
  const branches = mapBoth(views, (view, side): Branch[] => {
    const whole = unions[side]?.branches.map((node) => ({ node, view: view.of([node, ...view.parts]) }));
    return whole ?? [{ node: undefined, view }];
  });
  return compareBranches(views, unions, branches);
}

export function compareUnions(views: Both<View>): Comparison {
  const all = mapBoth(views, (view) => factsOf(view).unions);
  return joined(
    Array.from({ length: Math.max(all.old.length, all.new.length) }, (_, index): Comparison => {
      const [old, now] = [all.old[index], all.new[index]];
      if (old && now) {
        return compareBranches(
          views,
          { old, new: now },
          { old: branchesOf(views.old, old), new: branchesOf(views.new, now) },
        );
      }
      const finding: SchemaFinding = now
        ? { rule: "constraint-added", text: `is now limited by ${now.node.key}`, new: now.node }
        : { rule: "constraint-removed", text: `is no longer limited by ${old?.node.key}`, old: old?.node };
      return { findings: [finding], edges: [] };
    }),
  );
}
