import { builtInGraders } from "../../graders/index.ts";
import type { HealOptions, HealResult } from "../repair/heal/types.ts";

export type { HealedCase, HealOptions, HealResult, RefusalCode, RefusedCase } from "../repair/heal/types.ts";
export type { PullRequestOptions, PullRequestResult } from "../repair/pull-request/types.ts";

/** Repairs the cases that fail because a contract renamed or moved something, and offers those that then pass. */
export const heal = async (options: HealOptions = {}): Promise<HealResult> =>
  (await import("../repair/heal/heal.ts")).healWith(builtInGraders, options);
