import { posix } from "node:path";
import pep440 from "@renovatebot/pep440";
import type { Declaration, Span } from "../project.ts";
import type { Files } from "../text/files.ts";

/** PEP 503: the spellings of a name that an index takes for the same. */
export const normalName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

const REQUIREMENT =
  /^(\s*([A-Za-z0-9][\w.-]*)(?:\s*\[[^\]]*\])?)(?:(\s*\(?\s*)((?:[<>=!~]=|[<>]|===)\s*[\w.*+!-]+(?:\s*,\s*(?:[<>=!~]=|[<>])\s*[\w.*+!-]+)*))?[\s,)]*(@|;|--hash|\\|$)/;

/** A PEP 508 requirement whose text starts at `at`. Undefined for a path, a URL or an archive. */
export function parseRequirement(text: string, at: Omit<Span, "end">, line: number): Declaration | undefined {
  const [, head = "", name, gap = "", wanted = "", next] = REQUIREMENT.exec(text) ?? [];
  if (!name || /\.(whl|zip|tgz|tar(\.\w+)?)$/i.test(name)) return undefined;
  const start = at.start + head.length + gap.length;
  const span = { file: at.file, start, end: start + wanted.length };
  const declaration: Declaration = { name: normalName(name), file: at.file, line, wanted, span };
  const pin = /^===?\s*([^,*]+)$/.exec(wanted)?.[1];
  if (pin && pep440.valid(pin)) declaration.locked = pin;
  if (next === "@") declaration.skip = "it does not come from a registry";
  else if (text.includes("--hash"))
    declaration.skip = "it is pinned by hash, which only the tool that wrote it can renew";
  return declaration;
}

export interface RequirementLine {
  /** With no comment; continued lines are joined. */
  text: string;
  start: number;
}

export const requirementLines = (files: Files, file: string): RequirementLine[] =>
  files.parse(file, (text) =>
    [...text.matchAll(/^[ \t]*#.*|(?:.*\\\r?\n)*.+/gm)]
      .map(({ 0: line, index }) => ({
        text: line
          .replace(/\\\r?\n/g, (joint) => " ".repeat(joint.length))
          .replace(/(^|\s)#.*/, "")
          .trimEnd(),
        start: index,
      }))
      .filter(({ text }) => text !== ""),
  );

/** The file that a line of `-r` or `-c` brings in. */
export function inclusion(file: string, line: string): { file: string; constrains: boolean } | undefined {
  const [, flag, target] = /^\s*(--requirement|--constraint|-r|-c)[\s=]*["']?([^"']+)/.exec(line) ?? [];
  return flag && target ? { file: posix.join(posix.dirname(file), target), constrains: /^--?c/.test(flag) } : undefined;
}

/** These files, and the ones of the repository that they bring in. */
export function withIncluded(files: Files, first: string[]): string[] {
  const all = new Set(first);
  for (const file of all)
    for (const { text } of requirementLines(files, file)) {
      const included = inclusion(file, text)?.file;
      if (included && files.has(included)) all.add(included);
    }
  return [...all];
}

export const readRequirements = (files: Files, file: string): Declaration[] =>
  requirementLines(files, file).flatMap(({ text, start }) => {
    const line = files.lineAt(file, start);
    const declaration = parseRequirement(text, { file, start }, line);
    if (declaration || /^\s*(-(?!e|-editable)|(-e|--editable)?[\s=]*\.)/.test(text)) return declaration ?? [];
    const name = /[#&]egg=([\w.-]+)/.exec(text)?.[1] ?? `line ${line}`;
    return { name, file, line, wanted: "", skip: "it is not a requirement on a package of a registry" };
  });
