import type { Colors } from "picocolors/types.ts";
import { ensure } from "../../../model/maps.ts";
import { listSome } from "../../../model/words.ts";
import { printable } from "../../../report/printable.ts";
import { pullRequestLine } from "../../pull-request/open.ts";
import type { UpgradeReport, UpgradeResult } from "../result.ts";
import { detailsOf, statusOf, tally } from "./sections.ts";

function reportLines(reports: UpgradeReport[], colors: Colors): string[] {
  const hasSeveralFiles = new Set(reports.map(({ file }) => file)).size > 1;
  const change = ({ dependency, from, to, file }: UpgradeReport): string =>
    printable(`${dependency} ${from} → ${to}${hasSeveralFiles ? ` (${file})` : ""}`);
  const width = Math.max(...reports.map((report) => change(report).length));
  const paint = {
    breaking: colors.red,
    safe: colors.green,
    blocked: colors.yellow,
    inconclusive: colors.yellow,
    untested: String,
  };
  return reports.flatMap((report, index) => {
    const { status, confidence, confidenceBasis, errorSummary } = report;
    const label = paint[status]((status === "untested" ? "outdated" : statusOf(report)).padEnd(12));
    const why = status === "safe" ? colors.dim(printable(`${confidence}: ${confidenceBasis}`)) : "";
    // One reason often holds for a run of them, and is given after the last.
    const sharesReason = status === "inconclusive" && reports[index + 1]?.errorSummary === errorSummary;
    const details = sharesReason
      ? []
      : detailsOf(report).map(([name, text]) => `    ${colors.dim(printable(`${name}:`))} ${printable(text)}`);
    const gap = details.length > 0 && status !== "safe" && index < reports.length - 1 ? [""] : [];
    return [`${label}  ${change(report).padEnd(width)}  ${why}`.trimEnd(), ...details, ...gap];
  });
}

function skippedLines({ skipped }: UpgradeResult, colors: Colors): string[] {
  const byReason = new Map<string, typeof skipped>();
  for (const each of skipped) ensure(byReason, each.reason, () => []).push(each);
  return [...byReason].map(([reason, group]) => {
    const label = group[0]?.failed ? colors.yellow("not looked up") : colors.dim("skipped".padEnd(13));
    return `${label} ${printable(`${listSome(group.map(({ dependency, file }) => dependency || file))}: ${reason}`)}`;
  });
}

export function renderUpgrade(result: UpgradeResult, colors: Colors): string {
  const { reports, notes, verdict, veto, pullRequest, request } = result;
  const paint = verdict === "pass" ? colors.green : verdict === "fail" ? colors.red : colors.yellow;
  const blocks = [
    reportLines(reports, colors),
    skippedLines(result, colors),
    notes.map((note) => `${colors.yellow("note")}  ${printable(note)}`),
    [
      ...(pullRequest ? [printable(pullRequestLine(pullRequest))] : []),
      ...(request
        ? [printable(`Commented on ${request.url}, and set the status of ${request.commit.slice(0, 12)}`)]
        : []),
      colors.bold(paint(`${veto ? "reject" : verdict}: ${tally(result)}`)),
    ],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
