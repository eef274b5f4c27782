import type { CheckRun, ReplayCause } from "../../verdict/evidence.ts";
import type { FileChange } from "../../workspace/patch.ts";
import type { Upgrade } from "../project.ts";
import type { Result } from "../search/search.ts";

/** How one experiment ended. */
export interface Outcome extends Result {
  /** The check that did not pass. None if the install did not. */
  check?: string;
  summary: string;
  output: string;
  veto: boolean;
  causes: ReplayCause[];
  /** In the order of the checks, up to the first that failed. */
  runs: CheckRun[];
  /** Upgrades that were not asked for, and that the install made too. */
  dragged: Upgrade[];
  /** Of a pass: the manifests and lock files. */
  changes: FileChange[];
}

export const outcomeOf = (verdict: Outcome["verdict"], details: Partial<Outcome> = {}): Outcome => ({
  ...{ verdict, summary: "", output: "", veto: false, causes: [], runs: [], dragged: [], changes: [] },
  ...details,
});
