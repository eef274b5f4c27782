import type { SgNode } from "@ast-grep/napi";
import { escapeRegExp } from "../../model/words.ts";
import type { Edit, Usage } from "../plan/format.ts";
import { languageOf, parseSource } from "../source/languages.ts";
import { ofKinds } from "../source/literals.ts";
import type { UsageEvidence } from "../verdict/evidence.ts";
import { type Range, rangeFollower } from "./follow-range.ts";
import type { Sources } from "./sources.ts";
import { byFile, type DecidedStep, type Step } from "./steps.ts";

type Retired = Usage & { name: string; step: Step };

export interface OldName extends UsageEvidence {
  step: string;
}

/** In Python and Java these are identifiers too, and they do name a field. */
const NAMES_A_FIELD: Record<string, string> = {
  keyword_argument: "name",
  attribute: "attribute",
  field_access: "field",
};

function isLocal(node: SgNode): boolean {
  const parent = node.parent();
  const field = NAMES_A_FIELD[String(parent?.kind())];
  return !field || parent?.field(field)?.id() !== node.id();
}

/** Marks where a name stands for nothing that is sent or read: as a variable, or in a comment. */
function harmlessPlaces(file: string, text: string, names: Set<string>): Uint8Array {
  const marks = new Uint8Array(text.length);
  const root = parseSource(file, text);
  if (!root) return marks;
  const comments = ofKinds(root, languageOf(file) === "java" ? ["line_comment", "block_comment"] : ["comment"]);
  const regex = `^(${[...names].map(escapeRegExp).join("|")})$`;
  const variables = root.findAll({ rule: { kind: "identifier", regex } }).filter(isLocal);
  for (const node of [...comments, ...variables]) marks.fill(1, node.range().start.index, node.range().end.index);
  return marks;
}

/** Where a name stands whole in a range. The new name may hold the old one, as `/v2/charges` holds `/charges`. */
function occurrences(text: string, { start, end }: Range, { name, step }: Retired): number[] {
  const successor = step.change.replacement?.name.replace(/^[A-Z]+ /, "") ?? name;
  const offset = successor === name ? -1 : successor.indexOf(name);
  const [open, close] = [/^\w/.test(name) ? "(?<![\\w$-])" : "", /\w$/.test(name) ? "(?![\\w$-])" : ""];
  return [...text.slice(start, end).matchAll(new RegExp(open + escapeRegExp(name) + close, "g"))]
    .map(({ index }) => start + index)
    .filter((at) => offset < 0 || !text.startsWith(successor, at - offset));
}

function inFile(file: string, retired: Retired[], edits: Edit[], sources: Sources, after: string): OldName[] {
  const before = sources.texts.get(file) as string;
  const names = new Set(retired.map(({ name }) => name));
  const [harmlessBefore, harmlessAfter] = [harmlessPlaces(file, before, names), harmlessPlaces(file, after, names)];
  const planned = new Uint8Array(before.length);
  for (const { start, end } of retired) planned.fill(1, start, end);
  const editedLines = new Set(edits.map((edit) => sources.edit(edit).line));
  const follow = rangeFollower(edits);
  return retired.map((usage) => {
    const range = follow(usage);
    const { line } = sources.usage(usage);
    // A field may keep its name under an annotation. With no edit near it, it is still the old name.
    const isNearEdit = range.isEdited || editedLines.has(line) || editedLines.has(line - 1);
    const left = occurrences(after, range.after, usage).filter((at) => !(isNearEdit && harmlessAfter[at]));
    // A wide edit may take in a lookalike, which is right to stay.
    const lookalikes = occurrences(before, range.before, usage).filter((at) => !harmlessBefore[at] && !planned[at]);
    return { step: usage.step.id, file, line, identifier: usage.name, remains: left.length > lookalikes.length };
  });
}

/** Looks in the patched text for each name that the applied steps retire, at each of their usages. */
export function findOldNames(applied: DecidedStep[], sources: Sources, patched: Map<string, string>): OldName[] {
  const edits = byFile(applied.flatMap((step) => step.edits));
  const retired = applied.flatMap((step) =>
    step.usages.flatMap((usage) => step.retires.filter(Boolean).map((name) => ({ ...usage, name, step }))),
  );
  return [...byFile(retired)].flatMap(([file, own]) =>
    inFile(file, own, edits.get(file) ?? [], sources, patched.get(file) ?? (sources.texts.get(file) as string)),
  );
}
