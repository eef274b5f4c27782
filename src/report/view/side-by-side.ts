import { align } from "../../compare/align.ts";
import { CHILD_ORDER } from "../../compare/body/markup.ts";
import { isRepeated } from "../../compare/body/repeated.ts";
import { equal } from "../../compare/diff.ts";
import { isObject, isScalar, type Json, type JsonObject, own, stringifyJson } from "../../model/json.ts";
import { formatPlace, type Path } from "../../model/place.ts";
import { type Cell, clip, contrast } from "./text.ts";

/** `differs` is a difference that no finding names, such as a body under another class of status. */
export type Mark = "veto" | "fail" | "inconclusive" | "note" | "waived" | "noise" | "rule" | "spelling" | "differs";

export interface Marking {
  mark: Mark;
  label: string;
  /** The place, where a finding names it. */
  at?: string;
}

/** One line of both answers. A side that lacks the place has no cell. */
export interface Line extends Partial<Marking> {
  depth: number;
  legacy?: Cell;
  candidate?: Cell;
}

export interface Layout {
  /** By place. */
  markings: ReadonlyMap<string, Marking>;
  /** The places that a finding of the whole run names. */
  ofRun: ReadonlySet<string>;
  longestValue: number;
  /** A part that is the same on both sides takes one line, however long it is. */
  compact: boolean;
  isSpelling(left: string, right: string): boolean;
  keyOf(list: Path): string | undefined;
}

type Side = Json | undefined;
const FITS_ON_A_LINE = 48;
const SPELLING: Marking = { mark: "spelling", label: "spelling" };

/** Two trees as lines that face each other, with members paired as the comparison pairs them. */
export function sideBySide(legacy: Side, candidate: Side, root: Path, layout: Layout): Line[] {
  const { markings, longestValue, compact } = layout;
  const places = [...markings.keys()];
  const lines: Line[] = [];
  const isBody = root[0] === "body";
  const written = (value: Json): string => (typeof value === "string" && !isBody ? value : stringifyJson(value));

  const markingAt = (path: Path): Marking | undefined =>
    places.length > 0 ? markings.get(formatPlace(path)) : undefined;

  const unnamed = (path: Path): Marking => ({
    mark: "differs",
    label: !isBody && layout.ofRun.has(formatPlace(path)) ? "whole run" : "differs",
  });

  /** `given` stands in for the place's own marking, and null means none. */
  function visit(left: Side, right: Side, path: Path, name: string, inherited?: Marking, given?: Marking | null): void {
    const depth = path.length - root.length - (isBody ? 0 : 1);
    const lead = "  ".repeat(Math.min(depth, 16)) + name;
    const found = given === undefined ? markingAt(path) : (given ?? undefined);
    // Inside something that one side lacks, nothing was compared, so nothing is noise.
    const named = inherited && !found?.at ? undefined : found;
    const same = equal(left, right);
    const value = (left === undefined ? right : left) as Json;
    const oneSided = left === undefined || right === undefined;
    const push = (text: string, marking?: Partial<Marking>): unknown =>
      lines.push({
        depth,
        ...(left !== undefined && { legacy: [text] }),
        ...(right !== undefined && { candidate: [text] }),
        ...marking,
      });

    if (same || oneSided) {
      const marking = named ?? (same ? undefined : inherited ? { mark: inherited.mark } : unnamed(path));
      const text = written(value);
      const place = places.length > 0 ? formatPlace(path) : "";
      const onlyMoved = same && Boolean(given) && !given?.at;
      const holdsMarks = places.some((each) => each !== place && each.startsWith(place));
      if (isScalar(value) || (!holdsMarks && (text.length <= FITS_ON_A_LINE || (compact && depth > 0) || onlyMoved)))
        return void push(lead + clip(text, longestValue), marking);
    } else if (isRepeated(left) !== isRepeated(right) && !(Array.isArray(left) && Array.isArray(right))) {
      return void visit([left].flat(), [right].flat(), path, name);
    } else if (isScalar(left) || isScalar(right) || Array.isArray(left) !== Array.isArray(right)) {
      if (!isScalar(left) || !isScalar(right)) {
        visit(left, undefined, path, name);
        return void visit(undefined, right, path, name);
      }
      const [mine, theirs] = contrast(lead, written(left), written(right), longestValue);
      const spelling = typeof left === "string" && typeof right === "string" && layout.isSpelling(left, right);
      return void lines.push({
        depth,
        legacy: mine,
        candidate: theirs,
        ...(named ?? (spelling ? SPELLING : unnamed(path))),
      });
    }

    const passedOn = oneSided ? (named ?? inherited ?? unnamed(path)) : undefined;
    const unlabelled = passedOn && { mark: passedOn.mark };
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    push(lead + open, named ?? (inherited ? unlabelled : passedOn));
    if (Array.isArray(value)) visitMembers((left ?? []) as Json[], (right ?? []) as Json[], path, passedOn);
    else visitFields((left ?? {}) as JsonObject, (right ?? {}) as JsonObject, path, passedOn);
    push(lead.slice(0, lead.length - name.length) + close, unlabelled);
  }

  function moved(list: Path, to: number): Marking {
    return { mark: markingAt(list)?.mark ?? "differs", label: `moved to [${to}]` };
  }

  function visitFields(left: JsonObject, right: JsonObject, path: Path, inherited?: Marking): void {
    for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
      const [mine, theirs] = [own(left, key), own(right, key)];
      if (key === CHILD_ORDER && !markings.has(formatPlace([...path, key]))) continue;
      const name = `${clip(isBody ? JSON.stringify(key) : key, longestValue)}: `;
      visit(mine, theirs, [...path, key], name, inherited);
    }
  }

  function visitMembers(left: Json[], right: Json[], path: Path, inherited?: Marking): void {
    const differing = left.filter((member, index) => !equal(member, right[index])).length;
    const inPlace = left.length === right.length && differing <= 1;
    const partner = inPlace ? [...left.keys()] : align(left, right, { key: layout.keyOf(path) });
    const matched = partner.filter((index) => index >= 0);
    const reordered = matched.some((index, position) => index < (matched[position - 1] ?? 0));
    const taken = new Set(matched);
    for (const [index, member] of left.entries()) {
      const to = partner[index] as number;
      const place = [...path, index];
      // An added member goes by its index in the candidate, and what is said of that place is said of it.
      const lends =
        index < right.length && !taken.has(index) && to >= 0 && (!isScalar(member) || equal(member, right[to]));
      const marking = lends ? undefined : markingAt(place);
      const isMoved = reordered && to >= 0 && to !== index;
      visit(member, right[to], place, "", inherited, marking ?? (isMoved ? moved(path, to) : null));
    }
    for (const [index, member] of right.entries())
      if (!taken.has(index)) visit(undefined, member, [...path, index], "", inherited);
  }

  if (!isBody && isObject(legacy) && isObject(candidate)) visitFields(legacy, candidate, root);
  else if (legacy !== undefined || candidate !== undefined) visit(legacy, candidate, root, "");
  return lines;
}
