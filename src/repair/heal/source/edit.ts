import { applyMoves } from "../../../compare/mapping/move.ts";
import { isObject, type Json } from "../../../model/json.ts";
import { ensure } from "../../../model/maps.ts";
import type { Path } from "../../../model/place.ts";

/** Replaces part of a text. */
export interface Piece {
  start: number;
  end: number;
  text: string;
}

/** Moves fields within an object. Both ends are counted from that object. */
export interface Reshape {
  at: Path;
  moves: [from: string[], to: string[]][];
}

/** A change to a case as it is written: a key's new name, a text's new pieces, or moves. `at` uses the old names. */
export type CaseEdit = { at: Path; key: string } | { at: Path; pieces: Piece[] } | Reshape;

/** Pieces that several cases share are put in once. */
export function withPieces(text: string, pieces: readonly Piece[]): string {
  let [result, done] = ["", 0];
  for (const piece of pieces.toSorted((left, right) => left.start - right.start)) {
    if (piece.start < done) continue;
    result += text.slice(done, piece.start) + piece.text;
    done = piece.end;
  }
  return result + text.slice(done);
}

/** What a case has to read as once its edits are made. The edited file is checked against this. */
export function withEdits(value: Json, edits: readonly CaseEdit[], depth = 0): Json {
  if (edits.length === 0) return value;
  if (typeof value === "string")
    return withPieces(
      value,
      edits.flatMap((edit) => ("pieces" in edit ? edit.pieces : [])),
    );
  const groups = new Map<unknown, CaseEdit[]>();
  for (const edit of edits) ensure(groups, edit.at[depth], () => []).push(edit);
  const edited = (member: Json, key: string | number): Json => withEdits(member, groups.get(key) ?? [], depth + 1);
  const nameOf = (key: string): string => {
    const own = groups.get(key)?.find((edit) => edit.at.length === depth + 1 && "key" in edit);
    return own && "key" in own ? own.key : key;
  };
  if (Array.isArray(value)) return value.map(edited);
  if (!isObject(value)) return value;
  const renamed = Object.fromEntries(Object.entries(value).map(([key, member]) => [nameOf(key), edited(member, key)]));
  const moves = (groups.get(undefined) ?? []).flatMap((edit) => ("moves" in edit ? edit.moves : []));
  return moves.length > 0 ? applyMoves(renamed, moves) : renamed;
}
