import type { DiffOptions, DiffResult } from "../contract/diff/run.ts";

export type { ChangedElement, ChangeLevel, ChangeSite, ContractChange, Replacement } from "../model/change.ts";
export type { DiffOptions, DiffResult };

/** What changed between two contracts, each a file or `git-ref:path`. It sends nothing. */
export const diff = async (options: DiffOptions): Promise<DiffResult> =>
  (await import("../contract/diff/run.ts")).diff(options);
