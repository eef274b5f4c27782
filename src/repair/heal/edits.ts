import { select } from "../../compare/tree.ts";
import { pathOnly } from "../../model/evidence.ts";
import { isObject, type JsonObject } from "../../model/json.ts";
import { percentDecoded, percentEncoded } from "../../model/percent.ts";
import { formatBodyPath, type Path, parsePlace } from "../../model/place.ts";
import type { Rename } from "./infer/fields.ts";
import type { Drift } from "./infer/step.ts";
import type { CaseEdit, Piece } from "./source/edit.ts";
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

/** The place of a capture, with its new names. */
export function capturePlace(text: string, renames: readonly Rename[]): string {
  const place = [...(parsePlace(text) as Path)];
  for (const rename of renames) place[rename.from.length - 1] = newName(rename);
  return formatBodyPath(place.slice(1));
}

/** The edits that bring a step, as it is written at `at`, in line. Undefined if one of them has no place in it. */
export function editsFor(written: JsonObject, at: Path, { move, renames, captures }: Drift): CaseEdit[] | undefined {
  const request = written.request as JsonObject;
  const { text } = request;
  const json = renames.length > 0 && typeof text === "string" && /^\s*[[{]/.test(text) ? new Syntax(text) : undefined;
  const renamed = renames.map((rename) => renameEdits(request, rename, json));
  if (renamed.some((edits) => edits.length === 0)) return undefined;
  const whole = (old: string, now: string): Piece[] => [{ start: 0, end: old.length, text: now }];
  const moved = move ? [{ at: ["path"], pieces: whole(pathOnly(String(request.path)), move.path) }] : [];
  const captured = [...captures].map(([variable, along]) => {
    const place = String((written.capture as JsonObject)[variable]);
    return { at: [...at, "capture", variable], pieces: whole(place, capturePlace(place, along)) };
  });
  return [
    ...[...moved, ...renamed.flat()].map((edit) => ({ ...edit, at: [...at, "request", ...edit.at] })),
    ...captured,
  ];
}
