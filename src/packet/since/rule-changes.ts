import type { Policy, Rules } from "../../model/rules.ts";
import { changedNames } from "../../pins/moved.ts";
import { canonicalJson } from "../../pins/pins.ts";
import type { RunRecord } from "../format.ts";

const EQUIVALENCES = ["exact", "status", "class"];
const LISTS = { compare: "comparison rule", refusals: "refusal", exceptions: "exception", declarations: "declaration" };

/** An entry by what it accepts. A new owner or reason accepts no more. */
const effect = (entry: object): string => canonicalJson({ ...entry, owner: undefined, reason: undefined });

function newEntries(before: Rules, now: Rules): string[] {
  return (Object.keys(LISTS) as (keyof typeof LISTS)[]).flatMap((list) => {
    const known = new Set(before[list].map(effect));
    return now[list].map(effect).flatMap((entry) => (known.has(entry) ? [] : [`new ${LISTS[list]}: ${entry}`]));
  });
}

const raised = (name: string, before = Infinity, now = Infinity, unit = " ms"): string[] =>
  now > before ? [`${name} went from ${before}${unit} to ${now === Infinity ? "no limit" : now + unit}`] : [];

function weakerPolicy(before: Policy, now: Policy): string[] {
  const lowered = (name: string, from: number, to: number): string[] =>
    to < from ? [`${name} went from ${from} to ${to}`] : [];
  return [
    ...raised("policy.latency.atMost", before.latency?.atMost, now.latency?.atMost),
    ...raised(
      "policy.latency.atMostTimesLegacy",
      before.latency?.atMostTimesLegacy,
      now.latency?.atMostTimesLegacy,
      "",
    ),
    ...lowered("policy.latency.percentile", before.latency?.percentile ?? 0, now.latency?.percentile ?? 100),
    ...lowered("policy.signatures", before.signatures ?? 1, now.signatures ?? 1),
    ...raised("policy.expiresAfter", before.expiresAfter, now.expiresAfter),
  ];
}

function weakerErrors({ errors: before }: Rules, { errors: now }: Rules): string[] {
  if (EQUIVALENCES.indexOf(now.equivalence) > EQUIVALENCES.indexOf(before.equivalence))
    return [`errors.equivalence went from ${before.equivalence} to ${now.equivalence}`];
  const comparesLess =
    before.equivalence === "exact" &&
    now.fields.length > 0 &&
    (before.fields.length === 0 || before.fields.some((field) => !now.fields.includes(field)));
  return comparesLess ? [`errors.fields now compares only ${now.fields.join(", ")}`] : [];
}

function lessEvidence(before: RunRecord, now: RunRecord): string[] {
  const identities = before.rules.identities.flatMap(({ name, refused }) => {
    const kept = now.rules.identities.find((identity) => identity.name === name);
    if (!kept) return [`the identity ${name} was removed`];
    return kept.refused && !refused ? [`the identity ${name} is now expected to be refused`] : [];
  });
  const sweeps = Object.entries(now.settings.sweep).filter(
    ([part, on]) => !on && before.settings.sweep[part as keyof typeof before.settings.sweep],
  );
  const graders = before.graders.filter(({ name }) => !now.graders.some((grader) => grader.name === name));
  return [
    ...identities,
    ...(before.frozen && !now.frozen ? [`${before.revision} was frozen, and this run's inputs are not`] : []),
    ...sweeps.map(([part]) => `sweep.${part} was turned off`),
    ...graders.map(({ name }) => `the grader ${name} was removed`),
    ...(before.facts.hasLegacy && !now.facts.hasLegacy ? ["the legacy was removed"] : []),
    ...(before.pins.contracts.candidate && !now.pins.contracts.candidate
      ? ["the candidate's contract was removed"]
      : []),
    ...raised("timeout", before.settings.timeoutMs, now.settings.timeoutMs),
    ...raised("settle", before.settings.settleMs, now.settings.settleMs),
  ];
}

/** The changes that let more pass, a sentence each. */
export const loosenedRules = (before: RunRecord, now: RunRecord): string[] => [
  ...newEntries(before.rules, now.rules),
  ...weakerErrors(before.rules, now.rules),
  ...raised("clockTolerance", before.rules.clockToleranceMs, now.rules.clockToleranceMs),
  ...weakerPolicy(before.rules.policy, now.rules.policy),
  ...lessEvidence(before, now),
];

/** Every part that differs at all. Whether a new contract, mapping or piece of code is looser, a person has to judge. */
export const changedRules = ({ pins: before }: RunRecord, { pins: now }: RunRecord): string[] => [
  ...changedNames(before.contracts, now.contracts).map(([side]) => `the ${side}'s contract`),
  ...changedNames(before.rules, now.rules).map(([name]) => name),
  ...(changedNames(before.setup, now.setup).some(([name]) => name.startsWith("legacy")) ? ["legacy"] : []),
];
