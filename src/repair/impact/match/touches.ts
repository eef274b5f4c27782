import { keyed, pairsIn } from "../flow/entries.ts";
import type { Machine } from "../flow/machine.ts";
import { pieceAt, type Spelling, spellingsOf } from "../flow/text.ts";
import { fieldsOf, leavesOf, typeOfField } from "../flow/types.ts";
import {
  type Bag,
  EACH,
  type Part,
  type Piece,
  requestOf,
  type Step,
  siteOf,
  type Type,
  type Value,
} from "../flow/values.ts";
import type { Role, Site } from "../syntax/tree.ts";
import type { Direction } from "./api.ts";
import { type Call, lineOf } from "./calls.ts";

/** A place in the code, and the place in a request or a response that it stands for. */
export interface Touch {
  site: Site;
  call: Call;
  direction: Direction;
  part: Part;
  path: Step[];
  failing: boolean;
  /** It is a value at that place, and not its name. */
  isValue?: boolean;
}

/** An object that a request holds, or something unknown in the place of one. */
export interface Holder {
  part: Part;
  path: Step[];
  bag?: Bag;
}

export interface Touches {
  touches: Touch[];
  holders: Holder[];
}

const DEEPEST = 8;
const MOST_VISITS = 3000;
const JSON_TOKEN = /\\?"([\w$@.-]+)\\?"\s*:|\\?"(?:[^"\\]|\\[^"])*\\?"|[{}[\]]/dg;

const inStrings = new WeakMap<Site, Map<number, Site>>();

/** The same object for the same stretch of a literal. */
function siteIn({ site, start, text }: Piece, role: Role = "key"): Site {
  // A key of an object that was turned into a query string is written as it was there.
  if (text === site.text && site.role !== "literal") return site;
  const known = inStrings.get(site) ?? new Map<number, Site>();
  inStrings.set(site, known);
  const found = known.get(start) ?? { file: site.file, start, end: start + text.length, text, role, written: "quoted" };
  known.set(start, found);
  return found;
}

/** Collects what one call's request holds and what is read of its response. */
export function touchesOf(machine: Machine, call: Call): Touches {
  const found: Touches = { touches: [], holders: [] };
  let context: Pick<Touch, "direction" | "part" | "failing"> = { direction: "request", part: "body", failing: false };
  let visits = 0;
  const touch = (site: Site, path: Step[], isValue?: boolean): void => {
    if (machine.isWanted(site.text)) found.touches.push({ ...context, site, call, path, isValue });
  };

  function ofType(type: Type, path: Step[], above: Type[], bag?: Bag): void {
    for (const leaf of path.length < DEEPEST && visits++ < MOST_VISITS ? leavesOf(machine, type) : []) {
      if (leaf.name === "[]" && leaf.args[0]) ofType(leaf.args[0], [...path, EACH], above);
      if (above.some(({ declaration }) => declaration === leaf.declaration)) continue;
      for (const field of fieldsOf(machine, leaf)) {
        if (!field.wire || bag?.without?.has(field.name.text)) continue;
        const inner = [...path, field.wire];
        touch(field.wire, inner);
        const [slot, fieldType] = [bag?.slots.get(field.name.text), typeOfField(machine, field)];
        if (slot) ofValue(slot.value, inner);
        if (fieldType) ofType(fieldType, inner, [...above, leaf]);
      }
    }
  }

  function ofPairs(spelling: Spelling, from: number, path: Step[]): void {
    for (const pair of spelling.text.slice(from).matchAll(/(?<=^|[?&\0])([\w.[\]-]+)=([\w.-]*)/g)) {
      const [, name = "", value = ""] = pair;
      const start = from + pair.index;
      const [key, literal] = [
        pieceAt(spelling, start, start + name.length),
        pieceAt(spelling, start + name.length + 1, start + pair[0].length),
      ];
      if (key) touch(siteIn(key), [...path, siteIn(key)]);
      if (key && literal && value) touch(siteIn(literal, "literal"), [...path, siteIn(key)], true);
    }
    let offset = 0;
    for (const part of spelling.parts) {
      const isWhole = offset >= from && spelling.text[offset - 1] !== "=";
      if (part.is !== "piece" && isWhole) ofValue(part, path);
      offset += part.is === "piece" ? part.text.length : 1;
    }
  }

  function ofJson(spelling: Spelling, top: Step[]): void {
    const open: Step[][] = [];
    let next = top;
    for (const token of spelling.text.matchAll(JSON_TOKEN)) {
      const [start, end] = token.indices?.[1] ?? [];
      const key = start !== undefined && end !== undefined ? pieceAt(spelling, start, end) : undefined;
      if (key) {
        next = [...(open.at(-1) ?? top), siteIn(key)];
        touch(siteIn(key), next);
      } else if (/^[{[]/.test(token[0])) {
        if (token[0] === "[") next = [...next, EACH];
        open.push(next);
      } else if (/^[}\]]/.test(token[0])) next = open.pop() ?? top;
    }
  }

  function ofBag(bag: Bag, path: Step[]): void {
    found.holders.push({ part: context.part, path, bag });
    if (bag.type) ofType(bag.type, path, [], bag);
    const declared = new Set(bag.type ? fieldsOf(machine, bag.type).map(({ name }) => name.text) : []);
    for (const [name, { sites, value }] of bag.slots) {
      if (declared.has(name) || !sites[0]) continue;
      for (const site of sites) touch(site, [...path, site]);
      ofValue(value, [...path, sites[0]]);
    }
    for (const part of bag.rest) ofValue(part, path);
  }

  function ofValue(value: Value, path: Step[]): void {
    if (path.length >= DEEPEST || visits++ > MOST_VISITS) return;
    if (value.is === "either") for (const option of value.options) ofValue(option, path);
    else if (value.is === "list" && path.length === 0 && pairsIn(value).length > 0)
      for (const [key, held] of pairsIn(value)) ofBag(keyed(key, held), path);
    else if (value.is === "list") for (const item of value.items) ofValue(item, [...path, EACH]);
    else if (value.is === "bag") ofBag(value, path);
    else if (value.is === "text" && path.length > 0) {
      const site = siteOf(value);
      if (site) touch(site, path, true);
    } else if (value.is === "text") {
      for (const spelling of spellingsOf(value)) {
        if (/^(\s|\\n)*[{[]/.test(spelling.text)) ofJson(spelling, path);
        else ofPairs(spelling, 0, path);
      }
    } else if (value.is === "outside") {
      if (value.stored) ofBag(value.stored, path);
      // `q := u.Query()` is a copy that was filled through its own methods.
      const filled = value.part
        ? requestOf(value).sent.filter((sent) => sent.part === value.part && sent.value !== value)
        : [];
      for (const sent of filled) ofValue(sent.value, path);
      if (filled.length === 0) found.holders.push({ part: context.part, path });
    }
  }

  const builders = call.url?.spelling.builders ?? [];
  for (const { part, value } of [...lineOf(call.request), ...builders].flatMap(({ sent }) => sent)) {
    context = { ...context, part };
    ofValue(value, []);
  }
  context = { ...context, part: "query" };
  const last = call.url?.segments.at(-1);
  if (call.url && last) ofPairs(call.url.spelling, last.start + last.text.length, []);
  for (const { part, path, failing, type, comparedWith } of call.request.reads) {
    context = { direction: "response", part, failing };
    if (type) ofType(type, path, []);
    else touch(comparedWith ?? (path.at(-1) as Site), path, comparedWith !== undefined);
  }
  return found;
}
