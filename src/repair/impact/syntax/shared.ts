import { type Handlers, NOTHING, partsOf } from "./reader.ts";
import type { Expr } from "./tree.ts";

const first: Handlers[string] = (node, reader) => reader.expr(partsOf(node)[0]);

/** Only a number that may be an HTTP status tells anything. */
export const number: Handlers[string] = (node) =>
  /^[1-5]\d\d$/.test(node.text()) ? { is: "status", isFailure: Number(node.text()) >= 400 } : NOTHING;

/** A generator stands for the list of what it yields. */
export const yielded: Handlers[string] = (node, reader) => {
  const items = reader.all(node);
  const value: Expr = /^yield(\s*\*|\s+from\b)/.test(node.text()) ? (items[0] ?? NOTHING) : { is: "list", items };
  return { is: "if", test: NOTHING, yes: { is: "return", value }, no: NOTHING };
};

/** What most grammars call by the same names. */
export const SHARED: Handlers = {
  identifier: (node, reader) => reader.name(node),
  parenthesized_expression: first,
  expression_statement: first,
  return_statement: (node, reader) => ({ is: "return", value: first(node, reader) }),
  throw_statement: (node, reader) => ({ is: "failing", body: first(node, reader) }),
  binary_expression: (node, reader) => reader.operator(node),
  if_statement: (node, reader) => reader.conditional(node),
  ternary_expression: (node, reader) => reader.conditional(node),
};

/** For nodes that only wrap their first child. */
export const transparent = (...kinds: string[]): Handlers => Object.fromEntries(kinds.map((kind) => [kind, first]));
export const alike = (kinds: string[], handler: Handlers[string]): Handlers =>
  Object.fromEntries(kinds.map((kind) => [kind, handler]));
