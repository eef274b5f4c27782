import type { ContractChange } from "../../../model/change.ts";
import type { Project } from "../../impact/project/project.ts";
import type { Evidence } from "../../model/types.ts";
import type { Usage } from "../format.ts";

const LINES_AROUND = 12;
const MOST_CHARACTERS_AROUND = 1500;

/** The stretch of its file that a model is shown of a usage, and the only one that it may edit for it. */
export function windowOf(project: Project, { file, line, start, end }: Usage): [start: number, end: number] {
  const { lines } = project.get(file);
  const [from, to] = [lines.startOf(Math.max(1, line - LINES_AROUND)), lines.startOf(line + LINES_AROUND + 1)];
  // Whole lines only, so that a secret is never cut off from the name that gives it away.
  const whole = (offset: number, step: number): number => lines.startOf(lines.lineAt(offset) + step);
  return [
    from >= start - MOST_CHARACTERS_AROUND ? from : Math.min(whole(start - MOST_CHARACTERS_AROUND, 1), whole(start, 0)),
    to <= end + MOST_CHARACTERS_AROUND ? to : Math.max(whole(end + MOST_CHARACTERS_AROUND, 0), whole(end, 1)),
  ];
}

export function evidenceFor(project: Project, change: ContractChange, usages: Map<Usage, string>): Evidence[] {
  const { id, rule, operation, message, sites, replacement } = change;
  const list = [...usages].map(([{ id, file, line, context, confidence }, leftBecause]) => ({
    id,
    file,
    line,
    context,
    confidence,
    leftBecause,
  }));
  const windows: { file: string; start: number; end: number }[] = [];
  for (const usage of usages.keys()) {
    const [start, end] = windowOf(project, usage);
    const known = windows.find((each) => each.file === usage.file && each.start <= end && start <= each.end);
    if (known) Object.assign(known, { start: Math.min(start, known.start), end: Math.max(end, known.end) });
    else windows.push({ file: usage.file, start, end });
  }
  return [
    { title: "change", text: JSON.stringify({ id, rule, operation, message, sites: sites.slice(0, 10), replacement }) },
    { title: "usages", text: list.map((usage) => JSON.stringify(usage)).join("\n") },
    ...windows.map(({ file, start, end }) => {
      const { source, lines } = project.get(file);
      return {
        title: `${file}, from line ${lines.lineAt(start)}`,
        text: source.text.slice(start, end).replaceAll("\r\n", "\n"),
      };
    }),
  ];
}
