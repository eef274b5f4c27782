import { readFileSync } from "node:fs";
import { isSeq, type Node } from "yaml";
import { isLineFile } from "../../../fixture/cases.ts";
import { parseDocuments } from "../../../fixture/document.ts";
import { CutoverError } from "../../../model/errors.ts";
import { type Json, parseJsonAsWritten } from "../../../model/json.ts";
import type { CaseEdit, Piece } from "./edit.ts";
import { Syntax } from "./syntax.ts";

/** A file of cases as text. Its cases are numbered from 0, in the order in which the fixture reads them. */
export class CaseFile {
  readonly path: string;
  /** With its byte order mark, if it has one. */
  readonly text: string;
  /** As the fixture read them. */
  readonly cases: readonly Json[];
  readonly #start: number;
  /** In a JSONL file, where each case's line starts, and the line. */
  readonly #lines: [start: number, text: string][] | undefined;
  #whole: { syntax: Syntax; nodes: Node[] } | undefined;

  constructor(path: string, cases: readonly Json[]) {
    this.cases = cases;
    this.path = path;
    this.text = readFileSync(path, "utf8");
    this.#start = this.text.startsWith("\ufeff") ? 1 : 0;
    this.#lines = isLineFile(path) ? linesOf(this.text) : undefined;
  }

  /** Every case of an edited text. None if that cannot be read. */
  values(text: string): Json[] {
    try {
      if (this.#lines) return linesOf(text).map(([, line]) => parseJsonAsWritten(line));
      return parseDocuments(text.slice(this.#start), this.path).flatMap(({ value }) => value ?? []);
    } catch (error) {
      if (error instanceof CutoverError || error instanceof SyntaxError) return [];
      throw error;
    }
  }

  /** For each edit of a case, what it changes in the text. */
  pieces(index: number, edits: readonly CaseEdit[]): Piece[][] {
    const { syntax, node, offset } = this.#locate(index);
    const shifted = ({ start, end, text }: Piece): Piece => ({ start: start + offset, end: end + offset, text });
    return edits.map((edit) => syntax.pieces(node, edit).map(shifted));
  }

  /** The stretches of the text that a case is made of, with the anchors that it uses. */
  reach(index: number): [start: number, end: number][] {
    const { syntax, node, offset } = this.#locate(index);
    return syntax.reach(node).map(([start, end]) => [start + offset, end + offset]);
  }

  #locate(index: number): { syntax: Syntax; node: Node; offset: number } {
    const line = this.#lines?.[index];
    if (line) {
      const syntax = new Syntax(line[1]);
      return { syntax, node: syntax.roots[0] as Node, offset: line[0] };
    }
    if (!this.#whole) {
      const syntax = new Syntax(this.text.slice(this.#start));
      this.#whole = { syntax, nodes: syntax.roots.flatMap((root) => (isSeq(root) ? (root.items as Node[]) : [root])) };
    }
    return { syntax: this.#whole.syntax, node: this.#whole.nodes[index] as Node, offset: this.#start };
  }
}

const linesOf = (text: string): [number, string][] =>
  Array.from(text.matchAll(/\S[^\n]*/g), (match) => [match.index, match[0].trimEnd()]);
