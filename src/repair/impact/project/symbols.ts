import type { NapiConfig, SgNode } from "@ast-grep/napi";
import type { Language } from "../../source/languages.ts";

export interface Declared {
  name: string;
  kind: "function" | "type" | "value";
  start: number;
  end: number;
  parent?: Declared;
}

type Rule = NapiConfig["rule"];

const kinds = (...names: string[]): Rule[] => names.map((kind) => ({ kind }));
const holdsFunction: Rule = { has: { field: "value", any: kinds("arrow_function", "function_expression") } };
const atTop = (...above: string[]): Rule => ({ inside: { inside: { any: kinds(...above) } } });

const SCRIPT: Rule[] = [
  ...kinds("function_declaration", "generator_function_declaration", "method_definition", "class_declaration"),
  { kind: "variable_declarator", any: [holdsFunction, atTop("program", "export_statement")] },
  { kind: "pair", ...holdsFunction },
  { kind: "assignment_expression", ...atTop("program") },
];
const TYPED = kinds(
  "abstract_class_declaration",
  "interface_declaration",
  "type_alias_declaration",
  "enum_declaration",
  "public_field_definition",
);
const RULES: Record<Language | "typescript", Rule[]> = {
  javascript: [...SCRIPT, ...kinds("field_definition")],
  typescript: [...SCRIPT, ...TYPED],
  python: [...kinds("function_definition", "class_definition"), { kind: "assignment", ...atTop("module") }],
  go: [
    ...kinds("function_declaration", "method_declaration", "type_spec"),
    { any: kinds("const_spec", "var_spec"), not: { inside: { kind: "block", stopBy: "end" } } },
  ],
  java: [
    ...kinds(
      "method_declaration",
      "constructor_declaration",
      "class_declaration",
      "record_declaration",
      "interface_declaration",
      "enum_declaration",
    ),
    { kind: "variable_declarator", inside: { any: kinds("field_declaration", "constant_declaration") } },
  ],
};

function nameOf(node: SgNode, kind: string): string {
  const name = (node.field("name") ?? node.field("key") ?? node.field("left") ?? node.field("property"))?.text() ?? "";
  const owner = kind === "method_declaration" && /(\w+)(\[.*\])?\s*\)$/.exec(node.field("receiver")?.text() ?? "")?.[1];
  return owner ? `${owner}.${name}` : name.replace(/^(module\.)?exports\.|["']/g, "").slice(0, 80);
}

/** A file's functions, types and top-level values, by where they start. */
export class Symbols {
  readonly #all: Declared[] = [];

  constructor(root: SgNode, language: Language, file: string) {
    const rules = RULES[/\.[cm]?tsx?$/i.test(file) ? "typescript" : language];
    for (const node of root.findAll({ rule: { any: rules } })) {
      const { start, end } = node.range();
      const type = String(node.kind());
      const held = /declarator|field_definition/.test(type) ? String(node.field("value")?.kind()) : type;
      const kind = /function|method|constructor|pair/.test(held)
        ? "function"
        : /class|interface|type|enum|record/.test(type)
          ? "type"
          : "value";
      let name: string | undefined;
      this.#all.push({
        kind,
        start: start.index,
        end: end.index,
        parent: this.innermost(start.index),
        get name() {
          name ??= nameOf(node, type);
          return name;
        },
      });
    }
  }

  innermost(offset: number): Declared | undefined {
    let [low, high] = [-1, this.#all.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#all[middle] as Declared).start <= offset) low = middle;
      else high = middle;
    }
    let found = this.#all[low];
    while (found && found.end <= offset) found = found.parent;
    return found;
  }

  /** Outermost first. */
  around(offset: number): Declared[] {
    const chain: Declared[] = [];
    for (let each = this.innermost(offset); each; each = each.parent) chain.unshift(each);
    return chain;
  }

  /** Such as `Client.charge`. */
  nameAt(offset: number): string {
    return (
      this.around(offset)
        .map(({ name }) => name)
        .join(".") || "<module>"
    );
  }
}
