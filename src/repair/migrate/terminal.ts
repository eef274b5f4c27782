import { relative } from "node:path";
import type { Colors } from "picocolors/types.ts";
import { shellWord } from "../../model/words.ts";
import { printable } from "../../report/printable.ts";
import type { CheckEvidence, CheckGrade } from "../verdict/evidence.ts";
import { gradeRun } from "../verdict/grade-run.ts";
import type { Prompt } from "./approval.ts";
import type { ApplyResult } from "./options.ts";
import { approvalText, originText, outputOf, resultText, usagesText } from "./sections.ts";
import type { ShownEdit } from "./sources.ts";

const OUTPUT_LINES = 25;
const GRADE_WIDTH = "inconclusive".length;

const indented = (lead: string, text: string): string[] =>
  text.split(/\r?\n/).map((line) => lead + printable(line, true));

const editLines = ({ file, line, before, after }: ShownEdit, colors: Colors): string[] => [
  colors.dim(`    ${printable(file)}:${line}`),
  ...indented("    - ", before).map(colors.red),
  ...indented("    + ", after).map(colors.green),
];

/** An action or a question with its evidence. No edit is cut short: what is approved has been shown. */
export const renderPrompt = (prompt: Prompt, colors: Colors): string =>
  [
    "",
    colors.bold(
      printable(`[${prompt.position}/${prompt.total}] ${prompt.id} (${originText(prompt)}): ${prompt.summary}`),
    ),
    printable(`  Because: ${prompt.cause}`),
    ...prompt.usages.map(({ file, line, symbol, confidence, context }) =>
      printable(`  Used at ${file}:${line} in ${symbol} (${confidence} confidence): ${context}`),
    ),
    ...prompt.edits.flatMap((edit) => editLines(edit, colors)),
    ...prompt.risks.map((risk) => colors.yellow(printable(`  Risk: ${risk}`))),
    ...(prompt.choices?.length ? [printable(`  One of: ${prompt.choices.join(", ")}`)] : []),
    "",
  ].join("\n");

function failedOutput({ kind, name, after }: CheckEvidence, colors: Colors): string[] {
  const lines = outputOf(after).split("\n");
  if (gradeRun(after).grade === "pass" || lines[0] === "") return [];
  const shown = after.kind === "command" ? lines.slice(-OUTPUT_LINES) : lines.slice(0, OUTPUT_LINES);
  return [colors.bold(printable(`${kind}: ${name}, after the patch`)), ...indented("    ", shown.join("\n")), ""];
}

function whereLines({ verdict, patch, report, patchFile, repository }: ApplyResult, cwd: string): string[] {
  const near = (path: string): string =>
    shellWord(relative(cwd, path).startsWith("../..") ? path : relative(cwd, path) || ".");
  const apply =
    patchFile &&
    (near(repository) === "."
      ? `git apply ${near(patchFile)}`
      : `git -C ${near(repository)} apply < ${near(patchFile)}`);
  return [
    report
      ? `Report: ${near(`${report}/report.html`)}`
      : "No report was written inside the repository. Name a folder with --out.",
    ...(patch && apply && verdict === "pass" ? [`The repository is unchanged. To take the patch: ${apply}`] : []),
    ...(patch && patchFile && verdict !== "pass" ? [`The patch that was tried: ${near(patchFile)}`] : []),
    ...(patch && !patchFile ? ["The repository is unchanged. --patch FILE saves the patch."] : []),
  ].map((line) => printable(line));
}

export function renderResult(result: ApplyResult, cwd: string, colors: Colors): string {
  if (result.rejected !== undefined) return `${printable(`REJECTED at ${result.rejected}: nothing was touched.`)}\n`;
  const tone = (grade: CheckGrade): ((text: string) => string) =>
    ({ pass: colors.green, fail: colors.red, inconclusive: colors.yellow, skip: colors.dim })[grade];
  const earlier = new Map(result.checks.map(({ kind, name, before }) => [`${kind}: ${name}`, before]));
  const resultLine = ({ check, grade, reason }: ApplyResult["results"][number]): string => {
    const before = earlier.get(check);
    const was = before ? ` (before the patch: ${gradeRun(before).grade})` : "";
    return `${tone(grade)(grade.padEnd(GRADE_WIDTH))}  ${printable(`${check}: ${reason.split("\n")[0]}${was}`)}`;
  };
  const lines = [
    ...result.changes.flatMap(({ message, steps }) => [
      colors.bold(printable(message)),
      ...steps.flatMap((step) => [
        printable(`  ${step.id} (${originText(step)}): ${step.summary}`),
        printable(`    ${approvalText(step)}; ${resultText(step)} at ${usagesText(step, 5)}`),
        ...step.edits.flatMap((edit) => editLines(edit, colors)),
      ]),
      "",
    ]),
    ...result.checks.flatMap((check) => failedOutput(check, colors)),
    ...result.results.map(resultLine),
    "",
    ...result.uncertain.map((sentence) => `${colors.yellow("uncertain")}  ${printable(sentence)}`),
    ...(result.uncertain.length > 0 ? [""] : []),
    ...whereLines(result, cwd),
    colors.bold(
      tone(result.verdict)(printable(`${result.verdict.toUpperCase()}: ${result.reason.replace(/[^.?]$/, "$&.")}`)),
    ),
  ];
  return `${lines.join("\n")}\n`;
}
