import {
  declarationOf,
  exportOf,
  importOf,
  keyOf,
  routineOf,
  typeOf,
  typesOf,
  valueNamed,
} from "./javascript-declarations.ts";
import { block, type Handlers, kindOf, NOTHING, type Node, named, partsOf, playing, type Reader } from "./reader.ts";
import { alike, number, SHARED, transparent, yielded } from "./shared.ts";
import type { Argument, Entry, Expr } from "./tree.ts";

function entryOf(node: Node, role: "key" | "destructuring", reader: Reader): Entry {
  const end = node.range().end.index;
  const key = node.field("key");
  if (key) return { key: keyOf(key, role, end, reader), value: valueNamed(key.text(), node.field("value"), reader) };
  if (node.is("method_definition")) {
    const routine = routineOf(node, reader);
    return { key: keyOf(node.field("name") ?? node, role, end, reader), value: { is: "function", routine } };
  }
  const name = node.field("left") ?? node;
  if (!kindOf(name).startsWith("shorthand")) return { value: reader.expr(node) };
  const site = { ...reader.site(name, role, "shorthand"), valueEnd: end };
  const target = reader.name(name);
  const value: Expr = name === node ? target : { is: "assign", target, value: reader.field(node, "right") };
  return { key: { is: "literal", site }, value };
}

const objectOf = (node: Node, role: "key" | "destructuring", reader: Reader): Expr =>
  reader.object(
    node,
    partsOf(node).map((part) => entryOf(part, role, reader)),
  );

function callOf(node: Node, reader: Reader): Expr {
  const written = node.field("function") ?? node.field("constructor");
  // The grammar reads `await get<T>()` as a call of `await get`, which is the same here.
  const callee = reader.expr(written);
  const args = partsOf(node.field("arguments")).map(
    (arg): Argument => ({ value: reader.expr(arg), spread: arg.is("spread_element") }),
  );
  const source = args[0]?.value;
  // The grammar may read `await (x)` as a call too.
  if (callee.is === "name" && callee.site.text === "await" && source) return source;
  if (callee.is === "name" && /^(require|import)$/.test(callee.site.text) && source?.is === "literal")
    return { is: "import", from: source.site.text };
  return { is: "call", callee, args, types: typesOf(node.field("type_arguments"), reader) };
}

function castOf(value: Node | undefined, written: Node | undefined, reader: Reader): Expr {
  const type = typeOf(written, reader);
  return type ? { is: "cast", value: reader.expr(value), type } : reader.expr(value);
}

function declaratorOf(node: Node, reader: Reader): Expr {
  const target = reader.field(node, "name");
  const written = node.field("value");
  const value = written ? valueNamed(target.is === "name" ? target.site.text : "", written, reader) : undefined;
  const declares = value?.is === "function" ? "hoisted" : "here";
  return { is: "assign", target, value, type: typeOf(node.field("type"), reader), declares };
}

function assignmentOf(node: Node, reader: Reader): Expr {
  const [isExport, exported] = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(node.field("left")?.text() ?? "") ?? [];
  if (!isExport) return reader.assignment(node);
  const value = valueNamed(exported ?? "", node.field("right"), reader);
  return { is: "assign", target: reader.implied(exported ?? "default"), value };
}

export const JAVASCRIPT: Handlers = {
  ...SHARED,
  ...transparent("await_expression", "non_null_expression", "spread_element", "rest_pattern", "else_clause"),
  ...transparent("computed_property_name", "jsx_expression"),
  ...alike(["this", "super", "import"], (node, reader) => reader.name(node)),
  ...alike(["true", "false", "null", "undefined", "regex", "jsx_text"], () => NOTHING),
  ...alike(["call_expression", "new_expression"], callOf),
  ...alike(["array", "array_pattern"], (node, reader) => ({
    is: "list",
    items: partsOf(node).map((item) => {
      const value = reader.expr(item);
      return item.is("spread_element") ? { is: "element", of: value } : value;
    }),
  })),
  ...alike(["arrow_function", "function_expression", "generator_function"], (node, reader) => ({
    is: "function",
    routine: routineOf(node, reader),
  })),
  ...alike(["function_declaration", "generator_function_declaration"], (node, reader) => {
    const routine = routineOf(node, reader);
    return reader.hoist(routine.name, { is: "function", routine });
  }),
  ...alike(
    [
      "class_declaration",
      "abstract_class_declaration",
      "interface_declaration",
      "type_alias_declaration",
      "enum_declaration",
    ],
    (node, reader) => reader.hoistType(declarationOf(node, reader)),
  ),
  ...alike(["as_expression", "satisfies_expression"], (node, reader) => {
    const [value, type] = partsOf(node);
    return castOf(value, type, reader);
  }),
  number,
  class: (node, reader) => ({ is: "type", type: { ...named(""), inline: declarationOf(node, reader) } }),
  type_assertion: (node, reader) => castOf(partsOf(node)[1], partsOf(partsOf(node)[0])[0], reader),
  string: (node, reader) => reader.string(node),
  template_string: (node, reader) =>
    reader.string(
      node,
      partsOf(node).flatMap((part) =>
        part.is("template_substitution") ? [[part, reader.expr(partsOf(part)[0])]] : [],
      ),
    ),
  object: (node, reader) => objectOf(node, "key", reader),
  object_pattern: (node, reader) => objectOf(node, "destructuring", reader),
  member_expression: (node, reader) => reader.member(reader.field(node, "object"), node.field("property")),
  subscript_expression: (node, reader) => ({
    is: "index",
    of: reader.field(node, "object"),
    key: playing("property", reader.field(node, "index")),
  }),
  variable_declarator: declaratorOf,
  assignment_expression: assignmentOf,
  ...alike(["augmented_assignment_expression", "assignment_pattern"], (node, reader) => reader.assignment(node)),
  statement_block: (node, reader) => block(reader.all(node), true),
  for_in_statement: (node, reader) => {
    const over = reader.field(node, "right");
    const isOfKeys = node.field("operator")?.text() === "in";
    return reader.loop(reader.field(node, "left"), isOfKeys ? block([over]) : over, reader.field(node, "body"));
  },
  switch_statement: (node, reader) =>
    reader.cases(
      reader.field(node, "value"),
      partsOf(node.field("body")).map((each) => [
        each.is("switch_case") ? [reader.field(each, "value")] : [],
        each.fieldChildren("body").map((statement) => reader.expr(statement)),
      ]),
    ),
  catch_clause: (node, reader) => reader.handler(reader.field(node, "body")),
  yield_expression: yielded,
  import_statement: importOf,
  export_statement: exportOf,
};
