import { own } from "../model/json.ts";
import { listSome, plural } from "../model/words.ts";
import type { CaseChanges } from "./cases.ts";

type Digests = Record<string, string>;

/** The names whose digests differ, each with how. */
export function changedNames(before: Digests, now: Digests): [name: string, how: "added" | "removed" | "changed"][] {
  return Object.keys({ ...before, ...now })
    .filter((name) => own(before, name) !== own(now, name))
    .map((name) => [
      name,
      own(before, name) === undefined ? "added" : own(now, name) === undefined ? "removed" : "changed",
    ]);
}

export function movedCases({ dropped, changed, added, reordered }: CaseChanges): string[] {
  const lists = Object.entries({ dropped, changed, added }).filter(([, ids]) => ids.length > 0);
  return [
    ...lists.map(([how, ids]) => `${plural(ids.length, "case")} ${how}: ${listSome(ids, 10)}`),
    ...(reordered ? ["the cases are in another order"] : []),
  ];
}

export function movedRules(before: Record<"contracts" | "rules", Digests>, now: typeof before): string[] {
  return [
    ...changedNames(before.contracts, now.contracts).map(([side, how]) => `the ${side}'s contract ${how}`),
    ...changedNames(before.rules, now.rules).map(([name, how]) => `rules ${how}: ${name}`),
  ];
}
