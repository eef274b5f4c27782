import { percentDecoded } from "../model/percent.ts";

interface TemplateBranch<T> {
  /** The text around the parameters: `{name}.json` has "" and ".json". */
  literals: string[];
  tree: PathTree<T>;
}

/** Whether a segment is these literals with at least one character between each two. */
function fits(segment: string, literals: string[]): boolean {
  const first = literals[0] as string;
  const last = literals[literals.length - 1] as string;
  if (!segment.startsWith(first) || !segment.endsWith(last)) return false;
  let end = first.length;
  for (let index = 1; index < literals.length - 1; index++) {
    const literal = literals[index] as string;
    const start = segment.indexOf(literal, end + 1);
    if (start < 0) return false;
    end = start + literal.length;
  }
  return end < segment.length - last.length;
}

function mostLiteralFirst<T>(left: TemplateBranch<T>, right: TemplateBranch<T>): number {
  const [a, b] = [left.literals, right.literals];
  return b.join("").length - a.join("").length || (a.join("/") < b.join("/") ? -1 : 1);
}

/** Path templates by segment. From left to right, a literal segment is tried before a template. */
export class PathTree<T> {
  #value: T | undefined;
  #literals: Map<string, PathTree<T>> | undefined;
  readonly #templates: TemplateBranch<T>[] = [];

  /** Returns what the template leads to, which is an earlier value if one has the same shape. */
  add(template: string, value: T): T {
    let tree: PathTree<T> = this;
    for (const segment of template.slice(1).split("/")) tree = tree.#branch(segment);
    tree.#value ??= value;
    return tree.#value;
  }

  /** `path` starts with a slash and has no query. */
  find(path: string, start = 1): T | undefined {
    if (start > path.length) return this.#value;
    const slash = path.indexOf("/", start);
    const end = slash < 0 ? path.length : slash;
    const segment = percentDecoded(path.slice(start, end));
    let found = this.#literals?.get(segment)?.find(path, end + 1);
    for (const { literals, tree } of this.#templates) {
      if (found !== undefined) break;
      if (fits(segment, literals)) found = tree.find(path, end + 1);
    }
    return found;
  }

  #branch(segment: string): PathTree<T> {
    const literals = segment.split(/\{[^{}]*\}/).map(percentDecoded);
    if (literals.length === 1) {
      this.#literals ??= new Map();
      const tree = this.#literals.get(percentDecoded(segment)) ?? new PathTree<T>();
      this.#literals.set(percentDecoded(segment), tree);
      return tree;
    }
    const known = this.#templates.find((branch) => branch.literals.join("/") === literals.join("/"));
    if (known) return known.tree;
    const tree = new PathTree<T>();
    this.#templates.push({ literals, tree });
    this.#templates.sort(mostLiteralFirst);
    return tree;
  }
}
