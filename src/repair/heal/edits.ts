import { select } from "../../compare/tree.ts";
import { pathOnly } from "../../model/evidence.ts";
import { isObject, type JsonObject } from "../../model/json.ts";
import { ensure } from "../../model/maps.ts";
import { percentDecoded, percentEncoded } from "../../model/percent.ts";
import { formatBodyPath, type Path, parsePlace } from "../../model/place.ts";
import type { Rename } from "./infer/differences.ts";
import type { Drift } from "./infer/step.ts";
import type { CaseEdit, Piece, Reshape } from "./source/edit.ts";
import { Syntax } from "./source/syntax.ts";

const newName = ({ to }: Rename): string => String(to.at(-1));

/** In a query string or a form that starts at `offset`. */
function inPairs(text: string, offset: number, rename: Rename): Piece[] {
  const names = [...text.slice(offset).matchAll(/(?<=^|&)[^&=]+/g)];
  return names
    .filter(([name]) => percentDecoded(name.replaceAll("+", " ")) === rename.from[1])
    .map(({ 0: name, index }) => ({
      start: offset + index,
      end: offset + index + name.length,
      text: percentEncoded(newName(rename)),
    }));
}

function inJson(syntax: Syntax, rename: Rename): Piece[] {
  return syntax.roots
    .flatMap((root) => syntax.keysAt(root, rename.from.slice(1)))
    .map(({ range }) => ({
      start: (range?.[0] ?? 0) + 1,
      end: (range?.[1] ?? 0) - 1,
      text: JSON.stringify(newName(rename)).slice(1, -1),
    }));
}

/** Empty if the request as written does not have that place, as when a mapping made it. */
function renameEdits(request: JsonObject, rename: Rename, json: Syntax | undefined): CaseEdit[] {
  const [part, ...place] = rename.from;
  const key = newName(rename);
  const keyIn = (holder: string): CaseEdit[] =>
    select(request, [holder, ...place]).map(({ path: at }) => ({ at, key }));
  const text = (at: string, pieces: Piece[]): CaseEdit[] => (pieces.length > 0 ? [{ at: [at], pieces }] : []);
  if (part === "header") {
    const written = Object.keys(isObject(request.headers) ? request.headers : {});
    return written
      .filter((name) => name.toLowerCase() === place[0])
      .map((name) => ({ at: ["headers", name], key: name === place[0] ? key.toLowerCase() : key }));
  }
  const path = String(request.path);
  if (part === "query") return [...keyIn("query"), ...text("path", inPairs(path, pathOnly(path).length + 1, rename))];
  if (typeof request.text !== "string") return ["body", "form", "multipart"].flatMap(keyIn);
  return text("text", json ? inJson(json, rename) : inPairs(request.text, 0, rename));
}

/** One edit for each object in which fields move. Undefined if the request as written does not have one of them. */
function moveEdits(request: JsonObject, moves: readonly Rename[], json: Syntax | undefined): CaseEdit[] | undefined {
  const byHolder = new Map<string, Reshape>();
  for (const { from, to, holder } of moves) {
    if (!json && select(request, from).length === 0) return undefined;
    const at = from.slice(0, holder);
    const reshape = ensure(byHolder, JSON.stringify(at), () => ({ at, moves: [] }));
    reshape.moves.push([from.slice(holder).map(String), to.slice(holder).map(String)]);
  }
  if (!json) return [...byHolder.values()];
  return [...byHolder.values()].map(({ at, moves }) => ({
    at: ["text"],
    pieces: json.roots.flatMap((root) => json.pieces(root, { at: at.slice(1), moves })),
  }));
}

/** The place of a capture, with its new names. */
export function capturePlace(text: string, renames: readonly Rename[]): string {
  const place = [...(parsePlace(text) as Path)];
  // The deepest first, since a move changes the depth of all that follows it.
  for (const { from, to, holder } of renames.toSorted((one, other) => other.from.length - one.from.length)) {
    const kept = holder ?? from.length - 1;
    place.splice(kept, from.length - kept, ...to.slice(kept));
  }
  return formatBodyPath(place.slice(1));
}

/** A text that has to be written anew can be so only once. */
function oneForEachText(edits: CaseEdit[]): CaseEdit[] {
  const texts = ["path", "text"].map((key) => ({
    at: [key],
    pieces: edits.flatMap((edit) => ("pieces" in edit && edit.at[0] === key ? edit.pieces : [])),
  }));
  return [...texts.filter(({ pieces }) => pieces.length > 0), ...edits.filter((edit) => !("pieces" in edit))];
}

/** The edits that bring a step, as it is written at `at`, in line. Undefined if one of them has no place in it. */
export function editsFor(written: JsonObject, at: Path, { move, renames, captures }: Drift): CaseEdit[] | undefined {
  const request = written.request as JsonObject;
  const { text } = request;
  const json = renames.length > 0 && typeof text === "string" && /^\s*[[{]/.test(text) ? new Syntax(text) : undefined;
  const isMove = ({ holder }: Rename): boolean => holder !== undefined;
  const renamed = renames.filter((each) => !isMove(each)).map((rename) => renameEdits(request, rename, json));
  const reshaped = moveEdits(request, renames.filter(isMove), json);
  if (!reshaped || renamed.some((edits) => edits.length === 0)) return undefined;
  const whole = (old: string, now: string): Piece[] => [{ start: 0, end: old.length, text: now }];
  const moved = move ? [{ at: ["path"], pieces: whole(pathOnly(String(request.path)), move.path) }] : [];
  const captured = [...captures].map(([variable, along]) => {
    const place = String((written.capture as JsonObject)[variable]);
    return { at: [...at, "capture", variable], pieces: whole(place, capturePlace(place, along)) };
  });
  return [
    ...oneForEachText([...moved, ...renamed.flat(), ...reshaped]).map((edit) => ({
      ...edit,
      at: [...at, "request", ...edit.at],
    })),
    ...captured,
  ];
}
