import { CutoverError } from "../../model/errors.ts";
import type { Edit } from "./format.ts";

/** Two insertions at one place do not overlap: they go in one after the other. */
export const overlap = (left: Edit, right: Edit): boolean =>
  left.file === right.file && left.start < right.end && right.start < left.end;

export const distinctEdits = (edits: readonly Edit[]): Edit[] => [
  ...new Map(edits.map((edit) => [`${edit.start} ${edit.end} ${edit.file}\n${edit.after}`, edit])).values(),
];

/** Applies the edits of one file, all or none. An edit that two actions share is made once. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let [result, done] = ["", 0];
  for (const edit of distinctEdits(edits).sort((left, right) => left.start - right.start || left.end - right.end)) {
    const fail = (message: string): never => {
      const line = text.slice(0, edit.start).split("\n").length;
      throw new CutoverError("input", message, { position: { file: edit.file, line }, mend: "Make the plan again." });
    };
    if (edit.start < done) fail("two edits overlap");
    if (edit.end > text.length || text.slice(edit.start, edit.end) !== edit.before)
      fail("the text here is not what the plan replaces");
    result += text.slice(done, edit.start) + edit.after;
    done = edit.end;
  }
  return result + text.slice(done);
}
