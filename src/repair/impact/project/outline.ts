import type { SgNode } from "@ast-grep/napi";

/** A syntax node that remembers what was asked of it, since each question crosses into the native parser. */
export class Branch {
  readonly node: SgNode;
  readonly parent: Branch | undefined;
  readonly start: number;
  readonly end: number;
  #kind: string | undefined;
  #children: (SgNode | Branch)[] | undefined;

  constructor(node: SgNode, parent?: Branch) {
    const { start, end } = node.range();
    this.node = node;
    this.parent = parent;
    this.start = start.index;
    this.end = end.index;
  }

  get kind(): string {
    this.#kind ??= String(this.node.kind());
    return this.#kind;
  }

  #childAt(offset: number): Branch | undefined {
    this.#children ??= this.node.namedChildren();
    for (let [low, high] = [0, this.#children.length]; low < high; ) {
      const middle = (low + high) >> 1;
      const known = this.#children[middle] as SgNode | Branch;
      const child = known instanceof Branch ? known : new Branch(known, this);
      this.#children[middle] = child;
      if (offset < child.start) high = middle;
      else if (offset >= child.end) low = middle + 1;
      else return child;
    }
    return undefined;
  }

  /** The nodes around an offset, outermost first. Nothing beside them is visited. */
  around(offset: number): Branch[] {
    const chain: Branch[] = [];
    for (let each = this.#childAt(offset); each; each = each.#childAt(offset)) chain.push(each);
    return chain;
  }
}
