import { type Json, stringifyJson } from "../../../model/json.ts";
import type { CaseFile } from "./case-file.ts";
import { type CaseEdit, type Piece, withEdits, withPieces } from "./edit.ts";

export interface Rewritten {
  text: string;
  /** By case: the lines that changed for it. */
  lines: Map<number, number[]>;
  /** The cases that changed along, through an anchor. */
  carried: number[];
  /** By case whose edits were left out: the case that they would have changed in a way that was not meant. */
  blocked: Map<number, number>;
}

type Edits = ReadonlyMap<number, readonly CaseEdit[]>;

/**
 * Makes the edits in the text, and reads it again to see that each case is just what its own edits make it. An anchor
 * can take an edit to other cases. `follow` gives the edits that such a case may take, and none if it has to stay.
 */
export function rewrite(file: CaseFile, wanted: Edits, follow: (index: number) => readonly CaseEdit[]): Rewritten {
  const before = file.values();
  const pieces = new Map([...wanted].map(([index, edits]) => [index, file.pieces(index, edits).flat()]));
  const blocked = new Map<number, number>();

  const differing = (text: string, edits: Edits): number[] => {
    const after = file.values(text);
    const meant = (value: Json, index: number): string => stringifyJson(withEdits(value, edits.get(index) ?? []));
    return [...before.keys()].filter((at) => meant(before[at] as Json, at) !== stringifyJson(after[at] ?? null));
  };

  for (;;) {
    const edits = new Map([...wanted].filter(([index]) => !blocked.has(index)));
    const own = [...edits.keys()].map((index): [number, Piece[]] => [index, pieces.get(index) ?? []]);
    const all = own.flatMap(([, each]) => each);
    const starts = new Set(all.map(({ start }) => start));
    let text = withPieces(file.text, all);
    let wrong = differing(text, edits);
    const carried = wrong.filter((index) => !wanted.has(index));
    for (const index of carried) {
      const possible = follow(index);
      const found = file.pieces(index, possible);
      // One that overrides a merged key has that key renamed too.
      const isShared = (_: unknown, at: number): boolean => found[at]?.some(({ start }) => starts.has(start)) === true;
      edits.set(index, possible.filter(isShared));
      all.push(...found.filter(isShared).flat());
    }
    if (carried.length > 0) {
      text = withPieces(file.text, all);
      wrong = differing(text, edits);
    }
    if (wrong.length === 0) {
      const linesOf = (each: Piece[]): number[] => [...new Set(each.map(({ start }) => file.lineOf(start)))];
      return {
        text,
        carried,
        blocked,
        lines: new Map(own.map(([at, each]) => [at, linesOf(each).sort((a, b) => a - b)])),
      };
    }
    blame(file, own, wrong, blocked);
  }
}

/** Blocks at least one more case, so that the search ends. */
function blame(file: CaseFile, own: [number, Piece[]][], wrong: number[], blocked: Map<number, number>): void {
  let open = own;
  for (const victim of wrong) {
    const holds = file.holds(victim);
    for (const [index, pieces] of open) if (index === victim || pieces.some(holds)) blocked.set(index, victim);
    open = open.filter(([index]) => !blocked.has(index));
  }
  if (open.length === own.length) for (const [index] of own) blocked.set(index, wrong[0] as number);
}
