import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { CutoverError, messageOf } from "../../../model/errors.ts";
import { ensure } from "../../../model/maps.ts";
import { Lines } from "../../source/lines.ts";

export interface Unreadable {
  file: string;
  reason: string;
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export const isWithin = (folder: string, path: string): boolean =>
  folder === "." || path === folder || path.startsWith(`${folder}/`);

/** A repository's files by relative name, as the readers of manifests see them. */
export class Files {
  readonly root: string;
  readonly unreadable: Unreadable[] = [];
  readonly #names: Set<string>;
  readonly #texts = new Map<string, string>();
  readonly #lines = new Map<string, Lines>();

  constructor(root: string, names: string[]) {
    this.root = root;
    this.#names = new Set(names);
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  /** The shallowest first, so that a workspace comes before its members. */
  matching(pattern: RegExp): string[] {
    const depth = (name: string): number => name.split("/").length;
    return [...this.#names]
      .filter((name) => pattern.test(name))
      .sort((a, b) => depth(a) - depth(b) || (a < b ? -1 : 1));
  }

  inFolder(folder: string, ...names: string[]): string[] {
    return names.map((name) => posix.join(folder, name)).filter((name) => this.has(name));
  }

  /** A byte-order mark is blanked, which keeps every offset. */
  text(name: string): string {
    return ensure(this.#texts, name, () => utf8.decode(readFileSync(join(this.root, name))).replace(/^\ufeff/, " "));
  }

  /** Throws a CutoverError that names the file if `parse` fails. */
  parse<Result>(name: string, parse: (text: string) => Result): Result {
    try {
      return parse(this.text(name));
    } catch (error) {
      if (error instanceof CutoverError) throw error;
      // A parser's message may go on to quote the file, credentials and all.
      const cause = messageOf(error).split(/\n|, (?:\.\.\.)?"/)[0];
      const line = error instanceof Error && "line" in error && !cause?.includes("line") ? ` (line ${error.line})` : "";
      throw new CutoverError("input", `${cause}${line}`, { position: { file: name } });
    }
  }

  /** One file that cannot be read is noted, and does not hide the others. */
  attempt<Result>(read: () => Result): Result[] {
    try {
      return [read()];
    } catch (error) {
      if (!(error instanceof CutoverError && error.position)) throw error;
      const { file } = error.position;
      if (!this.unreadable.some((each) => each.file === file)) this.unreadable.push({ file, reason: error.message });
      return [];
    }
  }

  lineAt(name: string, offset: number): number {
    return ensure(this.#lines, name, () => new Lines(this.text(name))).lineAt(offset);
  }
}
