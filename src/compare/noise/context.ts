import type { Comparison } from "../comparison.ts";
import type { Difference } from "../diff.ts";
import type { Pairs } from "./pairs.ts";
import type { NoiseProfile } from "./profile.ts";
import { aspectOf, type Variation } from "./variation.ts";

export type NoiseKind = "id" | "time" | "order" | "members" | "value";

/** A difference is noise, or breaks what must hold of noise, or (undefined) has nothing to do with noise. */
export type Verdict = { noise: NoiseKind } | { broken: string } | undefined;

export interface NoiseContext {
  comparison: Comparison;
  variations: Variation[];
  pairs: Pairs;
  profile: NoiseProfile;
  caseId: string;
  /** Counts the exchanges of the run. */
  moment: number;
  runStart: number;
  toleranceMs: number;
}

/** Whether other requests of the run show that this varies. */
export function learned(
  difference: Difference,
  position: string,
  { profile, caseId, comparison, variations }: NoiseContext,
): boolean {
  return profile.varies(caseId, comparison.exchange, difference, aspectOf(difference, position), variations.length);
}
