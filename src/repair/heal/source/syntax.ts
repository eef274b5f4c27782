import { isAlias, isMap, isScalar, isSeq, type Node, type Pair, parseAllDocuments, type Scalar, visit } from "yaml";
import { aliasTargets } from "../../../fixture/document.ts";
import type { Path } from "../../../model/place.ts";
import { type CaseEdit, type Piece, withPieces } from "./edit.ts";
import { isPlain } from "./plain.ts";
import { reshape } from "./reshape.ts";

const nameOf = ({ key }: Pair): string | undefined => (isScalar(key) ? (key.source ?? String(key.value)) : undefined);
const isMerge = (pair: Pair): boolean => nameOf(pair) === "<<" && (pair.key as Scalar).type === "PLAIN";
const occurrences = (text: string, part: string): number[] => {
  const found: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
};

/** A YAML or JSON text, in which to find the very characters that an edit changes. */
export class Syntax {
  readonly #text: string;
  readonly #targets = new Map<Node, Node | undefined>();
  /** What each document holds. */
  readonly roots: Node[];

  constructor(text: string) {
    this.#text = text;
    const documents = parseAllDocuments(text, { schema: "core", uniqueKeys: false });
    for (const document of text.includes("*") ? documents : [])
      for (const [alias, target] of aliasTargets(document)) this.#targets.set(alias, target);
    this.roots = documents.map(({ contents }) => contents as Node).filter((root) => isMap(root) || isSeq(root));
  }

  /** The keys of a value. There are several where a map overrides what it merges, and the first is in force. */
  keysAt(root: Node, path: Path): Scalar[] {
    const pairs = this.#pairs(this.#nodeAt(root, path.slice(0, -1)), String(path.at(-1)));
    return pairs.map(({ key }) => key as Scalar);
  }

  pieces(root: Node, edit: CaseEdit): Piece[] {
    if ("key" in edit) return this.keysAt(root, edit.at).map((key) => this.#rewritten(key, edit.key));
    const node = this.#nodeAt(root, edit.at);
    if ("moves" in edit) return isMap(node) ? reshape(this.#text, node, edit.moves) : [];
    if (!isScalar(node)) return [];
    return this.#inPlace(node, edit.pieces) ?? [this.#rewritten(node, withPieces(String(node.value), edit.pieces))];
  }

  /** The stretches of the text that a value is made of: its own, and those of the anchors that it uses. */
  reach(root: Node): [start: number, end: number][] {
    const nodes = new Set([root]);
    for (const node of nodes) visit(node, { Alias: (_, alias) => void nodes.add(this.#targets.get(alias) ?? root) });
    return [...nodes].map(({ range }) => [range?.[0] ?? 0, range?.[1] ?? 0]);
  }

  #resolved = (node: unknown): unknown => (isAlias(node) ? this.#targets.get(node) : node);

  #nodeAt(root: Node, path: Path): unknown {
    const step = (node: unknown, key: string | number): unknown =>
      this.#resolved(isSeq(node) ? node.items[Number(key)] : this.#pairs(node, String(key))[0]?.value);
    return path.reduce(step, this.#resolved(root));
  }

  #pairs(map: unknown, name: string): Pair[] {
    if (!isMap(map)) return [];
    const merged = map.items.filter(isMerge).map(({ value }) => this.#resolved(value));
    const bases = merged.flatMap((each) => (isSeq(each) ? each.items.map(this.#resolved) : [each]));
    return [...map.items.filter((pair) => nameOf(pair) === name), ...bases.flatMap((base) => this.#pairs(base, name))];
  }

  /** Changes the pieces and nothing around them, so that a block of text keeps its lines. Escapes can prevent that. */
  #inPlace(node: Scalar, pieces: readonly Piece[]): Piece[] | undefined {
    const [start = 0, end = 0] = node.range ?? [];
    const [value, source] = [String(node.value), this.#text.slice(start, end)];
    const unsafe = node.type === "PLAIN" ? /[\s,[\]{}#:]/ : /["'\\\n]/;
    const placed = pieces.flatMap((piece) => {
      const old = value.slice(piece.start, piece.end);
      const [inValue, inSource] = [occurrences(value, old), occurrences(source, old)];
      const offset = start + (inSource[inValue.indexOf(piece.start)] ?? 0);
      const fits = inValue.length === inSource.length && !unsafe.test(piece.text);
      return fits ? [{ start: offset, end: offset + old.length, text: piece.text }] : [];
    });
    return placed.length === pieces.length ? placed : undefined;
  }

  /** In the quotes that it had, if they can hold it. */
  #rewritten(node: Scalar, value: string): Piece {
    const [start = 0, end = 0] = node.range ?? [];
    const isSingle = node.type === "QUOTE_SINGLE" && !/\p{Cc}/u.test(value);
    const quoted = isSingle ? `'${value.replaceAll("'", "''")}'` : JSON.stringify(value);
    const text = node.type === "PLAIN" && isPlain(value) ? value : quoted;
    return { start, end: start + this.#text.slice(start, end).trimEnd().length, text };
  }
}
