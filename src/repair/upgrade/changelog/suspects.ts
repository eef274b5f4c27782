import { posix } from "node:path";
import { escapeRegExp } from "../../../model/words.ts";
import type { SourceFile } from "../../source/files.ts";
import type { Outcome } from "../trial/outcome.ts";

/** A line of the project that a failure points at. */
export interface SuspectLine {
  file: string;
  line: number;
  text: string;
  /** The failed operation whose handler it is in. */
  operation?: string;
}

const MOST_FRAMES = 5;
const LONGEST_BLOCK = 40;
const FRAME = /([\w@./-]{1,300}\.\w{1,5})(?::\[?|", line |\()(\d+)/g;

const linesOf = ({ file, text }: SourceFile): SuspectLine[] =>
  text.split("\n").map((line, index) => ({ file, line: index + 1, text: line.slice(0, 400) }));

function framesIn(output: string, sources: SourceFile[]): SuspectLine[] {
  const found = new Map<string, SuspectLine>();
  for (const [, path = "", line] of output.matchAll(FRAME)) {
    if (found.size === MOST_FRAMES) break;
    if (/node_modules|site-packages/.test(path)) continue;
    const name = posix.normalize(path);
    const [source] = sources
      .filter(({ file }) => `/${name}`.endsWith(`/${file}`) || file.endsWith(`/${name}`))
      .sort((left, right) => right.file.length - left.file.length);
    const suspect = source && linesOf(source)[Number(line) - 1];
    if (suspect) found.set(`${suspect.file}:${line}`, suspect);
  }
  return [...found.values()];
}

/** A line and what is indented under it. A decorator takes in the function below. */
function blockAt(lines: SuspectLine[], start: number): SuspectLine[] {
  const depth = (index: number): number => lines[index]?.text.search(/\S/) ?? 0;
  let end = start + 1;
  while (
    end - start < LONGEST_BLOCK &&
    end < lines.length &&
    (depth(end) > depth(start) || depth(end) < 0 || /^\s*@/.test(lines[end - 1]?.text ?? ""))
  )
    end++;
  return lines.slice(start, end);
}

/** The code where an operation's route is declared, and the functions of that file which the declaration names. */
function handlersOf(operation: string, sources: SourceFile[]): SuspectLine[] {
  const segments = (operation.split(" ")[1] ?? "").split("/").slice(1);
  const parameter = String.raw`[:{<][^/"'\x60]+`;
  const parts = segments.map((segment) => `/(?:${escapeRegExp(segment)}|${parameter})`);
  // A router may be mounted under the first segments.
  const routes = parts.map(
    (_, skipped) => new RegExp(`["'\`](?:[A-Z]+ )?(?!/${parameter}["'\`])${parts.slice(skipped).join("")}/?["'\`]`),
  );
  const code = sources.filter(({ file }) => !/(^|[/._-])(tests?|spec)([/._-]|$)/.test(file));
  const route = routes.find((pattern) => code.some(({ text }) => pattern.test(text)));
  return code
    .filter(({ text }) => route?.test(text))
    .map(linesOf)
    .flatMap((lines) =>
      lines.flatMap(({ text }, index) => {
        if (!route?.test(text)) return [];
        const names = new Set(text.match(/(?<=, ?)\w+(?=[,)])/g));
        const defined = (line: SuspectLine): string =>
          /^\s*(?:const|let|function|def|func) (\w+)/.exec(line.text)?.[1] ?? "";
        return [...lines.flatMap((line, at) => (names.has(defined(line)) ? [at] : [])), index].flatMap((start) =>
          blockAt(lines, start),
        );
      }),
    );
}

/** The lines in a stack trace, or behind the worst causes of a replay. */
export function suspectLines({ output, causes }: Outcome, sources: SourceFile[]): SuspectLine[] {
  const worst = causes.filter(({ level }) => level === causes[0]?.level);
  const operations = new Set(worst.flatMap(({ operation }) => operation ?? []));
  const lines = [
    ...framesIn(output, sources),
    ...[...operations].flatMap((operation) => handlersOf(operation, sources).map((line) => ({ ...line, operation }))),
  ];
  return [...new Map(lines.map((each) => [`${each.file}:${each.line}`, each])).values()];
}
