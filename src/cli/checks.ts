import type { Colors } from "picocolors/types.ts";
import { printable } from "../report/printable.ts";
import type { CheckResult } from "../signing/checks/check.ts";
import { colorsFor, type Format, printJson } from "./terminal.ts";

interface Checked {
  ok: boolean;
  checks: CheckResult[];
  notes: string[];
}

function checkLines(checks: CheckResult[], colors: Colors): string[] {
  const names = (status: CheckResult["status"]): string =>
    checks
      .filter((check) => check.status === status)
      .map(({ name }) => name)
      .join(", ");
  const failures = checks.filter(({ status }) => status === "fail");
  return [
    ...(names("pass") ? [`${colors.green("pass")}  ${names("pass")}`] : []),
    ...failures.flatMap(({ name, problems }) =>
      problems.map((problem) => `${colors.red("FAIL")}  ${name}: ${printable(problem)}`),
    ),
    ...(names("skip") ? [colors.dim(`skip  ${names("skip")}`)] : []),
  ];
}

/** Prints the result of `sign`, `verify` or `gate`: the checks, the details, and a last line that says how it ended. */
export function printChecked(result: Checked, format: Format, details: string[], verdict: string): void {
  if (format === "json") return void printJson(result);
  const colors = colorsFor(process.stdout);
  const blocks = [
    checkLines(result.checks, colors),
    details.map((line) => printable(line)),
    result.notes.map((note) => `${colors.yellow("note")}  ${printable(note)}`),
    [colors.bold((result.ok ? colors.green : colors.red)(printable(verdict)))],
  ];
  process.stdout.write(
    `${blocks
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join("\n"))
      .join("\n\n")}\n`,
  );
}
