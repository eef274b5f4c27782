import { createRequire } from "node:module";
import { extname } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { ensure } from "../../model/maps.ts";
import { accountForTree } from "./tree-memory.ts";

/** TypeScript and JavaScript are read alike. */
export type Language = "javascript" | "python" | "go" | "java";

const GRAMMARS: Record<string, [Language, grammar: string]> = {
  ".ts": ["javascript", "TypeScript"],
  ".mts": ["javascript", "TypeScript"],
  ".cts": ["javascript", "TypeScript"],
  ".tsx": ["javascript", "Tsx"],
  ".js": ["javascript", "JavaScript"],
  ".mjs": ["javascript", "JavaScript"],
  ".cjs": ["javascript", "JavaScript"],
  ".jsx": ["javascript", "JavaScript"],
  ".py": ["python", "python"],
  ".pyi": ["python", "python"],
  ".go": ["go", "go"],
  ".java": ["java", "java"],
};

const grammarOf = (file: string): [Language, string] | undefined => GRAMMARS[extname(file).toLowerCase()];

export const languageOf = (file: string): Language | undefined => grammarOf(file)?.[0];

let astGrep: typeof import("@ast-grep/napi") | undefined;

function parsers(): typeof import("@ast-grep/napi") {
  if (astGrep) return astGrep;
  const require = createRequire(import.meta.url);
  const loaded: typeof import("@ast-grep/napi") = require("@ast-grep/napi");
  // ast-grep takes only the first registration of a process, so all three go in at once.
  loaded.registerDynamicLanguage({
    python: require("@ast-grep/lang-python"),
    go: require("@ast-grep/lang-go"),
    java: require("@ast-grep/lang-java"),
  });
  astGrep = loaded;
  return loaded;
}

/** The syntax tree, whose offsets are indexes into `text`; undefined for a file in no known language. */
export function parseSource(file: string, text: string): SgNode | undefined {
  const grammar = grammarOf(file)?.[1];
  if (!grammar) return undefined;
  accountForTree(text);
  return parsers().parse(grammar, text).root();
}

/** The same, on another thread. */
export async function parseSourceAside(file: string, text: string): Promise<SgNode | undefined> {
  const grammar = grammarOf(file)?.[1];
  if (!grammar) return undefined;
  accountForTree(text);
  return (await parsers().parseAsync(grammar, text)).root();
}

const kindIds = new Map<string, number>();

/** Those of these kinds of node that the file's grammar has. */
export function knownKinds(file: string, kinds: string[]): string[] {
  const grammar = grammarOf(file)?.[1] ?? "";
  return kinds.filter((kind) => ensure(kindIds, `${grammar} ${kind}`, () => parsers().kind(grammar, kind)) !== 0);
}

/** How often the parser met something unexpected or had to supply a missing token. */
function syntaxErrorCount(file: string, text: string): number {
  const root = parseSource(file, text);
  const faults = root?.findAll({ rule: { any: [{ kind: "ERROR" }, { regex: "^$" }] } }) ?? [];
  return faults.filter((node) => node.kind() === "ERROR" || node.parent()).length;
}

/** A grammar may not know the newest syntax, so what counts is that an edit adds no error. */
export function stillParses(file: string, before: string, after: string): boolean {
  const errors = syntaxErrorCount(file, after);
  return errors === 0 || errors <= syntaxErrorCount(file, before);
}
