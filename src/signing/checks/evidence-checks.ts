import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Assessment } from "../../grading/assessment.ts";
import { sha256 } from "../../model/hash.ts";
import { departures } from "../../packet/contents.ts";
import {
  type DecisionRecord,
  decisionRecord,
  PREDICATE_TYPE,
  STATEMENT_TYPE,
  type Subject,
  summaryOf,
} from "../../packet/decision-record.ts";
import { FILES, type Summary } from "../../packet/format.ts";
import { readPacketFile } from "../../packet/read.ts";
import { canonicalJson } from "../../pins/pins.ts";
import type { Evidence } from "../evidence.ts";
import type { Examined } from "../examined.ts";

/** Every packet of this format was graded by these, and has these files. */
const CORE_GRADERS = ["contract", "outcome", "error", "security"];
export const CORE_FILES = [
  FILES.summary,
  FILES.run,
  FILES.assessment,
  FILES.results,
  FILES.exchanges,
  FILES.fixture,
  FILES.cases,
  FILES.caseDigests,
];

export const same = (left: unknown, right: unknown): boolean => canonicalJson(left) === canonicalJson(right);

export const differingKeys = <Value extends object>(
  left: Value,
  right: Value,
  keys: readonly (keyof Value)[],
): string[] => keys.filter((key) => !same(left[key], right[key])).map(String);

/** The commonest cause of a changed file is no attack. */
function lineEndingHint({ packet, contents }: Examined, subjects: readonly Subject[]): string[] {
  const signed = subjects.find(({ name }) => name === FILES.summary)?.digest.sha256;
  if ([undefined, signed].includes(contents.get(FILES.summary))) return [];
  const restored = readFileSync(join(packet, FILES.summary), "utf8").replaceAll("\r\n", "\n");
  return sha256(restored) === signed
    ? ['its line endings were converted; mark the packet "-text" in .gitattributes']
    : [];
}

export function filesMatch(evidence: Examined, subjects: readonly Subject[], exempt: string[]): string[] {
  const unnamed = evidence.coreFiles.filter((name) => !subjects.some((subject) => subject.name === name));
  return [
    ...departures(evidence.contents, subjects, exempt),
    ...unnamed.map((name) => `the record does not name ${name}`),
    ...lineEndingHint(evidence, subjects),
  ];
}

/** Later releases may add to the record, so the fields of format 1 are named. */
const RECORD_FIELDS = [
  ...(["declarations", "revision", "frozen", "owner", "startedAt", "decision", "rule", "reason", "partial"] as const),
  ...([
    "candidate",
    "provenance",
    "known",
    "exceptions",
    "nextPermittedScope",
    "policy",
    "graders",
    "pins",
    "since",
  ] as const),
];
const SUMMARY_FIELDS = ["format", "revision", "decision", "partial", "cases", "graders", "derived"] as const;

/** The record, the summary, the run and the assessment tell one story. */
export function recordAgrees(evidence: Evidence): string[] {
  const { packet, contents } = evidence;
  const [{ _type, predicateType, predicate, subject }, run, recorded] = [
    evidence.statement(),
    evidence.run(),
    evidence.recorded(),
  ];
  if (_type !== STATEMENT_TYPE || predicateType !== PREDICATE_TYPE)
    return [`${FILES.decision} is not a decision record`];
  const expected = decisionRecord(
    run,
    recorded,
    contents.has(FILES.since) ? readPacketFile(packet, FILES.since) : undefined,
  );
  const claims = ({ vetoes, nextRepair, unknown }: DecisionRecord) => ({
    vetoes: vetoes.map(({ message }) => message),
    nextRepair: nextRepair?.message,
    unknown: recorded.unknown.filter((sentence) => unknown.includes(sentence)),
  });
  const inRecord = [
    ...differingKeys(predicate, expected, RECORD_FIELDS),
    ...differingKeys(claims(predicate), claims(expected), ["vetoes", "nextRepair", "unknown"]),
  ];
  const inSummary = differingKeys(
    readPacketFile<Summary>(packet, FILES.summary),
    summaryOf(run, recorded),
    SUMMARY_FIELDS,
  );
  return [
    ...departures(contents, subject, [FILES.decision, FILES.envelope]).map((line) => `by ${FILES.decision}, ${line}`),
    ...inRecord.map((field) => `"${field}" in ${FILES.decision} disagrees with the run and its assessment`),
    ...inSummary.map((field) => `"${field}" in ${FILES.summary} disagrees with the run and its assessment`),
    ...(run.pins.cases === contents.get(FILES.caseDigests) ? [] : ["the pinned cases are not those of the packet"]),
    ...(run.facts.hasLegacy === (run.targets.legacy !== undefined)
      ? []
      : ["the run disagrees on whether it had a legacy"]),
    ...(Number.isNaN(Date.parse(run.facts.startedAt)) ? ["the run has no time"] : []),
  ];
}

export function gradersAreDeclared(evidence: Evidence): string[] {
  const { graders } = evidence.run();
  const names = graders.map(({ name }) => name);
  const missing = CORE_GRADERS.filter(
    (core) => !graders.some(({ name, builtIn }) => name === core && builtIn === true),
  );
  return [
    ...missing.map((name) => `the run does not list ${name} as a built-in grader`),
    ...(new Set(names).size < names.length ? ["the run lists a grader twice"] : []),
  ];
}

export const casesWereReplayed = (evidence: Evidence): string[] => evidence.today().gaps;

const COUNTED = [
  "rule",
  "cases",
  "graders",
  "derived",
  "scope",
  "uses",
  "latency",
] as const satisfies (keyof Assessment)[];

/** Graders of another version may rightly differ. Then `verify` reports it, and `sign` and `gate` heed both. */
export function gradesFollow(evidence: Evidence): string[] {
  if (evidence.otherVersions().length > 0) return [];
  const [{ assessment, differences }, recorded] = [evidence.today(), evidence.recorded()];
  const problems = [
    ...(assessment.decision === recorded.decision
      ? []
      : [`the exchanges give ${assessment.decision}, and the record says ${recorded.decision}`]),
    ...differences.first.map(
      (each) => `${each.case}: ${each.grader} gives ${each.now}, and the record says ${each.recorded}`,
    ),
  ];
  if (problems.length > 0) return problems;
  return differingKeys(assessment, recorded, COUNTED).map(
    (field) => `"${field}" in ${FILES.assessment} does not follow from the exchanges`,
  );
}
