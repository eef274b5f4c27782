import semver from "semver";
import type { Notice } from "./types.ts";

export interface Standing {
  /** It is deprecated or shut down by now. */
  inEffect: boolean;
  reason: string;
}

function byRelease(
  { of, deprecated, removed }: NonNullable<Notice["releases"]>,
  versions: Record<string, string>,
): Standing {
  const product = of ?? "release";
  const running = of && Object.hasOwn(versions, of) ? semver.coerce(versions[of]) : null;
  const first = semver.coerce(deprecated ?? removed);
  const steps = [deprecated && `deprecated in ${product} ${deprecated}`, removed && `removed in ${product} ${removed}`];
  const reason = steps.filter(Boolean).join(", ");
  // With no word on what the code runs on, it may be the newest.
  return running && first && semver.lt(running, first)
    ? { inEffect: false, reason: `${reason}; you run ${running.version}` }
    : { inEffect: true, reason };
}

/** Something whose shutdown has been announced is deprecated from then on, unless the notice names a later day for that. */
export function standingOf(
  { kind, dates, releases }: Notice,
  today: string,
  versions: Record<string, string> = {},
): Standing {
  const { announced, deprecated, shutdown } = dates;
  if (kind === "release" || kind === "note")
    return { inEffect: false, reason: kind === "release" ? "new" : "it retires nothing" };
  if (shutdown && shutdown <= today) return { inEffect: true, reason: `ended on ${shutdown}` };
  const ends = shutdown && `ends on ${shutdown}`;
  const and = (reason: string): string => (ends ? `${reason}, and ${ends}` : reason);
  if (deprecated && deprecated > today)
    return { inEffect: false, reason: ends && deprecated === shutdown ? ends : and(`deprecated from ${deprecated}`) };
  if (deprecated) return { inEffect: true, reason: and(`deprecated since ${deprecated}`) };
  if (releases && !shutdown) return byRelease(releases, versions);
  if (kind === "advance-notice") return { inEffect: false, reason: "to be deprecated, on no stated day" };
  if (announced && announced > today) return { inEffect: false, reason: and(`announced for ${announced}`) };
  return { inEffect: true, reason: ends ?? (kind === "shutdown" ? "retired, with no day stated" : "deprecated") };
}
