import { classOf, importOf, routineOf, typeFrom } from "./python-declarations.ts";
import {
  block,
  childOfKind,
  type Handlers,
  kindOf,
  NOTHING,
  type Node,
  partsOf,
  playing,
  type Reader,
} from "./reader.ts";
import { alike, number, SHARED, transparent, yielded } from "./shared.ts";
import type { Argument, Entry, Expr } from "./tree.ts";

function argumentOf(node: Node, reader: Reader): Argument {
  const name = node.is("keyword_argument") ? node.field("name") : undefined;
  if (name) return { name: reader.site(name, "keyword"), value: reader.field(node, "value") };
  return { value: reader.expr(node), spread: kindOf(node).endsWith("splat") };
}

function entryOf(node: Node, reader: Reader): Entry {
  if (!node.is("pair")) return { value: reader.expr(node) };
  return { key: playing("key", reader.field(node, "key"), node.range().end.index), value: reader.field(node, "value") };
}

function comprehension(node: Node, result: Expr, reader: Reader): Expr {
  const clauses = partsOf(node).slice(1);
  const steps = clauses.map((clause) =>
    clause.is("for_in_clause")
      ? reader.loop(reader.field(clause, "left"), reader.field(clause, "right"), NOTHING, false)
      : reader.expr(clause),
  );
  const body = block([...steps, { is: "return", value: result }]);
  // Called on the spot, a function gives the loop's names a scope of their own.
  const routine = reader.routine(node, "", () => ({ parameters: [], body }));
  return { is: "call", callee: { is: "function", routine }, args: [] };
}

/** `{k: v for k, v in given.items() if ...}` is how empty values are dropped; it keeps the keys. */
function dictionaryComprehension(node: Node, reader: Reader): Expr {
  const [pair, clause] = partsOf(node) as [Node, Node | undefined];
  const items = clause?.field("right")?.field("function");
  const keepsKeys = partsOf(clause?.field("left"))[0]?.text() === pair.field("key")?.text();
  if (keepsKeys && items?.field("attribute")?.text() === "items") return reader.field(items, "object");
  return comprehension(node, { is: "object", entries: [entryOf(pair, reader)] }, reader);
}

function ifOf(node: Node, reader: Reader): Expr {
  const otherwise = node.fieldChildren("alternative").reduceRight((rest: Expr, clause) => {
    if (clause.is("else_clause")) return reader.field(clause, "body");
    return reader.branch(clause.field("condition"), reader.field(clause, "consequence"), rest);
  }, NOTHING);
  return reader.branch(node.field("condition"), reader.field(node, "consequence"), otherwise);
}

const declare = (target: Expr, value: Expr): Expr => ({ is: "assign", target, value, declares: "here" });

export const PYTHON: Handlers = {
  ...SHARED,
  ...transparent("await", "list_splat", "dictionary_splat", "as_pattern_target"),
  ...alike(["float", "true", "false", "none"], () => NOTHING),
  ...alike(["list", "tuple", "set", "expression_list", "pattern_list", "tuple_pattern"], (node, reader) => ({
    is: "list",
    items: partsOf(node).map((item) =>
      item.is("list_splat") ? { is: "element", of: reader.expr(item) } : reader.expr(item),
    ),
  })),
  ...alike(["list_comprehension", "set_comprehension", "generator_expression"], (node, reader) =>
    comprehension(node, { is: "list", items: [reader.field(node, "body")] }, reader),
  ),
  ...alike(["binary_operator", "boolean_operator"], (node, reader) => reader.operator(node)),
  ...alike(["import_statement", "import_from_statement"], importOf),
  integer: number,
  string: (node, reader) =>
    reader.string(
      node,
      partsOf(node).flatMap((part) => (part.is("interpolation") ? [[part, reader.expr(partsOf(part)[0])]] : [])),
    ),
  concatenated_string: (node, reader) => ({ is: "join", parts: reader.all(node) }),
  attribute: (node, reader) => reader.member(reader.field(node, "object"), node.field("attribute")),
  subscript: (node, reader) => {
    const of = reader.field(node, "value");
    if (node.field("subscript")?.is("slice")) return of;
    return { is: "index", of, key: playing("property", reader.field(node, "subscript")) };
  },
  call: (node, reader) => {
    const list = node.field("arguments");
    const args = (list?.is("generator_expression") ? [list] : partsOf(list)).map((arg) => argumentOf(arg, reader));
    return { is: "call", callee: reader.field(node, "function"), args };
  },
  dictionary: (node, reader) =>
    reader.object(
      node,
      partsOf(node).map((part) => entryOf(part, reader)),
    ),
  dictionary_comprehension: dictionaryComprehension,
  comparison_operator: (node, reader) => {
    const [left = NOTHING, right = NOTHING] = reader.all(node);
    return { is: "operator", operator: node.field("operators")?.text() ?? "", left, right };
  },
  conditional_expression: (node, reader) => {
    const [yes, test, no] = partsOf(node);
    return reader.branch(test, reader.expr(yes), reader.expr(no));
  },
  assignment: (node, reader) => ({
    is: "assign",
    target: reader.field(node, "left"),
    value: node.field("right") ? reader.field(node, "right") : undefined,
    type: typeFrom(node.field("type")?.text()),
    declares: "here",
  }),
  augmented_assignment: (node, reader) => reader.assignment(node),
  named_expression: (node, reader) => declare(reader.field(node, "name"), reader.field(node, "value")),
  as_pattern: (node, reader) => declare(reader.field(node, "alias"), reader.expr(partsOf(node)[0])),
  if_statement: ifOf,
  for_statement: (node, reader) =>
    reader.loop(reader.field(node, "left"), reader.field(node, "right"), reader.field(node, "body"), false),
  except_clause: (node, reader) => reader.handler(reader.expr(childOfKind(node, "block"))),
  raise_statement: (node, reader) => ({ is: "failing", body: block(reader.all(node)) }),
  yield: yielded,
  lambda: (node, reader) => ({ is: "function", routine: routineOf(node, reader) }),
  function_definition: (node, reader) => {
    const routine = routineOf(node, reader);
    return reader.hoist(routine.name, { is: "function", routine });
  },
  class_definition: classOf,
  decorated_definition: (node, reader) => reader.field(node, "definition"),
};
