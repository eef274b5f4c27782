import { parseBody } from "../../compare/body/parse.ts";
import type { Comparison } from "../../compare/comparison.ts";
import { leaves } from "../../compare/tree.ts";
import type { View } from "../../compare/view.ts";
import { ANONYMOUS, type Exchange, isDamagedCaller, succeeded } from "../../model/evidence.ts";
import { fingerprint } from "../../model/hash.ts";
import type { Path } from "../../model/place.ts";
import { eachFact, type Fact, type Translate } from "./answer-facts.ts";
import type { Callers } from "./callers.ts";
import { wordsOf } from "./data-facts.ts";

export interface ForeignData extends Pick<Fact, "what" | "path" | "value"> {
  /** The identities to which the legacy showed it. */
  shownTo: string[];
}

/** One leak is enough to decide, and a few to understand it. */
const MOST_FOUND = 50;

const holds = (outer: Path, inner: Path): boolean => outer.every((segment, index) => segment === inner[index]);

/** Which callers the legacy showed each record, field and distinctive value. */
export class ShownData {
  readonly #callers: Callers;
  /** What was served as data, to whom. */
  readonly #servedTo = new Map<number, bigint>();
  /** What is no one's data, but known to a caller: what they sent, what an error said, common words. */
  readonly #knownTo = new Map<number, bigint>();

  constructor(callers: Callers) {
    this.#callers = callers;
  }

  learn({ exchange, legacy, samples }: Comparison, isRefusal: boolean): void {
    if (!legacy || legacy.failure) return;
    const caller = this.#callers.bit(exchange.caller);
    const add = (to: Map<number, bigint>, keys: string[] = []): void => {
      for (const hash of keys.map(fingerprint)) to.set(hash, (to.get(hash) ?? 0n) | caller);
    };
    add(
      this.#knownTo,
      sentTexts(exchange).map((text) => `value ${text}`),
    );
    const served = succeeded(legacy) && !isRefusal;
    for (const view of [legacy, ...samples.slice(0, 1)]) {
      eachFact(view, exchange.operation, String, ({ keys, common, alibis, holders }) => {
        add(served && !common ? this.#servedTo : this.#knownTo, keys);
        add(this.#knownTo, alibis);
        if (served) add(this.#knownTo, holders);
      });
    }
  }

  /** What a candidate's answer shows that the legacy showed only to others. What it showed to anyone at all is public. */
  foreignIn(view: View, { caller, operation }: Exchange, translate: Translate): ForeignData[] {
    if (this.#servedTo.size === 0) return [];
    const mine = this.#callers.bit(caller) | this.#callers.bit(ANONYMOUS);
    const servedTo = (key: string): bigint => this.#servedTo.get(fingerprint(key)) ?? 0n;
    const isKnown = (key: string): boolean =>
      ((servedTo(key) | (this.#knownTo.get(fingerprint(key)) ?? 0n)) & mine) !== 0n;
    const found: ForeignData[] = [];
    eachFact(view, operation, translate, ({ what, path, value, keys, alibis = [], holders }) => {
      if (found.length === MOST_FOUND) return false;
      const others = keys.reduce((set, key) => set | servedTo(key), 0n);
      if (others === 0n || keys.some(isKnown) || alibis.some(isKnown) || holders?.some(isKnown) === false) return true;
      const shownTo = this.#callers.names(others).filter((name) => !isDamagedCaller(name));
      if (!found.some((outer) => holds(outer.path, path))) found.push({ what, path, value, shownTo: shownTo.sort() });
      return false;
    });
    return found;
  }
}

function sentTexts({ request }: Exchange): string[] {
  const query = new URLSearchParams(request.path.replace("?", "&").replaceAll("/", "&"));
  const body = leaves(parseBody(request)?.value, []).map(({ value }) => String(value));
  const texts = [...query.keys(), ...query.values(), ...Object.values(request.headers), ...body];
  return [...texts, ...texts.flatMap(wordsOf)];
}
