import type { Scope } from "../../decision/scope.ts";
import { listSome, plural } from "../../model/words.ts";
import type { DecisionRecord } from "../../packet/decision-record.ts";
import type { Listed, Problem, Since } from "../../packet/since/since.ts";

/** A part of a document, in plain text. Markdown and HTML are made from the same sections, and each escapes its own way. */
export interface Section {
  title: string;
  lines?: string[];
  /** The first row is the head. */
  table?: string[][];
}

const orNone = (lines: string[]): string[] => (lines.length > 0 ? lines : ["None."]);

export function scopeLines(scope: Scope): string[] {
  const lists = [
    ["Operations", scope.operations],
    ["Identities", scope.identities],
    ["Case tags", scope.tags],
  ] as const;
  return lists.filter(([, names]) => names.length > 0).map(([kind, names]) => `${kind}: ${listSome(names, 100)}`);
}

export function sinceLines(since: Since, most: number): string[] {
  const problem = ({ case: id = "the run", grader, rule, at }: Problem): string => `${id} (${grader}/${rule} at ${at})`;
  const line = <Entry>(lead: string, { count, first }: Listed<Entry>, show: (entry: Entry) => string = String) =>
    count > 0 ? [`${lead} (${count}): ${listSome(first.map(show), most, count)}`] : [];
  return [
    ...line("Fixed", since.fixed, problem),
    ...line("New", since.new, problem),
    ...line("Gone, but not shown to be fixed", since.unproven, problem),
    ...line("Cases dropped", since.droppedCases),
    ...line("Cases changed", since.changedCases),
    ...line("Cases added", since.addedCases),
    ...since.loosenedRules.map((rule) => `Loosened: ${rule}`),
    ...(since.changedRules.length > 0 ? [`Changed: ${since.changedRules.join(", ")}`] : []),
    `Under the old rules: ${since.underOldRules.decision}, as ${since.underOldRules.reason}.`,
  ];
}

function latencyTable({ latency }: DecisionRecord["known"]): string[][] {
  const ranks = [50, 90, 95, 99] as const;
  const rows = (["legacy", "candidate"] as const).map((side) => [
    side,
    String(latency[side]?.samples ?? 0),
    ...ranks
      .map((rank) => latency[side]?.percentiles[rank])
      .map((ms) => (ms === undefined ? "not measured" : `${ms} ms`)),
  ]);
  return [["side", "samples", ...ranks.map((rank) => `p${rank}`)], ...rows];
}

function knownSections({ known }: DecisionRecord): Section[] {
  const grades = ["pass", "fail", "inconclusive", "waived", "skip"] as const;
  const rows = Object.entries(known.graders).map(([name, counts]) => [
    name,
    ...grades.map((grade) => String(counts[grade])),
  ]);
  const { cases, failed } = known.derived;
  return [
    {
      title: "What is known",
      lines: [`${plural(known.cases, "case")} replayed. Of ${plural(cases, "derived case")}, ${failed} did not pass.`],
      table: [["grader", ...grades], ...rows],
    },
    { title: "Latency", table: latencyTable(known) },
  ];
}

export function recordSections(record: DecisionRecord): Section[] {
  const { candidate, nextRepair: repair, since } = record;
  const declarations = record.declarations.map(
    ({ operation, identity, at, owner, reason, uses }) =>
      `${[operation, identity && `as ${identity}`, at && `at ${at}`].filter(Boolean).join(" ")}: ${reason} (${owner}; ${plural(uses, "use")})`,
  );
  const exceptions = record.exceptions.map(
    ({ case: id = "the run", at, legacy, candidate, owner, reason, expires, uses }) =>
      `${id} at ${at}, ${legacy} to ${candidate}: ${reason} (${owner}; until ${expires}; ${plural(uses, "use")})`,
  );
  const repairLines = repair
    ? [repair.message, repair.hint && `Hint: ${repair.hint}`, repair.replay && `Replay: ${repair.replay}`]
    : [];
  return [
    ...(declarations.length > 0 ? [{ title: "Declared changes of access", lines: declarations }] : []),
    {
      title: "The graders' decision",
      lines: [
        `${record.decision.toUpperCase()} by the rule ${record.rule}: ${record.reason}.`,
        ...(record.partial ? ["This was a partial run."] : []),
        `Owner: ${record.owner ?? "not named"}`,
        `Revision: ${record.revision} (${record.frozen ? "frozen" : "not frozen"}), replayed at ${record.startedAt}`,
        `Candidate: ${candidate.revision}${candidate.commit ? `, at commit ${candidate.commit}` : ""}`,
      ],
    },
    { title: "Vetoes", lines: orNone(record.vetoes.map(({ rule, message }) => `${message} (${rule})`)) },
    ...(since ? [{ title: `Since ${since.earlier.revision}`, lines: sinceLines(since, 20) }] : []),
    ...knownSections(record),
    { title: "What is unknown", lines: record.unknown },
    { title: "Exceptions", lines: orNone(exceptions) },
    { title: "Next repair", lines: orNone(repairLines.filter((line): line is string => Boolean(line))) },
    { title: "Next permitted scope", lines: orNone(scopeLines(record.nextPermittedScope)) },
  ];
}
