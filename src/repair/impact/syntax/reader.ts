import type { SgNode } from "@ast-grep/napi";
import { once } from "../../../model/once.ts";
import { quoteLengths } from "../../source/literals.ts";
import type { CodeFile } from "../project/project.ts";
import { failingBranch } from "./failures.ts";
import type { Entry, Expr, Role, Routine, Signature, Site, TypeBody, TypeDeclaration, TypeRef } from "./tree.ts";

export type Node = SgNode;
export type Handlers = Record<string, (node: Node, reader: Reader) => Expr>;

export const NOTHING: Expr = { is: "nothing" };
/** Generated code nests deeper than a stack goes. */
const DEEPEST = 150;

/** Kept on the node, since each question crosses into the native parser. */
export function kindOf(node: Node & { knownKind?: string }): string {
  node.knownKind ??= String(node.kind());
  return node.knownKind;
}

export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.namedChildren().filter((child) => !kindOf(child).endsWith("comment")) ?? [];
export const childOfKind = (node: Node | null | undefined, kind: string): Node | undefined =>
  node?.namedChildren().find((child) => child.is(kind));
export const named = (name: string, args: TypeRef[] = []): TypeRef => ({ name, args });
export const block = (items: Expr[], scoped = false): Expr => ({ is: "block", items, scoped });

/** A key's or an index's site, told what part it plays. */
export function playing(role: Role, key: Expr, valueEnd?: number): Expr {
  if (key.is === "literal") Object.assign(key.site, { role, valueEnd });
  return key;
}

export function together(keys: (Expr | undefined)[]): void {
  const among = keys.flatMap((key) => (key?.is === "literal" ? [key.site] : []));
  for (const site of among) site.among = among;
}

/** Turns one file's syntax nodes into expressions, with a language's handlers. */
export class Reader {
  readonly file: string;
  readonly source: string;
  readonly #handlers: Handlers;
  readonly #code: CodeFile;
  #depth = 0;

  constructor(code: CodeFile, handlers: Handlers) {
    this.file = code.source.file;
    this.source = code.source.text;
    this.#code = code;
    this.#handlers = handlers;
  }

  /** A node with no handler has no value, but what it holds is still read. */
  expr(node: Node | null | undefined): Expr {
    if (!node || this.#depth > DEEPEST) return NOTHING;
    this.#depth++;
    const expr = this.#handlers[kindOf(node)]?.(node, this) ?? block(this.all(node));
    this.#depth--;
    return expr;
  }

  all(node: Node | null | undefined): Expr[] {
    return partsOf(node).map((child) => this.expr(child));
  }

  field(node: Node, name: string): Expr {
    return this.expr(node.field(name));
  }

  at(start: number, end: number, role: Role, written: Site["written"] = "bare"): Site {
    return { file: this.file, start, end, text: this.source.slice(start, end), role, written };
  }

  site(node: Node, role: Role = "name", written: Site["written"] = "bare"): Site {
    const { start, end } = node.range();
    return this.at(start.index, end.index, role, written);
  }

  name(node: Node): Expr {
    return { is: "name", site: this.site(node) };
  }

  /** A name that the source does not spell there. */
  implied(text: string): Expr {
    return { is: "name", site: { ...this.at(0, 0, "name"), text } };
  }

  member(of: Expr, name: Node | null): Expr {
    return name ? { is: "member", of, site: this.site(name, "property") } : of;
  }

  object(node: Node, entries: Entry[], type?: TypeRef): Expr {
    together(entries.map(({ key }) => key));
    const start = node.range().start.index;
    return { is: "object", entries, type, brace: this.at(start, start + 1, "name") };
  }

  /** A string, with the expressions that stand in its `holes`. */
  string(node: Node, holes: [hole: Node, value: Expr][] = []): Expr {
    const { start, end, text } = this.site(node);
    const [before, after] = quoteLengths(text);
    const literal = (from: number, to: number): Expr => ({
      is: "literal",
      site: this.at(from, to, "literal", "quoted"),
    });
    let done = start + before;
    if (holes.length === 0) return literal(done, end - after);
    const parts = holes.flatMap(([hole, value]) => {
      const [from, range] = [done, hole.range()];
      done = range.end.index;
      return [literal(from, range.start.index), value];
    });
    return { is: "join", parts: [...parts, literal(done, end - after)] };
  }

  operator(node: Node): Expr {
    const operator = node.field("operator")?.text() ?? "";
    return { is: "operator", operator, left: this.field(node, "left"), right: this.field(node, "right") };
  }

  /** `a = b` or `a += b`. */
  assignment(node: Node): Expr {
    const [target, right] = [this.field(node, "left"), this.field(node, "right")];
    const adds = node.field("operator")?.text() === "+=";
    return { is: "assign", target, value: adds ? { is: "operator", operator: "+", left: target, right } : right };
  }

  branch(test: Node | null | undefined, yes: Expr, no: Expr): Expr {
    const branches = { yes, no };
    const failing = failingBranch(test?.text() ?? "");
    if (failing) branches[failing] = { is: "failing", body: branches[failing] };
    return { is: "if", test: this.expr(test), ...branches };
  }

  conditional(node: Node): Expr {
    return this.branch(node.field("condition"), this.field(node, "consequence"), this.field(node, "alternative"));
  }

  /** Each case runs if the subject equals one of its labels. */
  cases(subject: Expr, cases: [labels: Expr[], body: Expr[]][]): Expr {
    const left = this.implied("<subject>");
    const isOnStatus = cases.some(([labels]) => labels.some(({ is }) => is === "status"));
    const branches = cases.map(([labels, body]): Expr => {
      const test: Expr = { is: "operator", operator: "in", left, right: { is: "list", items: labels } };
      const isPlain = labels.length === 0 || body.length === 0;
      const fails = isOnStatus && labels.every((label) => label.is === "status" && label.isFailure);
      const yes: Expr = fails ? { is: "failing", body: block(body) } : block(body);
      return { is: "if", test: isPlain ? block([test]) : test, yes, no: NOTHING };
    });
    return block([{ is: "assign", target: left, value: subject, declares: "here" }, ...branches]);
  }

  handler(body: Expr): Expr {
    return { is: "if", test: NOTHING, yes: { is: "failing", body }, no: NOTHING };
  }

  loop(target: Expr, over: Expr, body: Expr, scoped = true): Expr {
    return block([{ is: "assign", target, value: { is: "element", of: over }, declares: "here" }, body], scoped);
  }

  /** `read` is given the node, and must not close over one: that would keep the file's tree in memory. */
  #later<Read>(node: Node, read: (node: Node) => Read): [start: number, end: number, read: () => Read] {
    const { start, end } = node.range();
    const mark = { start: start.index, end: end.index, kind: kindOf(node) };
    this.#code.mark(mark, node);
    return [mark.start, mark.end, once(() => read(this.#code.nodeAt(mark)))];
  }

  routine(node: Node, name: string, read: (node: Node) => Signature): Routine {
    const [start, end, signature] = this.#later(node, read);
    return { name, file: this.file, start, end, signature };
  }

  declaration(node: Node, name: string, read: (node: Node) => TypeBody): TypeDeclaration {
    const [start, end, body] = this.#later(node, read);
    return { name, file: this.file, start, end, body };
  }

  hoist(name: string, value: Expr): Expr {
    return { is: "assign", target: this.implied(name), value, declares: "hoisted" };
  }

  hoistType(inline: TypeDeclaration): Expr {
    return this.hoist(inline.name, { is: "type", type: { ...named(inline.name), inline } });
  }
}
