import { shortened } from "../../pull-request/text.ts";
import type { CheckRun } from "../../verdict/evidence.ts";
import { ToolFailure } from "../tools/shell.ts";

const LONGEST = 300;

/** The lines in which runners and compilers say what went wrong, the most telling first. */
const IN_CHECKS = [
  /\.(go|java|kt|tsx?|py)[:(][[\d].*(undefined|error|cannot|not enough|too many|incompatible)|^\[ERROR\] \S+:\[\d/,
  /^error\[E\d+\]/,
  /^(E +|\[ERROR\] .*» )?[\w.$]*(Error|Exception)( \[\w+\])?: \S/,
  /^error: ['"|>]/,
  /_test\.go:\d+: |^panic: |panicked at|^\[ERROR\] {2,}[\w.$]+(:\d|>| »)/,
  /\b[\w.]*(Error|Exception)\b.*\w|No module named|not found$/,
  /^(not ok|FAIL|✖|×|--- FAIL|\[ERROR\])|\berror\b|\bfail/i,
];
const IN_TOOLS = [
  /^(npm (error|ERR!) )?(peer|peerOptional) .* from |unmet peer|The engine .* is incompatible| depends on |Because |requires \S+@/,
  /ERR_PNPM_\w+ |(error|ERR!) (\d{3}|notarget|network|request to|FetchError)|Could not (fetch|transfer)|YN00(01|35|41|82)/,
  /^(ERROR: |error:? (?!code )|go: (?!downloading)|\[ERROR\] |npm (error|ERR!) (?!code ))|"type":"error"/,
];
/** What follows one of these is the message itself. */
const CONTINUED = /^error: [|>]-?$|:$|cannot find symbol$/;

function telling(output: string, patterns: RegExp[], usual = ""): string {
  const known = new Set(usual.split("\n").map((line) => line.trim()));
  const lines = output
    .split("\n")
    .map((line) => line.trim().replace(/^# /, "").slice(0, 1000))
    .filter(Boolean);
  const at = patterns
    .map((pattern) => lines.findIndex((line) => pattern.test(line) && !known.has(line)))
    .find((index) => index >= 0);
  if (at === undefined) return shortened(lines.at(-1) ?? "", LONGEST);
  const [line = "", ...rest] = lines.slice(at, at + 4);
  const more = CONTINUED.test(line) ? rest.filter((each, index) => index === 0 || /^[+-] |!==/.test(each)) : [];
  return shortened(
    [line, ...more]
      .join(" ")
      .replace(/^(error: [|>]-? |\[ERROR\] +|E +|npm (error|ERR!) )|^error: (['"])(.*)\3$/, "$4")
      .replace(/\s+/g, " "),
    LONGEST,
  );
}

export function toolComplaint(failure: Error): string {
  const output = failure instanceof ToolFailure ? failure.output : "";
  // npm names the tree that it found before it names the conflict, and Cargo puts the reason last.
  const cause = /Could not resolve dependency:([\s\S]*)/.exec(output)?.[1] ?? output;
  const reason = /[\s\S]*Caused by:\s+(.*)/.exec(output)?.[1];
  return [telling(cause, IN_TOOLS) || failure.message, ...(reason ? [shortened(reason, LONGEST)] : [])].join(": ");
}

/** The error in brief. A line that the check also printed without the upgrade is not it. */
export function checkComplaint(run: CheckRun, before: CheckRun | undefined): string {
  if (run.kind === "not-run") return run.reason;
  if (run.kind === "command") return telling(run.output, IN_CHECKS, before?.kind === "command" ? before.output : "");
  const [first] = run.causes;
  if (!first) return run.error ? `${run.error.split("\n")[0]} ${telling(run.error, IN_CHECKS)}` : "";
  const others = run.causes.length > 1 ? ` (and ${run.causes.length - 1} more)` : "";
  return shortened(`${first.message} [${first.rule}]`, LONGEST) + others;
}
