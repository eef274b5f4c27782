import { changesBetween, entriesGained, logLength } from "../../src/compare/changes.ts";
import { placeOf } from "../../src/compare/comparer.ts";
import type { Difference } from "../../src/compare/diff.ts";
import { generalPlace } from "../../src/compare/noise/ids.ts";

import type { GradedCase, GradedExchange, GradingRun } from "../../src/grading/grader.ts";
import { showPair } from "../../src/grading/wording.ts";
import { succeeded } from "../../src/model/evidence.ts";
import { candidateStanding, legacyStanding } from "./access.ts";
import type { Seen } from "./rules.ts";

/** The request that an observation follows. */
function stepOf(after: GradedExchange, { exchanges }: GradedCase): GradedExchange | undefined {
  const { step } = after.comparison.exchange;
  return exchanges.find(({ comparison: { exchange } }) => exchange.step === step && !exchange.observes);
}

/** Only what the legacy itself showed to vary is noise here. No written rule counts. */
function noiseIn(after: GradedExchange, run: GradingRun): (change: Difference) => boolean {
  const absorbed = [...after.absorbed, ...(after.before?.absorbed ?? [])];
  const places = new Set(
    absorbed
      .filter((each) => "noise" in each && each.noise === "value")
      .map(({ difference }) => generalPlace(difference.path)),
  );
  return (change) =>
    change.kind === "changed" &&
    (places.has(generalPlace(change.path)) || run.knowledge.mayBeNoise(after.comparison.exchange, change));
}

export function refusedEffects(after: GradedExchange, graded: GradedCase, run: GradingRun): Seen[] {
  const [step, before, now] = [stepOf(after, graded), after.before?.comparison, after.comparison];
  if (!step || !before || (before.identical && now.identical)) return [];
  if (legacyStanding(step, graded, run) !== "refused" || candidateStanding(step, graded, run) === "served") return [];
  const onLegacy = before.legacy && now.legacy ? changesBetween(before.legacy, now.legacy) : [];
  const expected = new Set(onLegacy.map(({ path }) => generalPlace(path)));
  const isNoise = noiseIn(after, run);
  // A module may drop the very field that changed, so with one the answers are read as they came too.
  const changes = changesBetween(before.candidate, now.candidate);
  const hidden =
    now.exchange.mapped && onLegacy.length === 0 && changes.length === 0 ? changesBetween(before.raw, now.raw) : [];
  return [...changes, ...hidden]
    .filter((change) => !expected.has(generalPlace(change.path)) && !isNoise(change))
    .map((change) => {
      const [was, is] = showPair(change.left, change.right);
      const message = `the request is refused, yet on the candidate ${placeOf(change)} of ${now.exchange.operation} went from ${was} to ${is}`;
      return {
        rule: "refused-but-done",
        exchange: step,
        at: placeOf(change),
        legacy: change.left,
        candidate: change.right,
        message,
      };
    });
}

export function lostAuditEntries(after: GradedExchange, graded: GradedCase, run: GradingRun): Seen[] {
  const [step, before, now] = [stepOf(after, graded), after.before?.comparison, after.comparison];
  if (!step || !before?.legacy || !now.legacy || (before.identical && now.identical)) return [];
  // A request that ended otherwise is reported as that; it owes no entry.
  const sameEnd = succeeded(step.comparison.raw) === (step.comparison.legacy && succeeded(step.comparison.legacy));
  if (!sameEnd || ![before.candidate, now.candidate].every(succeeded)) return [];
  const isNoise = noiseIn(after, run);
  const legacy = entriesGained(before.legacy, now.legacy, isNoise);
  const candidate = entriesGained(before.candidate, now.candidate, isNoise);
  if (legacy.entries.length > 0 ? candidate.entries.length > 0 : !legacy.changed || candidate.changed) return [];
  // The legacy's entry was a late one for an earlier request, which the candidate already had.
  const wasAhead = logLength(before.candidate) > logLength(before.legacy);
  if (wasAhead && logLength(now.candidate) === logLength(now.legacy)) return [];
  const message = `${now.exchange.operation} gains an audit entry on the legacy and none on the candidate`;
  return [
    { rule: "audit-lost", exchange: step, at: "observe.audit", legacy: legacy.entries[0] ?? "an entry", message },
  ];
}
