import type { ContractChange } from "../../../model/change.ts";
import { ensure } from "../../../model/maps.ts";
import type { Group } from "../../impact/match/groups.ts";
import type { Found } from "../../impact/survey.ts";
import type { Site } from "../../impact/syntax/tree.ts";
import type { Edit } from "../format.ts";
import type { Draft } from "./draft.ts";
import type { Paths, Target } from "./paths.ts";
import type { Renames } from "./renames.ts";
import type { Outcome } from "./spelling.ts";

/** What a rule can do about the sure usages of one change. */
export interface Mends {
  edits: Edit[];
  mended: Found[];
  refused: [Found, reason: string][];
  /** Mended, but with something left that the code does not spell out. */
  partly: [Found, reason: string][];
}

function gather(found: Found[], outcomeOf: (each: Found) => Outcome): Mends {
  const mends: Mends = { edits: [], mended: [], refused: [], partly: [] };
  for (const each of found) {
    const outcome = outcomeOf(each);
    if (typeof outcome === "string") mends.refused.push([each, outcome]);
    else {
      mends.mended.push(each);
      mends.edits.push(...outcome);
    }
  }
  return mends;
}

export function renameAll(
  draft: Draft,
  renames: Renames,
  change: ContractChange,
  found: Found[],
  newName?: string,
): Mends {
  const plans = new Map<Group, Map<Site, Outcome> | string>();
  const planOf = (group: Group): Map<Site, Outcome> | string => {
    const plan = renames.plan(change, group, newName);
    return typeof plan === "string"
      ? plan
      : (draft.unwritable([...plan.values()].flatMap((each) => (typeof each === "string" ? [] : each))) ?? plan);
  };
  return gather(found, ({ group, site }) => {
    const plan = group ? ensure(plans, group, () => planOf(group)) : "it names no field";
    return typeof plan === "string" ? plan : (plan.get(site as Site) ?? "it names no field");
  });
}

export function moveAll(draft: Draft, paths: Paths, target: Target, found: Found[]): Mends {
  const partly: Mends["partly"] = [];
  const mends = gather(found, (each) => {
    const plan = paths.plan(each.calls ?? [], target);
    if (typeof plan === "string") return plan;
    if (plan.edits.length === 0) return plan.hidden ?? "its URL fits the new path as it is";
    if (plan.hidden) partly.push([each, plan.hidden]);
    return draft.unwritable(plan.edits) ?? plan.edits;
  });
  return { ...mends, partly };
}
