import { plural } from "../../../model/words.ts";
import type { RequestSection } from "../../pull-request/types.ts";
import type { UpgradeReport, UpgradeResult, UpgradeStatus } from "../result.ts";

const STATUSES: UpgradeStatus[] = ["breaking", "blocked", "inconclusive", "untested", "safe"];

export const worstFirst = (reports: UpgradeReport[]): UpgradeReport[] =>
  reports.toSorted(
    (a, b) =>
      Number(b.veto) - Number(a.veto) ||
      STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
      a.dependency.localeCompare(b.dependency, "en"),
  );

export const statusOf = ({ veto, status }: UpgradeReport): string => (veto ? "rejected" : status);

/** `2 breaking, 5 safe, 1 skipped`. */
export function tally({ reports, skipped, upToDate }: UpgradeResult): string {
  const counts: [number, string][] = [
    ...["rejected", ...STATUSES].map((status): [number, string] => [
      reports.filter((each) => statusOf(each) === status).length,
      status === "untested" ? "outdated" : status,
    ]),
    [upToDate.length, "up to date"],
    [skipped.filter(({ failed }) => failed).length, "not looked up"],
    [skipped.filter(({ failed }) => !failed).length, "skipped"],
  ];
  return (
    counts.flatMap(([count, what]) => (count > 0 ? plural(count, what, what) : [])).join(", ") ||
    "no direct dependency to judge"
  );
}

/** What is said of a dependency beyond its status, as labelled lines. */
export function detailsOf(report: UpgradeReport): [label: string, text: string][] {
  const { errorSummary, citations, suggestedFix, model, movesWith, confidence, confidenceBasis, causes, status } =
    report;
  const lines: [string, string][] = [
    [status === "breaking" ? "error" : "reason", errorSummary],
    ...causes.slice(1, 5).map(({ message }): [string, string] => ["also", message]),
    ["moves with", movesWith.join(", ")],
    ...citations.map(({ text, source, because }): [string, string] => [
      "changelog",
      `"${text.replace(/\s+/g, " ")}" (${source}; ${because})`,
    ]),
    [model ? `fix, by ${model.model}` : "fix", suggestedFix.replace(/\s+/g, " ")],
    ["confidence", status === "breaking" ? `${confidence}: ${confidenceBasis}` : ""],
  ];
  return lines.filter(([, text]) => text !== "");
}

/** The table and the details, for a pull request or a comment. */
export function sectionsOf(result: UpgradeResult): RequestSection[] {
  const { reports, skipped, notes } = result;
  const rows = reports.map((each) => [
    each.dependency,
    each.from,
    each.to,
    statusOf(each),
    each.confidence,
    each.errorSummary || each.confidenceBasis,
  ]);
  const remarks = [...notes, ...skipped.map(({ dependency, file, reason }) => `${dependency || file}: ${reason}`)];
  return [
    {
      title: "Dependency upgrades",
      lines: [tally(result)],
      table: rows.length > 0 ? [["dependency", "from", "to", "result", "confidence", "why"], ...rows] : undefined,
    },
    ...reports
      .filter(({ breaking }) => breaking)
      .map((report) => ({
        title: `${report.dependency} ${report.from} to ${report.to}`,
        lines: detailsOf(report).map(([label, text]) => `${label}: ${text}`),
      })),
    ...(remarks.length > 0 ? [{ title: "Notes and what was skipped", lines: remarks }] : []),
  ];
}
