import type { ImpactOptions, ImpactResult } from "../repair/impact/types.ts";

export type { ImpactOptions, ImpactResult };

/** Finds where a repository's code uses what changed between two contracts. It parses the code and never runs it. */
export const impact = async (options: ImpactOptions): Promise<ImpactResult> =>
  (await import("../repair/impact/impact.ts")).impact(options);
