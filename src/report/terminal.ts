import { join } from "node:path";
import type { Colors } from "picocolors/types.ts";
import { type CaseResult, type Cause, type Grade, isOpen } from "../model/result.ts";
import { grouped, listSome, plural } from "../model/words.ts";
import { FILES } from "../packet/format.ts";
import type { ReplayResult } from "../replay/replay.ts";
import { failureMap } from "./failure-map.ts";
import { nearPath } from "./near-path.ts";
import { printable } from "./printable.ts";
import { sinceLines } from "./signed/outline.ts";

const MOST_ROWS = 30;
const MOST_CAUSES = 12;
/** Up to this many, each cause prints the lines that would accept it. */
const FEW_CAUSES = 3;
const MOST_NOTES = 5;
const WIDEST_ID = 48;

type Run = Omit<ReplayResult, "fixture">;

export function renderRun(result: Run, cwd: string, colors: Colors): string {
  const { revision, cases, derived, decision, reason, partial, packet, movedAside, causes, since } = result;
  const near = (path: string): string => nearPath(cwd, path);
  const paint = { go: colors.green, hold: colors.yellow, reject: colors.red }[decision];
  const open = causes.filter(({ finding }) => isOpen(finding));
  const notes = causes.filter(({ finding }) => !isOpen(finding));
  const firstToAccept = open.findIndex(({ finding }) => finding.accept && finding.level !== "veto");
  // A go is only as wide as what was tried. The last unknown is the same in every run.
  const untried = decision === "go" ? result.unknown.slice(0, -1) : [];
  const swept =
    derived.cases > 0
      ? `, and ${grouped(derived.cases)} derived from them (${grouped(derived.failed)} did not pass)`
      : "";
  const sections = [
    [`${colors.bold(printable(revision))}: ${plural(cases, "case")}${swept}`],
    mapLines(result, colors),
    ...open
      .slice(0, MOST_CAUSES)
      .map((cause, index) =>
        causeLines(cause, partial || open.length <= FEW_CAUSES || index === firstToAccept, colors),
      ),
    open.length > MOST_CAUSES ? [`The report has ${plural(open.length - MOST_CAUSES, "further cause")}.`] : [],
    notes.slice(0, MOST_NOTES).map(({ finding }) => colors.dim(`note  ${printable(finding.message)}`)),
    untried.slice(0, MOST_NOTES).map((sentence) => colors.dim(`unknown  ${printable(sentence)}`)),
    since
      ? [
          colors.bold(printable(`Since ${since.earlier.revision}, which was a ${since.earlier.decision}:`)),
          ...sinceLines(since, MOST_NOTES).map((line) => `  ${printable(line)}`),
        ]
      : [],
    [
      `${paint(colors.bold(decision.toUpperCase()))}: ${reason}.${partial ? " This was a partial run." : ""}`,
      `Report: ${printable(near(join(packet, FILES.report)))}`,
      ...(movedAside ? [`The packet that was there is now ${printable(near(movedAside))}`] : []),
    ],
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function mapLines({ packet, cases, graders }: Run, colors: Colors): string[] {
  if (cases === 0) return [];
  const rows = failureMap(packet, cases, MOST_ROWS);
  const names = Object.keys(graders);
  const totals = names.map((name) => {
    const { pass = 0, skip = 0 } = graders[name] ?? {};
    return skip === cases ? "skip" : `${pass}/${cases - skip}`;
  });
  const label = ({ id }: CaseResult): string =>
    printable(id.length > WIDEST_ID ? `${id.slice(0, WIDEST_ID - 1)}…` : id);
  const table = [
    ["case", ...names],
    ...rows.map((row) => [label(row), ...names.map((name) => row.grades[name] ?? "")]),
    ["passed", ...totals],
  ];
  const widths = ["case", ...names].map((_, column) => Math.max(...table.map((cells) => cells[column]?.length ?? 0)));
  const paints: Partial<Record<Grade, (text: string) => string>> = {
    fail: colors.red,
    inconclusive: colors.yellow,
    waived: colors.cyan,
    skip: colors.dim,
  };
  const lines = table.map((cells, row) => {
    const padded = cells.map((cell, column) => {
      const text = column === cells.length - 1 ? cell : cell.padEnd(widths[column] ?? 0);
      return column > 0 && row > 0 ? (paints[cell as Grade]?.(text) ?? text) : text;
    });
    return row === 0 || row === table.length - 1 ? colors.bold(padded.join("  ")) : padded.join("  ");
  });
  const left = cases - rows.length;
  return left === 0
    ? lines
    : lines.toSpliced(
        -1,
        0,
        colors.dim(
          `(${plural(left, rows.length < MOST_ROWS ? "case" : "more case")} ${rows.length < MOST_ROWS ? "did not fail" : "in the report"})`,
        ),
      );
}

function causeLines({ finding, cases, frozen, derived }: Cause, showsAccept: boolean, colors: Colors): string[] {
  const { level, grader, rule, message, hint, replay, accept } = finding;
  const heading = level === "veto" ? colors.red(colors.bold("VETO")) : colors.yellow(colors.bold("HOLD"));
  const reach = [
    frozen > 0 && `${plural(frozen, "case")} (${listSome(cases, 3, frozen)})`,
    derived > 0 && `${grouped(derived)} derived`,
  ].filter(Boolean);
  const details = [
    ...(hint ? [`hint: ${hint}`] : []),
    `${grader}/${rule}${reach.length > 0 ? ` in ${reach.join(" and ")}` : ""}`,
    ...(replay ? [`replay: ${replay}`] : []),
    ...(accept && showsAccept ? ["if this is intended, add to the fixture:"] : []),
  ];
  // Unindented, so that the lines can be pasted as they stand.
  const pasted = accept && showsAccept ? [printable(accept, true)] : [];
  return [
    `${heading}  ${printable(message)}`,
    ...[...details.map((line) => `      ${printable(line)}`), ...pasted].map(colors.dim),
  ];
}
