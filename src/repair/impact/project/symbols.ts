import type { SgNode } from "@ast-grep/napi";
import { knownKinds, type Language } from "../../source/languages.ts";
import { ofKinds } from "../../source/literals.ts";
import { type Branch, holding } from "./outline.ts";

interface Parsed {
  source: { file: string };
  language: Language;
  root: SgNode;
  outline: Branch;
}

export interface Declared {
  name: string;
  kind: "function" | "type" | "value";
  start: number;
  end: number;
  /** In order. */
  inner: Declared[];
}

const FUNCTIONS = [
  ...["function_declaration", "generator_function_declaration", "method_declaration", "constructor_declaration"],
  ...["function_definition", "method_definition"],
];
const TYPES = [
  ...["class_declaration", "abstract_class_declaration", "interface_declaration", "type_alias_declaration"],
  ...["enum_declaration", "record_declaration", "class_definition", "type_spec"],
];
const andDeclarations = (...holders: string[]): string[] => [...FUNCTIONS, ...TYPES, ...holders];
const KINDS: Record<Language, string[]> = {
  javascript: andDeclarations(
    "field_definition",
    "public_field_definition",
    "variable_declarator",
    "pair",
    "assignment_expression",
  ),
  python: andDeclarations("assignment"),
  go: andDeclarations("const_spec", "var_spec"),
  java: andDeclarations("variable_declarator"),
};

const isAtTop = (node: SgNode): boolean =>
  /^(program|module|export_statement)$/.test(String(node.parent()?.parent()?.kind()));

function kindOf(node: SgNode, kind: string, language: Language): Declared["kind"] | undefined {
  if (FUNCTIONS.includes(kind)) return "function";
  if (TYPES.includes(kind)) return "type";
  if (language === "python") return isAtTop(node) ? "value" : undefined;
  if (language === "go") return node.ancestors().some((each) => each.is("block")) ? undefined : "value";
  if (language === "java") return /^(field|constant)_/.test(String(node.parent()?.kind())) ? "value" : undefined;
  if (kind !== "assignment_expression" && /function/.test(String(node.field("value")?.kind()))) return "function";
  return kind.endsWith("field_definition") || (kind !== "pair" && isAtTop(node)) ? "value" : undefined;
}

function nameOf(node: SgNode, kind: string): string {
  const name = (node.field("name") ?? node.field("key") ?? node.field("left") ?? node.field("property"))?.text() ?? "";
  const owner = kind === "method_declaration" && /(\w+)(\[.*\])?\s*\)$/.exec(node.field("receiver")?.text() ?? "")?.[1];
  return owner ? `${owner}.${name}` : name.replace(/^(module\.)?exports\.|["']/g, "").slice(0, 80);
}

function chainAt(outermost: Declared[], offset: number): Declared[] {
  const chain: Declared[] = [];
  const among = (siblings: Declared[]) => holding(offset, siblings.length, (index) => siblings[index] as Declared);
  for (let each = among(outermost); each; each = among(each.inner)) chain.push(each);
  return chain;
}

function declaredIn({ source, language }: Parsed, top: SgNode): Declared[] {
  const outermost: Declared[] = [];
  for (const node of ofKinds(top, knownKinds(source.file, KINDS[language]))) {
    const written = String(node.kind());
    const kind = kindOf(node, written, language);
    if (!kind) continue;
    const { start, end } = node.range();
    const siblings = chainAt(outermost, start.index).at(-1)?.inner ?? outermost;
    siblings.push({ kind, name: nameOf(node, written), start: start.index, end: end.index, inner: [] });
  }
  return outermost;
}

/** A file's functions, types and top-level values. Each top-level statement is read when it is first asked about. */
export class Symbols {
  readonly #code: Parsed;
  readonly #byStatement = new WeakMap<Branch, Declared[]>();
  #all: Declared[] | undefined;

  constructor(code: Parsed) {
    this.#code = code;
  }

  get needTree(): boolean {
    return !this.#all;
  }

  /** Reads them all, so that no later question needs the tree. */
  readAll(): void {
    this.#all ??= declaredIn(this.#code, this.#code.root);
  }

  /** Outermost first. */
  around(offset: number): Declared[] {
    if (this.#all) return chainAt(this.#all, offset);
    const statement = this.#code.outline.childAt(offset);
    if (!statement) return [];
    const declared = this.#byStatement.get(statement) ?? declaredIn(this.#code, statement.node);
    this.#byStatement.set(statement, declared);
    return chainAt(declared, offset);
  }

  /** Such as `Client.charge`. */
  nameAt(offset: number): string {
    const names = this.around(offset).map(({ name }) => name);
    return names.join(".") || "<module>";
  }
}
