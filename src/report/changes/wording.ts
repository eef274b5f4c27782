import type { ChangeLevel, ContractChange } from "../../model/change.ts";
import type { SourcePosition } from "../../model/errors.ts";
import { ensure } from "../../model/maps.ts";
import { listSome, plural } from "../../model/words.ts";

export const tally = ({ breaking, warning, info }: Record<ChangeLevel, number>): string =>
  `${plural(breaking, "breaking change")}, ${plural(warning, "warning")} and ${plural(info, "compatible change")}`;

export const operationsOf = ({ sites }: ContractChange): string[] => [
  ...new Set(sites.map(({ operation }) => operation)),
];

export const reachOf = (change: ContractChange): string => listSome(operationsOf(change), 3);

const isRebased = ({ rule, operation, replacement }: ContractChange): boolean =>
  rule === "operation-moved" && replacement?.name === operation;

/** For a reader, a new base path is one change, however many operations it moves. */
export function foldRebased(changes: ContractChange[]): ContractChange[] {
  const groups = new Map<unknown, ContractChange[]>();
  const basesOf = ({ sites, replacement }: ContractChange) =>
    `from ${sites[0]?.basePath || "/"} to ${replacement?.basePath || "/"}`;
  for (const change of changes)
    ensure(groups, isRebased(change) ? `${change.level} ${change.coverage} ${basesOf(change)}` : change, () => []).push(
      change,
    );
  return [...groups.values()].map((group) => {
    const first = group[0] as ContractChange;
    if (group.length === 1) return first;
    const message = `${plural(group.length, "operation")} moved with the base path, ${basesOf(first)}`;
    return { ...first, message, sites: group.flatMap(({ sites }) => sites), replacement: undefined };
  });
}

/** Where to look: in the new contract, unless it is only in the old. */
export const positionOf = ({ source }: ContractChange): SourcePosition | undefined => source.new ?? source.old;

export function lineOf(change: ContractChange): string {
  const position = positionOf(change);
  return [position?.file, position?.line].filter(Boolean).join(":");
}

/** Why it is taken for a rename or a move, or why a likely one is not. */
export function reasonOf({ replacement, candidates, refusal = "" }: ContractChange): string | undefined {
  if (replacement) return `Evidence: ${replacement.evidence.join("; ")}.`;
  return candidates && `${refusal.charAt(0).toUpperCase()}${refusal.slice(1)}.`;
}
