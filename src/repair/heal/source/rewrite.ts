import { isDeepStrictEqual } from "node:util";
import type { Json } from "../../../model/json.ts";
import { Lines } from "../../source/lines.ts";
import { countBelow } from "../../source/search.ts";
import type { CaseFile } from "./case-file.ts";
import { type CaseEdit, type Piece, withEdits, withPieces } from "./edit.ts";

export interface Rewritten {
  text: string;
  /** By case: the lines of the new text on which its changes start. */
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
  const before = file.cases;
  const pieces = new Map([...wanted].map(([index, edits]) => [index, file.pieces(index, edits).flat()]));
  const blocked = new Map<number, number>();

  const differing = (text: string, edits: Edits): number[] => {
    const after = file.values(text);
    const meant = (index: number): Json => withEdits(before[index] as Json, edits.get(index) ?? []);
    return [...before.keys()].filter((index) => !isDeepStrictEqual(meant(index), after[index]));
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
      const linesOf = lineFinder(text, all);
      return { text, carried, blocked, lines: new Map(own.map(([index, each]) => [index, linesOf(each)])) };
    }
    blame(file, own, wrong, blocked);
  }
}

/** Tells on which lines of the edited text some of its pieces start. */
function lineFinder(text: string, all: readonly Piece[]): (pieces: Piece[]) => number[] {
  const [numbering, lines] = [new Lines(text), new Map<number, number>()];
  let shift = 0;
  for (const { start, end, text: put } of all.toSorted((left, right) => left.start - right.start)) {
    if (lines.has(start)) continue;
    lines.set(start, numbering.lineAt(start + shift));
    shift += put.length - (end - start);
  }
  return (pieces) =>
    [...new Set(pieces.flatMap(({ start, text: put }) => (put ? (lines.get(start) ?? []) : [])))].sort((a, b) => a - b);
}

/** Blocks at least one more case, so that the search ends. */
function blame(file: CaseFile, own: [number, Piece[]][], wrong: number[], blocked: Map<number, number>): void {
  const [edited, known] = [new Set(own.map(([index]) => index)), blocked.size];
  const owners = own
    .flatMap(([index, pieces]) => pieces.map(({ start }) => ({ index, start })))
    .sort((left, right) => left.start - right.start);
  const starts = owners.map(({ start }) => start);
  const searched = new Set<string>();
  for (const victim of wrong) {
    const culprits = file.reach(victim).flatMap(([from, to]) => {
      if (searched.has(`${from} ${to}`)) return [];
      searched.add(`${from} ${to}`);
      return owners.slice(countBelow(starts, from), countBelow(starts, to)).map(({ index }) => index);
    });
    for (const index of [victim, ...culprits]) if (edited.has(index) && !blocked.has(index)) blocked.set(index, victim);
  }
  if (blocked.size === known) for (const [index] of own) blocked.set(index, wrong[0] as number);
}
