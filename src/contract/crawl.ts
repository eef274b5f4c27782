import type { References } from "./references.ts";
import { type Part, partsOf, referencesOf } from "./structure.ts";

/** Walks a contract through its references, and can go on from those that led nowhere once more files are there. */
export class Crawl {
  /** The references that lead nowhere so far, each with the kind of part that it should lead to. */
  unresolved: Part[] = [];
  readonly #references: References;
  readonly #wanted: (part: Part) => boolean;
  readonly #seen = new Set<unknown>();

  constructor(references: References, wanted: (part: Part) => boolean = () => true) {
    this.#references = references;
    this.#wanted = wanted;
    this.#walk([{ node: references.root, kind: "document" }]);
  }

  resume(): void {
    this.#walk(this.unresolved.splice(0).flatMap((reference) => this.#targetOf(reference)));
  }

  #targetOf({ node, kind }: Part): Part[] {
    const target = this.#references.find(String(node.value), node);
    if (!target) this.unresolved.push({ node, kind });
    return target ? [{ node: target, kind }] : [];
  }

  #walk(pending: Part[]): void {
    for (let part = pending.pop(); part; part = pending.pop()) {
      const { node, kind } = part;
      if (typeof node.value !== "object" || this.#seen.has(node.value)) continue;
      this.#seen.add(node.value);
      for (const inner of partsOf(part).reverse()) if (this.#wanted(inner)) pending.push(inner);
      for (const reference of referencesOf(part)) pending.push(...this.#targetOf({ node: reference, kind }));
    }
  }
}
