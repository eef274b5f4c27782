import { declarationOf, routineOf, typeOf } from "./java-declarations.ts";
import { block, childOfKind, type Handlers, NOTHING, type Node, partsOf, type Reader } from "./reader.ts";
import { alike, SHARED } from "./shared.ts";
import type { Argument, Expr } from "./tree.ts";

/** These exist only to carry a generic type to a serializer. */
const TYPE_CARRIER = /(TypeReference|TypeToken|GenericType|TypeRef)$/;

const argumentsOf = (node: Node, reader: Reader): Argument[] =>
  reader.all(node.field("arguments")).map((value) => ({ value }));

function creationOf(node: Node, reader: Reader): Expr {
  const type = typeOf(node.field("type"));
  if (TYPE_CARRIER.test(type.name)) return type.args[0] ? { is: "type", type: type.args[0] } : NOTHING;
  return { is: "call", callee: { is: "type", type }, args: argumentsOf(node, reader) };
}

function variablesOf(node: Node, declarators: Node[], reader: Reader): Expr {
  const type = typeOf(node.field("type"));
  return block(
    declarators.map((each) => ({
      is: "assign",
      target: reader.field(each, "name"),
      value: reader.field(each, "value"),
      type,
      declares: "here",
    })),
  );
}

function importOf(node: Node, reader: Reader): Expr {
  const [, isStatic, path = "", last = ""] = /^import\s+(static\s+)?([\w.]+)\.(\w+|\*)/.exec(node.text()) ?? [];
  if (isStatic) return reader.hoist(last, { is: "import", from: path, name: last === "*" ? undefined : last });
  return last === "*" ? NOTHING : reader.hoist(last, { is: "import", from: `${path}.${last}` });
}

export const JAVA: Handlers = {
  ...SHARED,
  ...alike(["this", "super"], (node, reader) => reader.name(node)),
  ...alike(["decimal_integer_literal", "true", "false", "null_literal", "package_declaration"], () => NOTHING),
  ...alike(["class_declaration", "record_declaration", "interface_declaration", "enum_declaration"], (node, reader) =>
    reader.hoistType(declarationOf(node, reader)),
  ),
  ...alike(["array_initializer", "element_value_array_initializer"], (node, reader) => ({
    is: "list",
    items: reader.all(node),
  })),
  string_literal: (node, reader) => reader.string(node),
  field_access: (node, reader) => reader.member(reader.field(node, "object"), node.field("field")),
  array_access: (node, reader) => ({ is: "element", of: reader.field(node, "array") }),
  method_invocation: (node, reader) => {
    const of = node.field("object");
    const callee = of ? reader.member(reader.expr(of), node.field("name")) : reader.field(node, "name");
    return { is: "call", callee, args: argumentsOf(node, reader) };
  },
  explicit_constructor_invocation: (node, reader) => ({
    is: "call",
    callee: reader.field(node, "constructor"),
    args: argumentsOf(node, reader),
  }),
  method_reference: (node, reader) => {
    const [of, name] = partsOf(node);
    return reader.member(reader.expr(of), name ?? null);
  },
  object_creation_expression: creationOf,
  class_literal: (node) => ({ is: "type", type: typeOf(partsOf(node)[0]) }),
  cast_expression: (node, reader) => ({
    is: "cast",
    value: reader.field(node, "value"),
    type: typeOf(node.field("type")),
  }),
  lambda_expression: (node, reader) => ({ is: "function", routine: routineOf(node, reader) }),
  local_variable_declaration: (node, reader) =>
    variablesOf(
      node,
      node.fieldChildren("declarator").filter((each) => each.isNamed()),
      reader,
    ),
  resource: (node, reader) => variablesOf(node, [node], reader),
  assignment_expression: (node, reader) => reader.assignment(node),
  block: (node, reader) => block(reader.all(node), true),
  enhanced_for_statement: (node, reader) => {
    const value: Expr = { is: "element", of: reader.field(node, "value") };
    const [target, type] = [reader.field(node, "name"), typeOf(node.field("type"))];
    return block([{ is: "assign", target, value, type, declares: "here" }, reader.field(node, "body")], true);
  },
  switch_expression: (node, reader) =>
    reader.cases(
      reader.field(node, "condition"),
      partsOf(node.field("body")).map((each) => [
        reader.all(childOfKind(each, "switch_label")),
        partsOf(each).flatMap((part) => (part.is("switch_label") ? [] : [reader.expr(part)])),
      ]),
    ),
  catch_clause: (node, reader) => reader.handler(reader.field(node, "body")),
  import_declaration: importOf,
};
