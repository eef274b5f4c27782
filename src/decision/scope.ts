import type { Tally } from "../grading/tally/tally.ts";
import { ANONYMOUS } from "../model/evidence.ts";
import { type Cause, isOpen } from "../model/result.ts";

/** Traffic may move if it lies within any one of these. Empty lists mean none. */
export interface Scope {
  operations: string[];
  identities: string[];
  tags: string[];
}

/** What passed everything. A veto, or a finding of the whole run, leaves nothing. */
export function permittedScope(tally: Tally, causes: readonly Cause[], identities: readonly string[]): Scope {
  const blocksAll = causes.some(
    ({ finding, trial }) => isOpen(finding) && (finding.level === "veto" || trial === undefined),
  );
  if (blocksAll) return { operations: [], identities: [], tags: [] };
  return {
    operations: tally.operations
      .rows()
      .filter(({ passed, frozen }) => passed && frozen > 0)
      .map(({ operation }) => operation),
    identities: [...identities, ANONYMOUS].filter((name) => tally.identities.get(name)),
    tags: [...tally.tags]
      .filter(([, passed]) => passed)
      .map(([tag]) => tag)
      .sort(),
  };
}
