import type { Edit } from "../plan/format.ts";
import type { DecidedStep, Step } from "./steps.ts";

/** Whether a key stands directly in the object at whose start the blank is. */
function sharesObject(blank: Edit, key: Edit, text: string): boolean {
  if (blank.file !== key.file || key.start < blank.start || !text.slice(0, blank.start).trimEnd().endsWith("{"))
    return false;
  let depth = 0;
  for (const bracket of text.slice(blank.start, key.start).match(/[{}]/g) ?? []) {
    depth += bracket === "{" ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

/** The answer that renames an old field to the new one whose value a question asks for, wherever that is asked. */
export function supplierOf(
  { question, change }: Step,
  decided: Iterable<DecidedStep>,
  texts: Map<string, string>,
): DecidedStep | undefined {
  const blanks = question?.blanks ?? [];
  if (blanks.length === 0) return undefined;
  return [...decided].find(
    ({ question: other, answer, edits }) =>
      other?.choices &&
      answer === change.element?.name &&
      blanks.every((blank) => edits.some((key) => sharesObject(blank, key, texts.get(blank.file) ?? ""))),
  );
}
