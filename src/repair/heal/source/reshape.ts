import { Document, isMap, isScalar, Lexer, type Node, Pair, parseDocument, Scalar, YAMLMap } from "yaml";
import { type Piece, type Reshape, withPieces } from "./edit.ts";
import { isPlain } from "./plain.ts";

type Entry = Pair<Scalar, Node | null>;
type Entries = YAMLMap<Scalar, Node | null>;

const entryOf = (map: unknown, name: string | undefined): Entry | undefined =>
  isMap(map) ? (map as Entries).items.find(({ key }) => isScalar(key) && key.value === name) : undefined;

const commentsOf = (text: string): string =>
  [...new Lexer().lex(text)]
    .filter((token) => token.startsWith("#"))
    .map((comment) => comment.trimEnd())
    .sort()
    .join("\n");

/** Takes an entry out, and with it each map that it leaves empty. */
function take(map: Entries, [name, ...rest]: string[]): Entry | undefined {
  const entry = entryOf(map, name);
  const inner = rest.length > 0 && isMap(entry?.value) ? (entry.value as Entries) : undefined;
  // The parser gives a map the comment above its first entry.
  if (inner?.commentBefore && inner.items[0]?.key) {
    inner.items[0].key.commentBefore = inner.commentBefore;
    inner.commentBefore = null;
  }
  const taken = rest.length > 0 ? inner && take(inner, rest) : entry;
  if (entry && taken && !inner?.items.length) map.items.splice(map.items.indexOf(entry), 1);
  return taken;
}

/** Puts an entry in, with the maps that it needs. New keys are quoted as its own is. */
function put(map: Entries, [name = "", ...rest]: string[], entry: Entry, isFlow: boolean): void {
  const type = entry.key.type === "PLAIN" && !isPlain(name) ? "QUOTE_DOUBLE" : entry.key.type;
  if (rest.length === 0) {
    Object.assign(entry.key, { value: name, type });
    map.items.push(entry);
    return;
  }
  const holder = entryOf(map, name) ?? new Pair(Object.assign(new Scalar(name), { type }), new YAMLMap());
  if (!map.items.includes(holder)) map.items.push(holder);
  if (!isMap(holder.value)) return;
  holder.value.flow ||= isFlow;
  put(holder.value as Entries, rest, entry, holder.value.flow);
}

function written(entries: Entry[], isFlow: boolean, indent: string, lineEnd: string): string {
  const document = new Document(null, { schema: "failsafe" });
  document.contents = Object.assign(new YAMLMap(), { items: entries, flow: isFlow });
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, verifyAliasOrder: false }).trim();
  return (isFlow ? text.slice(1, -1).trim() : text).replace(/\n(?=(.?))/g, (_, next) => lineEnd + (next && indent));
}

/**
 * Moves the fields of a map. Only the entries that lose or gain one are written anew, and a new entry stands where its
 * field stood. Nothing is changed if a field is not the map's own, or a comment would be lost.
 */
export function reshape(text: string, node: YAMLMap, moves: Reshape["moves"]): Piece[] {
  const [start = 0, , end = 0] = node.range ?? [];
  const isFlow = node.flow === true;
  const margin = isFlow ? 0 : start - text.lastIndexOf("\n", start - 1) - 1;
  const source = " ".repeat(margin) + text.slice(start, isFlow ? node.range?.[1] : end);
  // In this schema every value is a text, and so keeps its spelling.
  const map = parseDocument(source, { schema: "failsafe" }).contents as Entries;
  if (!isMap(map) || map.items.some(({ key }) => !key?.range)) return [];
  const slots = map.items.map((entry) => {
    const [from = 0] = entry.key.range ?? [];
    const to = (entry.value ?? entry.key).range?.[isFlow ? 1 : 2];
    return {
      entry,
      name: entry.key.value,
      from,
      to: from + source.slice(from, to).trimEnd().length,
      added: [] as Entry[],
    };
  });
  const touched = new Set(moves.flat().map(([name]) => name));
  // What stands above an entry stays in the text.
  for (const { entry } of slots) Object.assign(entry.key, { commentBefore: null, spaceBefore: false });
  const taken = moves.map(([from]) => take(map, from));
  for (const [index, [from, to]] of moves.entries()) {
    const [entry, count] = [taken[index], map.items.length];
    if (!entry) return [];
    put(map, to, entry, isFlow);
    slots.find(({ name }) => name === from[0])?.added.push(...map.items.slice(count));
  }

  const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
  let isFirst = true;
  const pieces = slots.flatMap(({ entry, name, from, to, added }, index): Piece[] => {
    const isKept = map.items.includes(entry) && !slots.some((slot) => slot.added.includes(entry));
    const entries = [...(isKept ? [entry] : []), ...added];
    if (entries.length > 0) isFirst = false;
    if (!touched.has(String(name))) return [];
    if (entries.length > 0)
      return [{ start: from, end: to, text: written(entries, isFlow, " ".repeat(margin), lineEnd) }];
    // What parts it from its neighbour goes with it: a comma, or a line's end.
    const next = isFlow ? (slots[index + 1]?.from ?? to) : source.length - source.slice(to).trimStart().length;
    const previous = isFlow ? (slots[index - 1]?.to ?? from) : source.slice(0, from).trimEnd().length;
    return [isFirst ? { start: from, end: next, text: "" } : { start: previous, end: to, text: "" }];
  });
  if (source.includes("#") && commentsOf(withPieces(source, pieces)) !== commentsOf(source)) return [];
  return pieces.map((piece) => ({ ...piece, start: piece.start + start - margin, end: piece.end + start - margin }));
}
