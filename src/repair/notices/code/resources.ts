import { lineAfter, lineBefore } from "./found.ts";

const REACH = 20_000;
const NEAR = 300;

const columnOf = (line: string): number => line.search(/[^\s-]/);

/** The `kind` beside an `apiVersion` in YAML or indented JSON, and not that of a neighbour or of something nested. */
function siblingKind(text: string, offset: number, column: number): string | undefined {
  const above = text
    .slice(Math.max(0, offset - REACH), offset)
    .split(/\r?\n/)
    .reverse();
  const below = text.slice(offset, offset + REACH).split(/\r?\n/);
  const opensItem = (line: string): boolean => columnOf(line) === column && /^\s*- /.test(line);
  for (const [lines, isUpward] of [
    [below, false],
    [above, true],
  ] as const) {
    for (const [index, line] of lines.entries()) {
      if (index > 0 && !/^\s*(?:#|\{\{|$)/.test(line)) {
        if (line.startsWith("---") || columnOf(line) < column || (!isUpward && opensItem(line))) break;
        const kind = columnOf(line) === column && /^[\s-]*["']?kind["']?\s*[:=]\s*["']?(\w+)/i.exec(line)?.[1];
        if (kind) return kind;
      }
      if (isUpward && opensItem(line)) break;
    }
  }
  return undefined;
}

/** Kubernetes retires an API version kind by kind: `extensions/v1beta1` went earlier for Deployment than for Ingress. */
export function isOfResource(text: string, start: number, end: number, resource: string | undefined): boolean {
  if (!resource) return true;
  const [before, after] = [lineBefore(text, start), lineAfter(text, end)];
  const inline = /\bkind["']?\s*[:=]\s*["']?(\w+)/i.exec(`${after.split("}", 1)[0]} ${before.split("{").at(-1)}`)?.[1];
  const kind = inline ?? siblingKind(text, start, columnOf(before));
  if (kind) return kind === resource;
  // In code, the kind is an argument nearby, or its plural is in the path.
  const stem = resource.toLowerCase().replace(/y$/, "");
  return after.startsWith("/")
    ? new RegExp(`/${stem}(?:s|es|ies)\\b`).test(after)
    : new RegExp(`["']${resource}["']`).test(text.slice(Math.max(0, start - NEAR), end + NEAR));
}
