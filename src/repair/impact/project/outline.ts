import type { SgNode } from "@ast-grep/napi";
import { firstWhere } from "../../source/search.ts";

/** Of some stretches of text that are in order, the one that holds an offset. Few of them are asked for. */
export function holding<Span extends { start: number; end: number }>(
  offset: number,
  count: number,
  spanAt: (index: number) => Span,
): Span | undefined {
  const first = firstWhere(count, (index) => spanAt(index).end > offset);
  return first < count && spanAt(first).start <= offset ? spanAt(first) : undefined;
}

/** A syntax node that remembers what was asked of it, since each question crosses into the native parser. */
export class Branch {
  readonly node: SgNode;
  readonly start: number;
  readonly end: number;
  #kind: string | undefined;
  #children: (SgNode | Branch)[] | undefined;

  constructor(node: SgNode) {
    const { start, end } = node.range();
    this.node = node;
    this.start = start.index;
    this.end = end.index;
  }

  get kind(): string {
    this.#kind ??= String(this.node.kind());
    return this.#kind;
  }

  childAt(offset: number): Branch | undefined {
    this.#children ??= this.node.namedChildren();
    const children = this.#children;
    return holding(offset, children.length, (index) => {
      const known = children[index] as SgNode | Branch;
      const child = known instanceof Branch ? known : new Branch(known);
      children[index] = child;
      return child;
    });
  }

  /** The nodes around an offset, outermost first. Nothing beside them is visited. */
  around(offset: number): Branch[] {
    const chain: Branch[] = [];
    for (let each = this.childAt(offset); each; each = each.childAt(offset)) chain.push(each);
    return chain;
  }
}
