import { ensure } from "../../../model/maps.ts";
import type { Both } from "../finding.ts";
import { compareSchemas } from "./compare.ts";
import { findMoves } from "./moves.ts";
import type { Comparison, Pair } from "./pair.ts";
import type { Sameness } from "./sameness.ts";
import type { View } from "./view.ts";

/** Every pair of schemas is compared once, however often it is used and whatever cycles it is part of. */
export class SchemaGraph {
  readonly #sameness: Sameness;
  readonly #today: string;
  readonly #pairs = new Map<string, Pair>();
  readonly #pending: Pair[] = [];

  constructor(sameness: Sameness, today: string) {
    this.#sameness = sameness;
    this.#today = today;
  }

  /** The pair, with all that it leads to compared. */
  compare(views: Both<View>): Pair {
    const root = this.#pairOf(views);
    for (let fresh = this.#drain(); fresh.length > 0; fresh = this.#drain()) {
      for (const pair of fresh) if (pair.differs) this.#extend(pair, findMoves(pair));
    }
    return root;
  }

  #drain(): Pair[] {
    for (const pair of this.#pending) this.#extend(pair, compareSchemas(pair.views, this.#sameness, this.#today));
    return this.#pending.splice(0);
  }

  #pairOf(views: Both<View>): Pair {
    return ensure(this.#pairs, `${views.old.id} ${views.new.id}`, () => {
      const pair = { views, findings: [], links: [], users: [], differs: false, visited: new Set<string>() };
      if (!this.#sameness.holds({ old: views.old.parts, new: views.new.parts })) this.#pending.push(pair);
      return pair;
    });
  }

  #extend(pair: Pair, { findings, edges }: Comparison): void {
    for (const finding of findings) pair.findings.push(finding);
    let differs = findings.length > 0;
    for (const edge of edges) {
      const target = this.#pairOf(edge.views);
      pair.links.push({ edge, target });
      target.users.push(pair);
      differs ||= target.differs;
    }
    const reached = differs ? [pair] : [];
    for (const each of reached) {
      if (each.differs) continue;
      each.differs = true;
      for (const user of each.users) reached.push(user);
    }
  }
}
