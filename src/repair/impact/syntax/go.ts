import { declarationOf, functionOf, namesOf, routineOf, typeOf, typesOf } from "./go-declarations.ts";
import { block, type Handlers, NOTHING, type Node, partsOf, playing, type Reader } from "./reader.ts";
import { alike, SHARED, transparent } from "./shared.ts";
import type { Assignment, Entry, Expr, TypeRef } from "./tree.ts";

/** `a, err := f()` gives the result to `a`: of several results, only the first is followed. */
function assignments(targets: Expr[], values: Expr[], rest: Pick<Assignment, "type" | "declares">): Expr {
  return block(targets.map((target, index) => ({ is: "assign", target, value: values[index], ...rest })));
}

function specOf(node: Node, reader: Reader): Expr {
  const isOfPackage = !node.ancestors().some((above) => above.is("block"));
  const type = node.field("type") ? typeOf(node.field("type"), reader) : undefined;
  const targets = namesOf(node).map((name) => reader.name(name));
  return assignments(targets, reader.all(node.field("value")), { type, declares: isOfPackage ? "hoisted" : "here" });
}

function compositeOf(node: Node, type: TypeRef | undefined, reader: Reader): Expr {
  const elements = partsOf(node);
  if (type?.name === "[]" || (elements.length > 0 && !elements[0]?.is("keyed_element"))) {
    const items: Expr = { is: "list", items: reader.all(node) };
    return type ? { is: "cast", value: items, type } : items;
  }
  const entries = elements.map((element): Entry => {
    const [key, value] = reader.all(element) as [Expr, Expr];
    const isField = key.is === "name" && !/^(map|url\.Values|http\.Header)$/.test(type?.name ?? "");
    return { key: playing("key", isField ? { is: "literal", site: key.site } : key), value };
  });
  return reader.object(node, entries, type);
}

function callOf(node: Node, reader: Reader): Expr {
  const callee = reader.field(node, "function");
  const written = partsOf(node.field("arguments"));
  if (callee.is === "name" && /^(new|make)$/.test(callee.site.text))
    return { is: "assign", target: NOTHING, type: typeOf(written[0], reader), declares: "here" };
  const args = written.map((arg) => ({ value: reader.expr(arg), spread: arg.is("variadic_argument") }));
  const index = callee.is === "index" ? node.field("function")?.field("index") : undefined;
  // With one type argument, `get[Charge](path)` looks like an index.
  if (callee.is === "index" && index) return { is: "call", callee: callee.of, args, types: [typeOf(index, reader)] };
  return { is: "call", callee, args, types: typesOf(node.field("type_arguments"), reader) };
}

function conversionOf(node: Node, reader: Reader): Expr {
  const [type, value] = [typeOf(node.field("type"), reader), reader.field(node, "operand")];
  // `get[Charge](path)` may also be read as a conversion to a generic type.
  if (!node.field("type")?.is("generic_type")) return value;
  const callee: Expr = { is: "type", type: { name: type.name, args: [] } };
  return { is: "call", callee, args: [{ value }], types: type.args };
}

function forOf(node: Node, reader: Reader): Expr {
  const [clause] = partsOf(node);
  if (!clause?.is("range_clause")) return block(reader.all(node), true);
  const target = reader.all(clause.field("left"))[1] ?? NOTHING;
  return reader.loop(target, reader.field(clause, "right"), reader.field(node, "body"));
}

export const GO: Handlers = {
  ...SHARED,
  ...transparent("literal_element", "variadic_argument", "expression_list"),
  ...alike(["int_literal", "float_literal", "true", "false", "nil", "package_clause"], () => NOTHING),
  ...alike(["interpreted_string_literal", "raw_string_literal"], (node, reader) => reader.string(node)),
  ...alike(["unary_expression", "type_assertion_expression", "slice_expression"], (node, reader) =>
    reader.field(node, "operand"),
  ),
  ...alike(["var_spec", "const_spec"], specOf),
  ...alike(["type_spec", "type_alias"], (node, reader) => reader.hoistType(declarationOf(node, reader))),
  ...alike(["function_declaration", "method_declaration"], functionOf),
  selector_expression: (node, reader) => reader.member(reader.field(node, "operand"), node.field("field")),
  index_expression: (node, reader) => ({
    is: "index",
    of: reader.field(node, "operand"),
    key: playing("property", reader.field(node, "index")),
  }),
  call_expression: callOf,
  type_conversion_expression: conversionOf,
  composite_literal: (node, reader) =>
    compositeOf(node.field("body") ?? node, typeOf(node.field("type"), reader), reader),
  literal_value: (node, reader) => compositeOf(node, undefined, reader),
  func_literal: (node, reader) => ({ is: "function", routine: routineOf(node, reader) }),
  short_var_declaration: (node, reader) =>
    assignments(reader.all(node.field("left")), reader.all(node.field("right")), { declares: "here" }),
  assignment_statement: (node, reader) => reader.assignment(node),
  return_statement: (node, reader) => {
    const [value = NOTHING, ...others] = reader.all(partsOf(node)[0]);
    return block([...others, { is: "return", value }]);
  },
  block: (node, reader) => block(reader.all(node), true),
  if_statement: (node, reader) => block([reader.field(node, "initializer"), reader.conditional(node)], true),
  for_statement: forOf,
  expression_switch_statement: (node, reader) =>
    reader.cases(
      reader.field(node, "value"),
      partsOf(node)
        .filter((each) => each.is("expression_case") || each.is("default_case"))
        .map((each) => [
          reader.all(each.field("value")),
          partsOf(each)
            .slice(each.field("value") ? 1 : 0)
            .map((part) => reader.expr(part)),
        ]),
    ),
  import_spec: (node, reader) => {
    const from = node.field("path")?.text().slice(1, -1) ?? "";
    const name = node.field("name")?.text() ?? /([^/.]+)(\.v\d+|\/v\d+)?$/.exec(from.replace(/\/v\d+$/, ""))?.[1];
    return reader.hoist(name ?? "", { is: "import", from });
  },
};
