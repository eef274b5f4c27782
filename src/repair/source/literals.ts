import type { SgNode } from "@ast-grep/napi";
import { type Language, languageOf, parseSource } from "./languages.ts";

/** A piece of a file. `text` is exactly what stands from `start` to `end`. */
export interface Span {
  text: string;
  start: number;
  end: number;
  /** Of its start, from 1. */
  line: number;
}

export const STRINGS: Record<Language, string[]> = {
  javascript: ["string", "template_string"],
  python: ["string"],
  go: ["interpreted_string_literal", "raw_string_literal"],
  java: ["string_literal"],
};
const IMPORTS: Record<Language, string[]> = {
  javascript: ["import_statement", "export_statement", "call_expression"],
  python: ["import_statement", "import_from_statement"],
  go: ["import_spec"],
  java: ["import_declaration"],
};

/** Each comes before those that it holds. */
export const ofKinds = (root: SgNode, kinds: readonly string[]): SgNode[] =>
  root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });

/** How many characters of a string literal come before its content, and how many after. */
export function quoteLengths(literal: string): [before: number, after: number] {
  const [, prefix = "", quote = ""] = /^([a-zA-Z]*)("""|'''|["'`])/.exec(literal) ?? [];
  return [prefix.length + quote.length, quote.length];
}

function spanOf(node: SgNode): Span {
  const { start, end } = node.range();
  return { text: node.text(), start: start.index, end: end.index, line: start.line + 1 };
}

function contentOf(node: SgNode): Span {
  const { text, start, end, line } = spanOf(node);
  const [before, after] = quoteLengths(text);
  return { text: text.slice(before, text.length - after), start: start + before, end: end - after, line };
}

/**
 * What stands between the quotes of each string and template, as written. Comments and docstrings are left out.
 * A string inside a template's `${}` is listed on its own too.
 */
export function stringLiterals(file: string, text: string, root = parseSource(file, text)): Span[] {
  const language = languageOf(file);
  if (!root || !language) return [];
  return ofKinds(root, STRINGS[language])
    .filter((node) => node.parent()?.kind() !== "expression_statement")
    .map(contentOf);
}

function importedBy(node: SgNode, language: Language): Span[] {
  if (language === "go") return [contentOf(node.field("path") ?? node)];
  if (language === "java")
    return node.namedChildren().flatMap((name) => (/identifier$/.test(String(name.kind())) ? [spanOf(name)] : []));
  if (language === "python") {
    const from = node.field("module_name");
    return (from ? [from] : node.fieldChildren("name")).map((name) => spanOf(name.field("name") ?? name));
  }
  const isLoad = /^(require|import)$/.test(node.field("function")?.text() ?? "");
  const source = isLoad
    ? node.field("arguments")?.namedChildren()[0]
    : (node.field("source") ?? (node.is("import_statement") ? node.find({ rule: { kind: "string" } }) : undefined));
  return source?.kind() === "string" ? [contentOf(source)] : [];
}

/** The modules that a file imports, as it names them: `stripe`, `./pay.ts`, `os.path`, `net/http`, `com.acme.Pay`. */
export function importedModules(file: string, text: string, root = parseSource(file, text)): Span[] {
  const language = languageOf(file);
  return root && language ? ofKinds(root, IMPORTS[language]).flatMap((node) => importedBy(node, language)) : [];
}
