import type { ChangeLevel, ContractChange } from "../../model/change.ts";
import type { SourcePosition } from "../../model/errors.ts";
import { listSome, plural } from "../../model/words.ts";

export const tally = ({ breaking, warning, info }: Record<ChangeLevel, number>): string =>
  `${plural(breaking, "breaking change")}, ${plural(warning, "warning")} and ${plural(info, "compatible change")}`;

export const operationsOf = ({ sites }: ContractChange): string[] => [
  ...new Set(sites.map(({ operation }) => operation)),
];

export const reachOf = (change: ContractChange): string => listSome(operationsOf(change), 3);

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
