import type { SgNode } from "@ast-grep/napi";
import type { Language } from "../source/languages.ts";
import { quoteLengths, STRINGS } from "../source/literals.ts";
import type { CodeFile } from "./project/project.ts";

/** A name as code writes it for a key or a member, or a string that may be a path. Never a variable or a comment. */
export interface Mention {
  text: string;
  start: number;
  kind: "url" | "literal" | "key" | "property" | "destructuring" | "keyword" | "type" | "struct-tag" | "annotation";
}

const NAMES: Record<Language, string[]> = {
  javascript: ["property_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"],
  python: ["identifier"],
  go: ["field_identifier", "identifier"],
  java: ["identifier"],
};

/** By the kind of the node above. */
const KINDS: Record<string, Mention["kind"]> = {
  pair: "key",
  object: "key",
  pair_pattern: "destructuring",
  object_pattern: "destructuring",
  object_assignment_pattern: "destructuring",
  member_expression: "property",
  subscript_expression: "property",
  property_signature: "type",
  public_field_definition: "type",
  attribute: "property",
  subscript: "property",
  keyword_argument: "keyword",
  selector_expression: "property",
  index_expression: "property",
  field_declaration: "type",
  field_access: "property",
  method_invocation: "property",
  annotation_argument_list: "annotation",
  element_value_pair: "annotation",
};
/** Where the node above also holds things that are no names, the field that holds the name. */
const NAMED_BY: Record<string, string> = {
  attribute: "attribute",
  keyword_argument: "name",
  field_access: "field",
  method_invocation: "name",
  pair: "key",
};
const IN_STRING = /(?<=[?&])[\w.-]+(?==)|(?<=\{.*")[\w.-]+(?=\\?"\s*:)|(?<=\b(?:json|url|form|query):")[\w.-]+/g;

function kindOfName(node: SgNode, language: Language): Mention["kind"] | undefined {
  const parent = node.parent() as SgNode;
  const above = String(parent.kind());
  if (!node.is("identifier")) return KINDS[above];
  if (language === "go") return above === "literal_element" && parent.next()?.text() === ":" ? "key" : undefined;
  if (above === "assignment")
    return parent.field("type") &&
      parent.field("left")?.id() === node.id() &&
      parent.parent()?.parent()?.parent()?.is("class_definition")
      ? "type"
      : undefined;
  if (above === "variable_declarator")
    return parent.parent()?.is("field_declaration") && parent.field("name")?.id() === node.id() ? "type" : undefined;
  if (above === "formal_parameter") return parent.parent()?.parent()?.is("record_declaration") ? "type" : undefined;
  const field = above === "pair" ? undefined : NAMED_BY[above];
  return field && parent.field(field)?.id() === node.id() ? KINDS[above] : undefined;
}

function inString(
  node: SgNode,
  literal: string,
  isWanted: (name: string) => boolean,
  hasPath: (text: string) => boolean,
): Mention[] {
  const [before, after] = quoteLengths(literal);
  const text = literal.slice(before, literal.length - after);
  const inner =
    text.length < 2000 && /[=:]/.test(text) ? [...text.matchAll(IN_STRING)].filter(([name]) => isWanted(name)) : [];
  const [isWhole, isPath] = [isWanted(text), text.includes("/") && hasPath(literal)];
  if (!isWhole && !isPath && inner.length === 0) return [];
  const parent = node.parent() as SgNode;
  const above = String(parent.kind());
  if (/^(expression_statement|import_\w+|export_statement)$/.test(above)) return [];
  const start = node.range().start.index + before;
  const found = inner.map(
    ({ 0: name, index }): Mention => ({
      text: name,
      start: start + index,
      kind: above === "field_declaration" ? "struct-tag" : "key",
    }),
  );
  const isValue = above === "pair" && parent.field("key")?.id() !== node.id();
  if (isWhole) found.push({ text, start, kind: (!isValue && KINDS[above]) || "literal" });
  if (isPath) found.push({ text, start, kind: "url" });
  return found;
}

export function mentionsIn(
  code: CodeFile,
  offsets: number[],
  isWanted: (name: string) => boolean,
  hasPath: (text: string) => boolean,
): Mention[] {
  const { language, source } = code;
  const kinds = new Set([...NAMES[language], ...STRINGS[language]]);
  const found = new Set(
    offsets.flatMap((offset) => code.outline.around(offset).findLast(({ kind }) => kinds.has(kind)) ?? []),
  );
  return [...found].flatMap(({ node, start, end }) => {
    const text = source.text.slice(start, end);
    if (/["'`]$/.test(text)) return inString(node, text, isWanted, hasPath);
    const name = language === "java" ? text.replace(/^(get|set|is)(?=[A-Z])/, "") : text;
    const kind = isWanted(name) ? kindOfName(node, language) : undefined;
    return kind ? [{ text: name, start: end - name.length, kind }] : [];
  });
}
