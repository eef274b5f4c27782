import { z } from "zod";
import { holdsPlaceholder } from "../../model/secrets.ts";
import { weakenedTests } from "../../verdict/weakened-tests.ts";
import type { Edit, Usage } from "../format.ts";
import type { Draft } from "../rules/draft.ts";
import { windowOf } from "./evidence.ts";

const proposalSchema = z.object({
  change: z.string(),
  usages: z.array(z.string()),
  summary: z.string(),
  risks: z.array(z.string()),
  edits: z.array(z.object({ file: z.string(), find: z.string(), replace: z.string() })),
});

export const answerSchema = z.object({ proposals: z.array(proposalSchema) });
export type Proposal = z.infer<typeof proposalSchema>;

/** Without the text that is the same before and after, so that it touches no more than it changes. */
function trimmed({ file, start, before, after }: Omit<Edit, "end">): Edit {
  const tokensOf = (text: string): string[] => text.match(/\r\n|\w+|./gsu) ?? [];
  const [old, now] = [tokensOf(before), tokensOf(after)];
  let [head, tail] = [0, 0];
  while (head < Math.min(old.length, now.length) && old[head] === now[head]) head++;
  while (tail < Math.min(old.length, now.length) - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const middle = (words: string[]): string => words.slice(head, words.length - tail).join("");
  const from = start + old.slice(0, head).join("").length;
  return { file, start: from, end: from + middle(old).length, before: middle(old), after: middle(now) };
}

function locate(draft: Draft, { file, find, replace }: Proposal["edits"][number], usages: Usage[]): Edit | string {
  const { project } = draft.survey;
  const own = usages.filter((usage) => usage.file === file);
  if (own.length === 0)
    return project.files.has(file)
      ? `it edits ${file}, where it has no usage`
      : `it edits ${file}, which is no source file of the repository`;
  if (holdsPlaceholder(replace)) return "it writes the placeholder of a secret";
  const { text } = project.get(file).source;
  const [before, after] = [find, replace].map((each) =>
    each.replace(/\r?\n/g, text.includes("\r\n") ? "\r\n" : "\n"),
  ) as [string, string];
  const start = before === "" ? -1 : text.indexOf(before);
  if (start < 0) return `the text to replace is not in ${file}`;
  if (text.includes(before, start + 1)) return `the text to replace stands more than once in ${file}`;
  const edit = trimmed({ file, start, before, after });
  const windows = own.map((usage) => windowOf(project, usage));
  const isShown = (offset: number): boolean => windows.some(([from, to]) => from <= offset && offset <= to);
  const offsets = [
    edit.start,
    edit.end,
    ...windows.map(([, to]) => to + 1).filter((offset) => edit.start < offset && offset < edit.end),
  ];
  return offsets.every(isShown) ? edit : `it edits ${file} away from its usages`;
}

function weakening({ survey: { project } }: Draft, edits: Edit[]): string | undefined {
  const files = edits.map(({ file, start, end, after }) => {
    const { source, lines } = project.get(file);
    const [head, tail] = [
      source.text.slice(lines.startOf(lines.lineAt(start)), start),
      source.text.slice(end, lines.startOf(lines.lineAt(end) + 1)),
    ];
    return {
      file,
      removed: (head + source.text.slice(start, end) + tail).split("\n"),
      added: (head + after + tail).split("\n"),
    };
  });
  return weakenedTests(files)[0];
}

/** A proposal's exact edits, or why it is thrown out. `offered` are the usages that the model was asked about. */
export function checkProposal(draft: Draft, proposal: Proposal, change: string, offered: Usage[]): Edit[] | string {
  if (proposal.change !== change) return `it is for "${proposal.change}", which is not the change that was asked about`;
  const unknown = proposal.usages.find((id) => !offered.some((usage) => usage.id === id));
  if (unknown !== undefined) return `"${unknown}" is not one of the usages that were asked about`;
  const usages = offered.filter(({ id }) => proposal.usages.includes(id));
  const located = proposal.edits.map((edit) => locate(draft, edit, usages));
  const fault = located.find((each) => typeof each === "string");
  if (fault !== undefined) return fault;
  const edits = (located as Edit[]).filter(({ before, after }) => before !== after);
  if (edits.length === 0) return "it changes nothing";
  return weakening(draft, edits) ?? draft.conflict(edits) ?? edits;
}
