import { resolve } from "node:path";
import type { Colors } from "picocolors/types.ts";
import { namesRevision } from "../../contract/diff/files.ts";
import { diffRules, type RuleId } from "../../contract/diff/rules.ts";
import type { DiffResult } from "../../contract/diff/run.ts";
import type { ChangeLevel, ContractChange } from "../../model/change.ts";

import { type Alert, sarifLog } from "../ci/sarif-log.ts";
import { printable } from "../printable.ts";
import { renderMarkdown } from "../signed/markdown.ts";
import { foldRebased, lineOf, positionOf, reachOf, reasonOf, tally } from "./wording.ts";

const HEADINGS: Record<ChangeLevel, string> = { breaking: "Breaking", warning: "Warnings", info: "Compatible" };
const SARIF_LEVELS = { breaking: "error", warning: "warning", info: "note" } as const;
const TONES = { breaking: "red", warning: "yellow", info: "green" } as const;

/** Weakened security has a group of its own, since it breaks no client and so is easy to pass over. */
function groupsOf({ changes }: DiffResult): { title: string; level: ChangeLevel; changes: ContractChange[] }[] {
  const titleOf = ({ kind, level }: ContractChange) =>
    kind === "security" && level !== "info" ? "Weakened security" : HEADINGS[level];
  return [HEADINGS.breaking, "Weakened security", HEADINGS.warning, HEADINGS.info].flatMap((title) => {
    const members = changes.filter((change) => titleOf(change) === title);
    return members[0]
      ? [{ title: `${title} (${members.length})`, level: members[0].level, changes: foldRebased(members) }]
      : [];
  });
}

function summaryOf({ counts, changes }: DiffResult): string {
  if (changes.length === 0) return "No change.";
  const untested = changes.filter(({ level, coverage }) => level !== "info" && coverage === "untested");
  const isMarked = changes[0]?.coverage && counts.breaking + counts.warning > 0;
  return `${tally(counts)}.${isMarked ? ` Of those that may break, the packet leaves ${untested.length || "none"} untested.` : ""}`;
}

export function changesAsText(result: DiffResult, colors: Colors): string {
  const linesOf = (change: ContractChange): string[] => {
    const reach =
      change.sites[0]?.direction === "operation" && change.sites.length === 1 ? undefined : `in ${reachOf(change)}`;
    const mark = change.coverage === "untested" ? colors.yellow(" [untested]") : change.coverage ? " [exercised]" : "";
    const details = [reach, reasonOf(change)].flatMap((line) => (line ? [`    ${printable(line)}`] : []));
    return [
      `  ${printable(change.message)}${mark}`,
      ...details,
      colors.dim(printable(`    ${lineOf(change)}  ${change.rule}  ${change.id}`)),
    ];
  };
  const groups = groupsOf(result).flatMap(({ title, level, changes }) => [
    colors.bold(colors[TONES[level]](title)),
    ...changes.flatMap(linesOf),
    "",
  ]);
  return `${[...groups, summaryOf(result)].join("\n")}\n`;
}

export function changesAsMarkdown(result: DiffResult): string {
  const head = ["Change", "Operations", "Rule", "Source", ...(result.changes[0]?.coverage ? ["Replay"] : [])];
  const rowOf = (change: ContractChange): string[] => [
    [change.message, reasonOf(change)].filter(Boolean).join(". "),
    ...[reachOf(change), change.rule, lineOf(change), ...(change.coverage ? [change.coverage] : [])],
  ];
  const tables = groupsOf(result).map(({ title, changes }) => ({ title, table: [head, ...changes.map(rowOf)] }));
  return renderMarkdown(`Contract changes from ${result.old} to ${result.new}`, [
    { title: "Summary", lines: [summaryOf(result)] },
    ...tables,
  ]);
}

export function changesAsSarif(result: DiffResult, cwd: string): string {
  const mainFile = resolve(cwd, namesRevision(result.new, cwd) ? result.new.replace(/^[^:]*:/, "") : result.new);
  const alerts = result.changes.map((change): Alert => {
    const position = positionOf(change);
    // A line of another revision is no line of the checkout, so the message names it.
    const isElsewhere = !position || namesRevision(position.file, cwd);
    const lines = [
      `${change.message}.`,
      `In ${reachOf(change)}.`,
      reasonOf(change),
      isElsewhere && `At ${lineOf(change)}.`,
    ];
    return {
      rule: `diff/${change.rule}`,
      summary: diffRules[change.rule as RuleId].summary,
      level: SARIF_LEVELS[change.level],
      text: [...lines, change.coverage && `The packet leaves it ${change.coverage}.`].filter(Boolean).join("\n"),
      identity: change.id,
      ...(!isElsewhere && { position: { ...position, file: resolve(cwd, position.file) } }),
    };
  });
  return sarifLog(alerts, mainFile);
}
