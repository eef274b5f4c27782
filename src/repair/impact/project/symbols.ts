import { ensure } from "../../../model/maps.ts";
import type { Language } from "../../source/languages.ts";
import type { Branch } from "./outline.ts";

export interface Declared {
  name: string;
  kind: "function" | "type" | "value";
}

const FUNCTIONS = /^((generator_)?function|method|constructor)_(declaration|definition)$/;
const TYPES = /^((abstract_)?class|interface|type_alias|enum|record)_(declaration|definition)$|^type_spec$/;

const isAtTop = ({ parent }: Branch): boolean => /^(program|module|export_statement)$/.test(parent?.parent?.kind ?? "");
const isInBlock = ({ parent }: Branch): boolean => Boolean(parent && (parent.kind === "block" || isInBlock(parent)));

function kindOf(branch: Branch, language: Language): Declared["kind"] | undefined {
  const { kind, node, parent } = branch;
  if (FUNCTIONS.test(kind)) return "function";
  if (TYPES.test(kind)) return "type";
  if (language === "python") return kind === "assignment" && isAtTop(branch) ? "value" : undefined;
  if (language === "go") return /^(const|var)_spec$/.test(kind) && !isInBlock(branch) ? "value" : undefined;
  if (language === "java")
    return kind === "variable_declarator" && /^(field|constant)_/.test(parent?.kind ?? "") ? "value" : undefined;
  const isField = kind.endsWith("field_definition");
  const mayHold = isField || kind === "variable_declarator" || kind === "pair";
  if (mayHold && /function/.test(String(node.field("value")?.kind()))) return "function";
  return isField || (/^(variable_declarator|assignment_expression)$/.test(kind) && isAtTop(branch))
    ? "value"
    : undefined;
}

function nameOf({ node, kind }: Branch): string {
  const name = (node.field("name") ?? node.field("key") ?? node.field("left") ?? node.field("property"))?.text() ?? "";
  const owner = kind === "method_declaration" && /(\w+)(\[.*\])?\s*\)$/.exec(node.field("receiver")?.text() ?? "")?.[1];
  return owner ? `${owner}.${name}` : name.replace(/^(module\.)?exports\.|["']/g, "").slice(0, 80);
}

/** A file's functions, types and top-level values. */
export class Symbols {
  readonly #outline: Branch;
  readonly #language: Language;
  readonly #known = new Map<Branch, Declared[]>();

  constructor(outline: Branch, language: Language) {
    this.#outline = outline;
    this.#language = language;
  }

  /** Outermost first. */
  around(offset: number): Declared[] {
    return this.#outline.around(offset).flatMap((branch) =>
      ensure(this.#known, branch, () => {
        const kind = kindOf(branch, this.#language);
        return kind ? [{ kind, name: nameOf(branch) }] : [];
      }),
    );
  }

  /** Such as `Client.charge`. */
  nameAt(offset: number): string {
    const names = this.around(offset).map(({ name }) => name);
    return names.join(".") || "<module>";
  }
}
