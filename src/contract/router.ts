import type { NoteUnchecked } from "./node.ts";
import type { DeclaredOperation } from "./operations.ts";
import { PathTree } from "./path-tree.ts";

type Trees = Map<string, PathTree<DeclaredOperation>>;

function withoutQuery(target: string): string {
  const end = target.search(/[?#]/);
  const path = end < 0 ? target : target.slice(0, end);
  return path.startsWith("/") ? path : `/${path}`;
}

/** Finds the operation that a request is for. */
export class Router {
  /** By method, in the order tried: under a declared base path, under none, under any value of a server variable. */
  readonly #tiers: [Trees, Trees, Trees] = [new Map(), new Map(), new Map()];
  readonly #lookalikes = new Map<DeclaredOperation, string>();
  readonly #note: NoteUnchecked;
  /** One request is looked up several times in a row. */
  #last: { method: string; target: string; found: DeclaredOperation | undefined } | undefined;

  constructor(operations: DeclaredOperation[], note: NoteUnchecked) {
    this.#note = note;
    const [listed, bare, open] = this.#tiers;
    for (const operation of operations) {
      const { basePaths } = operation;
      for (const base of basePaths.listed) this.#add(listed, base, operation);
      if (!basePaths.listed.includes("")) this.#add(bare, "", operation);
      for (const base of basePaths.open) this.#add(open, base, operation);
    }
  }

  find(method: string, target: string): DeclaredOperation | undefined {
    if (this.#last?.method !== method || this.#last.target !== target)
      this.#last = { method, target, found: this.#search(method, target) };
    return this.#last.found;
  }

  #search(method: string, target: string): DeclaredOperation | undefined {
    const path = withoutQuery(target);
    const name = this.#tiers[0].has(method) ? method : method.toUpperCase();
    for (const trees of this.#tiers) {
      const found = trees.get(name)?.find(path) ?? (name === "HEAD" ? trees.get("GET")?.find(path) : undefined);
      if (!found) continue;
      const doubt = this.#lookalikes.get(found);
      if (doubt) this.#note(doubt);
      return found;
    }
    return undefined;
  }

  #add(trees: Trees, base: string, operation: DeclaredOperation): void {
    const tree = trees.get(operation.method) ?? new PathTree();
    trees.set(operation.method, tree);
    const template = withoutQuery(operation.template);
    const first = tree.add(base + template, operation);
    if (base !== "" && template === "/") tree.add(base, operation);
    if (first === operation) return;
    const [used, hidden] = [first.summary.name, operation.summary.name];
    this.#lookalikes.set(first, `${hidden} cannot be told from ${used} by its path, so only the latter was used.`);
  }
}
