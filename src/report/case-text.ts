import type { Colors } from "picocolors/types.ts";
import type { Trial } from "../model/evidence.ts";
import type { CaseResult, Cause } from "../model/result.ts";
import { plural } from "../model/words.ts";
import type { RunRecord } from "../packet/format.ts";
import { printable } from "./printable.ts";
import { caseSetting, caseView } from "./view/case.ts";
import type { ExchangeView } from "./view/exchange.ts";
import type { FindingView } from "./view/finding.ts";
import type { Block } from "./view/fold.ts";
import { TERMINAL_LIMITS } from "./view/limits.ts";
import type { Line } from "./view/side-by-side.ts";
import { statesOf } from "./view/states.ts";

const indented = (text: string): string[] => text.split("\n").map((line) => line && `    ${line}`);

function painted(state: string, text: string, colors: Colors): string {
  if (state === "veto" || state === "fail") return colors.red(text);
  if (state === "inconclusive") return colors.yellow(text);
  return state === "pass" ? colors.green(text) : state === "waived" ? colors.cyan(text) : colors.dim(text);
}

/** One case for the terminal. */
export function renderCase(
  run: RunRecord,
  causes: readonly Cause[],
  trial: Trial,
  result: CaseResult | undefined,
  colors: Colors,
): string {
  const view = caseView(trial, result, caseSetting(run, causes, TERMINAL_LIMITS));
  const graders = run.graders.map(({ name }) => name);
  const grades = result
    ? statesOf(result, graders)
        .map((state, index) => `${printable(graders[index] ?? "")} ${painted(state, state, colors)}`)
        .join(", ")
    : trial.kind === "context"
      ? "Not graded: it only set the scene for other cases."
      : "Nothing failed. The packet keeps no grades for such a derived case.";
  const origin = trial.kind === "frozen" ? "" : `, derived from ${printable(trial.case)}`;
  const accepts = view.exchanges.flatMap(({ findings }) => findings.flatMap(({ accept }) => accept ?? []));
  const sections = [
    [`${colors.bold(printable(trial.id))} (${printable(trial.class)}${origin})`, grades, ...view.remarks],
    ...view.exchanges.flatMap((exchange) => exchangeSections(exchange, colors)),
    accepts.length > 0 ? [colors.bold("If this is intended, add to the fixture"), ...joinedLists(accepts)] : [],
    [colors.bold("Replay"), ...indented(view.replay)],
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}

/** Each finding's lines start with the name of their list, which YAML allows only once. */
function joinedLists(accepts: string[]): string[] {
  const listOf = (accept: string): string => accept.slice(0, accept.indexOf("\n"));
  return [...new Set(accepts.map(listOf))].flatMap((list) => [
    list,
    ...new Set(accepts.filter((each) => listOf(each) === list).map((each) => each.slice(list.length + 1))),
  ]);
}

function exchangeSections(exchange: ExchangeView, colors: Colors): string[][] {
  const { title, caller, request, sides, findings, parts, mapping, absorbed, remarks } = exchange;
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`  ${colors.bold(heading)}`, ...lines] : [];
  const outcomes = sides.map(({ side, outcome, ms }) => `${side} ${outcome} in ${ms} ms`).join(", ");
  const sentAlike = sides[0]?.request === sides[1]?.request;
  const legend = sides.length > 1 ? "Answers (- legacy, + candidate in the legacy's terms)" : "Answer";
  return [
    [colors.bold(`${title}: ${request} as ${caller}`), `  ${outcomes}`, ...remarks.map((remark) => `  ${remark}`)],
    findings.flatMap((finding) => findingLines(finding, colors)),
    ...(sentAlike ? sides.slice(0, 1) : sides).map((each) =>
      section(`Request to ${sentAlike ? "both" : `the ${each.side}`}`, indented(each.request)),
    ),
    section(
      legend,
      parts.flatMap((part) => [
        colors.dim(`  ${part.title}`),
        ...part.blocks.flatMap((each) => blockLines(each, colors)),
      ]),
    ),
    section(
      "Set aside",
      absorbed.map(({ at, why }) => `    ${at}  ${why}`),
    ),
    section(
      "Mapping applied (legacy = candidate)",
      mapping.map(({ what, legacy, candidate }) => `    ${what.padEnd(9)}  ${legacy} = ${candidate}`),
    ),
    ...sides.map(({ side, curl }) => section(`curl, ${side}`, curl ? indented(curl) : [])),
  ];
}

function findingLines({ state, what, value, rule, hint, waiver }: FindingView, colors: Colors): string[] {
  const details = [value, hint && `hint: ${hint}`, waiver]
    .filter(Boolean)
    .map((detail) => colors.dim(`      ${detail}`));
  return [`  ${painted(state, state.toUpperCase(), colors)}  ${what}  ${colors.dim(printable(rule))}`, ...details];
}

/** A terminal cannot unfold, so it prints what a fold holds and counts the rest. */
function blockLines({ lines, fold, omitted }: Block, colors: Colors): string[] {
  const rest = lines.length > 0 ? plural(omitted ?? 0, "more unchanged line") : fold;
  return [...lines.flatMap((line) => lineText(line, colors)), ...(omitted ? [colors.dim(`    … ${rest}`)] : [])];
}

function lineText({ legacy, candidate, mark = "differs", label }: Line, colors: Colors): string[] {
  const [left, right] = [legacy?.join(""), candidate?.join("")];
  const note = label ? painted(mark, `  ← ${label}`, colors) : "";
  if (left === right) return [`    ${left}${note}`];
  return [
    ...(left === undefined ? [] : [colors.red(`  - ${left}`) + (right === undefined ? note : "")]),
    ...(right === undefined ? [] : [colors.green(`  + ${right}`) + note]),
  ];
}
