import { setImmediate } from "node:timers/promises";
import type { SgNode } from "@ast-grep/napi";
import { listFiles, readSource, type SkippedFile, type SourceFile } from "../../source/files.ts";
import { type Language, languageOf, parseSource, parseSourceAside } from "../../source/languages.ts";
import { Lines } from "../../source/lines.ts";
import { Branch } from "./outline.ts";
import { Symbols } from "./symbols.ts";

const AHEAD = 32;
const MINIFIED = /[.-]min\.js$/;
const DESCRIBES_BUILD = /(^|\/)(go\.mod|pom\.xml|build\.gradle(\.kts)?)$/;

/** Enough to find a node again, once its file has been parsed anew. */
export type Mark = Pick<Branch, "start" | "end" | "kind">;

/** A source file, parsed when something first asks for its tree. */
export class CodeFile {
  readonly source: SourceFile;
  readonly language: Language;
  readonly symbols: Symbols = new Symbols(this);
  readonly #marked = new Map<Mark, SgNode>();
  #root: SgNode | undefined;
  #outline: Branch | undefined;
  #lines: Lines | undefined;

  constructor(source: SourceFile, language: Language) {
    this.source = source;
    this.language = language;
  }

  get root(): SgNode {
    this.#root ??= parseSource(this.source.file, this.source.text) as SgNode;
    return this.#root;
  }

  async parse(): Promise<void> {
    const root = this.#root ?? (await parseSourceAside(this.source.file, this.source.text));
    // An import may have needed the tree in the meantime.
    this.#root ??= root;
  }

  get outline(): Branch {
    this.#outline ??= new Branch(this.root);
    return this.#outline;
  }

  get lines(): Lines {
    this.#lines ??= new Lines(this.source.text);
    return this.#lines;
  }

  /** Whoever holds a node holds the whole tree. So what is read later holds a mark, and asks for its node then. */
  mark(mark: Mark, node: SgNode): void {
    this.#marked.set(mark, node);
  }

  nodeAt(mark: Mark): SgNode {
    const isIt = ({ start, end, kind }: Branch): boolean =>
      start === mark.start && end === mark.end && kind === mark.kind;
    return this.#marked.get(mark) ?? (this.outline.around(mark.start).find(isIt) as Branch).node;
  }

  /** Lets go of the tree, which is many times the size of the text. */
  release(): void {
    this.#root = undefined;
    this.#marked.clear();
    this.#outline = undefined;
  }
}

/** Gives the files in their order, while those of the next few that need a tree are parsed on other threads. */
export async function* parsedAhead<Item extends { code: CodeFile }>(
  items: Item[],
  needsTree: (item: Item) => boolean,
): AsyncGenerator<Item> {
  // A tree that was let go of is freed only between turns of the event loop.
  const prepare = (item: Item): Promise<void> => (needsTree(item) ? item.code.parse() : setImmediate());
  const parsing = items.slice(0, AHEAD).map(prepare);
  for (const [index, item] of items.entries()) {
    await parsing[index];
    const next = items[index + AHEAD];
    if (next) parsing.push(prepare(next));
    yield item;
  }
}

export class Project {
  readonly files = new Map<string, CodeFile>();
  /** `go.mod`, `pom.xml` and Gradle files. */
  readonly buildFiles: SourceFile[] = [];
  readonly skipped: SkippedFile[] = [];

  constructor(repository: string) {
    for (const file of listFiles(repository)) {
      const language = languageOf(file);
      if (!language && !DESCRIBES_BUILD.test(file)) continue;
      const source = MINIFIED.test(file) ? { file, reason: "it is minified" } : readSource(repository, file);
      if ("reason" in source) this.skipped.push(source);
      else if (language === "python" && /\r(?!\n)/.test(source.text) && !source.text.includes("\n"))
        this.skipped.push({ file, reason: "its lines end in a lone carriage return" });
      else if (language) this.files.set(file, new CodeFile(source, language));
      else this.buildFiles.push(source);
    }
  }

  /** For a file that is known to be one of the project's. */
  get(file: string): CodeFile {
    return this.files.get(file) as CodeFile;
  }
}
