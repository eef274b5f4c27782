import { readFileSync } from "node:fs";
import { relative } from "node:path";
import type { Colors } from "picocolors/types.ts";
import { CutoverError, type SourcePosition } from "../model/errors.ts";
import { printable } from "../report/printable.ts";

const EXCERPT_WIDTH = 100;

/** The user's own line with a caret, its values blanked from the first sign of a secret on. */
function excerpt({ file, line, column }: SourcePosition): string[] {
  if (line === undefined || column === undefined) return [];
  const lines = readFileSync(file, "utf8")
    .replace(/^\ufeff/, "")
    .split("\n", line);
  const section = lines.findLast((each) => /^[a-z]/i.test(each)) ?? "";
  const text = (lines[line - 1] ?? "").trimEnd().replaceAll("\t", " ");
  const mayHoldSecret = /^(identities|variables)/.test(section)
    ? 0
    : text.search(/auth|token|secret|pass|key|cookie|bearer|eyJ|:\/\/[^/]*@|env\b|[\w+/=-]{32}/i);
  // What stands before a colon is a key, and stays.
  const blanked = text
    .slice(Math.max(mayHoldSecret, 0))
    .replace(/"?[\w$-]+"?:(?=[\s"{[]|$)|([^\s{}[\],"']+)/g, (whole, value) =>
      value ? "*".repeat(whole.length) : whole,
    );
  const safe = mayHoldSecret < 0 ? text : text.slice(0, mayHoldSecret) + blanked;
  const start = Math.max(0, column - 1 - EXCERPT_WIDTH * 0.7);
  const gutter = " ".repeat(String(line).length);
  return [
    `${gutter} |`,
    `${line} | ${printable(safe.slice(start, start + EXCERPT_WIDTH))}`,
    `${gutter} | ${" ".repeat(column - 1 - start)}^`,
  ];
}

export function renderError(error: unknown, cwd: string, colors: Colors): string {
  if (!(error instanceof CutoverError)) {
    return `${colors.red("error")}: Cutover crashed, which is a fault of its own. Please report this:\n${printable(String((error as Error)?.stack ?? error), true)}\n`;
  }
  const { message, position, mend } = error;
  const short = position && relative(cwd, position.file);
  const where =
    position &&
    [short?.startsWith("../..") ? position.file : short, position.line, position.column].filter(Boolean).join(":");
  const lines = [
    `${colors.red("error")}: ${where ? `${printable(where)}: ` : ""}${printable(message, true)}`,
    ...(position ? excerpt(position) : []),
    ...(mend ? [printable(mend)] : []),
  ];
  return `${lines.join("\n")}\n`;
}
