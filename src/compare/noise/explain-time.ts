import type { Difference } from "../diff.ts";
import type { NoiseContext, Verdict } from "./context.ts";
import {
  describeGap,
  distance,
  isTimeOfRun,
  lifetimeOf,
  offsetFromStart,
  type Stamp,
  sameDistance,
} from "./fresh-time.ts";
import { generalPlace } from "./ids.ts";
import { parseTime, sameFraction } from "./times.ts";
import type { Token } from "./tokens.ts";

/** Undefined if the token is no fresh time. `varies` says that a sample or a rule shows it to vary. */
export function explainTime({ texts }: Token, difference: Difference, context: NoiseContext, varies: boolean): Verdict {
  const { comparison, variations, toleranceMs, pairs, profile, runStart } = context;
  const [legacyText, candidateText, ...sampleTexts] = texts as [string, string, ...string[]];
  const stamp = (text: string, answer: Stamp["answer"]): Stamp | undefined => {
    const time = parseTime(text, answer.at);
    return time && { time, answer };
  };
  const legacy = comparison.legacy && stamp(legacyText, comparison.legacy.answer);
  if (!legacy) return undefined;
  if (pairs.has(legacyText, candidateText)) return { noise: "time" };
  const candidate = stamp(candidateText, comparison.candidate.answer);
  const samples = sampleTexts.map((text, index) =>
    stamp(text, { at: variations[index]?.at ?? 0, ms: legacy.answer.ms }),
  );

  const ofRun = isTimeOfRun(legacy, runStart, toleranceMs);
  if (!varies && !ofRun && !(candidate && shareOffset(legacy, candidate, samples.length > 0, context)))
    return undefined;
  const followsClock = samples.every((sample) => sample && sameDistance(legacy, sample, toleranceMs));
  // A long number that merely looks like an epoch time.
  if (!followsClock && !ofRun && legacy.time.format.startsWith("epoch")) return undefined;

  const place = generalPlace(difference.path);
  if (candidate) profile.noteFraction(place, candidate.time.fraction.length);
  const sameFormat =
    candidate?.time.format === legacy.time.format &&
    ([legacy, ...samples].some((each) => each && sameFraction(each.time, candidate.time)) ||
      profile.candidateGivesFraction(place, legacy.time.fraction.length));
  if (!candidate || !sameFormat) return { broken: "the time is fresh, but its format changed" };
  // Such as the moment at which each process started.
  const bothEarlierInRun =
    !followsClock && distance(legacy) < -toleranceMs && isTimeOfRun(candidate, runStart, toleranceMs);
  if ((followsClock || ofRun) && !sameDistance(legacy, candidate, toleranceMs) && !bothEarlierInRun) {
    return {
      broken: `the time is fresh, but the candidate's is ${describeGap(distance(candidate) - distance(legacy))}`,
    };
  }
  pairs.accept(legacyText, candidateText);
  return { noise: "time" };
}

/**
 * Two legacies can read the clock in the same second, or millisecond. A time is still fresh if, on both sides, it lies
 * the same round span from the exchange or from the start of the process.
 */
function shareOffset(
  legacy: Stamp,
  candidate: Stamp,
  sampled: boolean,
  { toleranceMs, runStart }: NoiseContext,
): boolean {
  const same = (offset: (stamp: Stamp) => number | undefined): boolean =>
    offset(legacy) !== undefined && offset(legacy) === offset(candidate);
  // A target that cannot be sampled may be on another machine, whose clock is a little off.
  const [stepMs, slackMs] = sampled ? [5000, 2] : [30_000, toleranceMs / 2];
  return same((stamp) => lifetimeOf(stamp, stepMs, slackMs)) || same((stamp) => offsetFromStart(stamp, runStart));
}
