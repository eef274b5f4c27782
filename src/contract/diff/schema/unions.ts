import { listSome } from "../../../model/words.ts";
import { type Both, mapBoth } from "../finding.ts";
import { areApart, type Branch, featuresOf, matchBranches } from "./branches.ts";
import { discriminatorOf, mappedNames } from "./discriminator.ts";
import { coversType, factsOf } from "./facts.ts";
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
  others.some(
    (other) =>
      asksOnlyForType(other.view) &&
      !!factsOf(view).types?.every((type) => coversType(factsOf(other.view).types, type)),
  );

function compareBranches(views: Both<View>, unions: Both<Union | undefined>, branches: Both<Branch[]>): Comparison {
  const { kept, gone, added } = matchBranches(branches);
  const findings = [
    ...gone
      .filter((branch) => !isHeldBy(branch, branches.new))
      .map((branch): SchemaFinding => {
        return {
          rule: "alternative-removed",
          text: `can no longer be ${describe(branch)}`,
          old: branch.node ?? branch.view.parts[0],
        };
      }),
    ...added
      .filter((branch) => !isHeldBy(branch, branches.old))
      .map((branch): SchemaFinding => {
        return {
          rule: "alternative-added",
          text: `can now be ${describe(branch)}`,
          new: branch.node ?? branch.view.parts[0],
        };
      }),
  ];
  const becameExclusive =
    unions.new?.node.key === "oneOf" && unions.old?.node.key !== "oneOf" && !discriminatorOf(views.new);
  const mayOverlap = ({ new: own }: Both<Branch>) =>
    branches.new.some((other) => other !== own && !areApart(own.view, other.view));
  if (becameExclusive && kept.some(mayOverlap)) {
    const text = "must now fit exactly one branch of oneOf, and may fit several";
    findings.push({ rule: "alternatives-overlap", text, new: unions.new?.node });
  }
  return {
    findings,
    edges: kept.map((pair) => ({ views: mapBoth(pair, ({ view }) => view), step: "", isBranch: true })),
  };
}

/** Whether what one schema says itself is said in the other's branches. */
function movedIntoBranches(from: View, to: View): boolean {
  const [union] = factsOf(to).unions;
  if (!union) return false;
  if (factsOf(from).unions.length === 0 && isHeldBy({ node: undefined, view: from }, branchesOf(to, union)))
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
  const unions = mapBoth(views, (view) => factsOf(view).unions[0]);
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
