import { subsets } from "../../../model/subsets.ts";
import { shrink } from "./subsets.ts";

/** Upgrades that fail singly may pass together. This many combinations of them are tried: all there are of five. */
const MOST_COMBINATIONS = 25;

export interface Result {
  /** `inconclusive`: the experiment could not be made. `flaky`: its runs disagreed. */
  verdict: "pass" | "fail" | "inconclusive" | "flaky";
}

export interface Laboratory<Item, Outcome extends Result> {
  /** Makes these upgrades and no others, and runs the checks this many times. */
  run(items: Item[], times: number): Promise<Outcome>;
  /** Which of the failing ones may belong together. It only orders the experiments. */
  related(failures: Map<Item, Outcome>): Item[][];
}

export interface Rejected<Item, Outcome> {
  item: Item;
  /** Of the safe set with this one added. */
  outcome: Outcome;
  /** If it passes on its own: the safe ones with which it fails. */
  conflictsWith: Item[];
  /** The same experiment with its relatives. */
  jointly?: { items: Item[]; outcome: Outcome };
}

export interface Findings<Item, Outcome> {
  /** These passed as one set. */
  safe: Item[];
  /** The experiment in which they did. */
  passed?: Outcome;
  /** Parts of the safe set whose members failed singly. */
  together: Item[][];
  rejected: Rejected<Item, Outcome>[];
  /** False if some combination of the rejected ones was never tried. */
  exhaustive: boolean;
  /** An experiment that gave another result when it was repeated. Nothing else found can then be trusted. */
  unrepeatable?: { items: Item[]; outcome: Outcome };
}

/** Finds by experiment which upgrades break checks that pass without any. */
export class Search<Item, Outcome extends Result> {
  readonly #items: Item[];
  readonly #laboratory: Laboratory<Item, Outcome>;
  readonly #known = new Map<string, Outcome>();
  readonly #safe: Item[] = [];
  readonly #together: Item[][] = [];
  #combinations = 0;

  constructor(items: Item[], laboratory: Laboratory<Item, Outcome>) {
    this.#items = items;
    this.#laboratory = laboratory;
  }

  /** Nobody is blamed until the failure has been seen `repeats` times, and the safe set has then passed as often. */
  async run(repeats: number): Promise<Findings<Item, Outcome>> {
    await this.#grow(this.#items);
    let exhaustive: boolean | "again" = "again";
    while (exhaustive === "again") exhaustive = await this.#combine();
    const failures = await this.#failures();
    const groups = this.#laboratory.related(failures);
    const rejected: Rejected<Item, Outcome>[] = [];
    for (const [item, outcome] of failures) {
      const items = groups.find((group) => group.length > 1 && group.includes(item));
      const joint = items && this.#known.get(this.#key([...this.#safe, ...items]));
      const conflictsWith = outcome.verdict === "fail" ? await this.#partners(item) : [];
      rejected.push({ item, outcome, conflictsWith, jointly: joint && { items, outcome: joint } });
    }
    const unrepeatable = await this.#repeat(rejected, repeats);
    const passed = this.#known.get(this.#key(this.#safe));
    return { safe: this.#safe, passed, together: this.#together, rejected, exhaustive, unrepeatable };
  }

  #key(items: Item[]): string {
    const chosen = new Set(items);
    return this.#items.map((item) => Number(chosen.has(item))).join("");
  }

  async #outcome(items: Item[]): Promise<Outcome> {
    const outcome = this.#known.get(this.#key(items)) ?? (await this.#laboratory.run(items, 1));
    this.#known.set(this.#key(items), outcome);
    return outcome;
  }

  async #passes(items: Item[]): Promise<boolean> {
    return items.length === 0 || (await this.#outcome(items)).verdict === "pass";
  }

  async #accept(items: Item[]): Promise<boolean> {
    const passes = await this.#passes([...this.#safe, ...items]);
    if (passes) this.#safe.push(...items);
    return passes;
  }

  /** Both halves are always tried, so one culprit cannot hide another. */
  async #grow(items: Item[]): Promise<void> {
    if ((await this.#accept(items)) || items.length < 2) return;
    const half = Math.ceil(items.length / 2);
    await this.#grow(items.slice(0, half));
    await this.#grow(items.slice(half));
  }

  async #failures(): Promise<Map<Item, Outcome>> {
    const failures = new Map<Item, Outcome>();
    for (const item of this.#items.filter((each) => !this.#safe.includes(each)))
      failures.set(item, await this.#outcome([...this.#safe, item]));
    return failures;
  }

  *#candidates(failures: Map<Item, Outcome>): Generator<Item[]> {
    const rest = [...failures.keys()];
    yield* subsets(rest, 1);
    yield* this.#laboratory.related(failures);
    // Too many to try all: one true culprit among upgrades that belong together is the likeliest.
    if (rest.length > 5) for (const item of rest) yield rest.filter((other) => other !== item);
    for (let size = 2; size <= rest.length; size++) yield* subsets(rest, size);
  }

  /** Says whether every combination was tried, or that the safe set grew. */
  async #combine(): Promise<boolean | "again"> {
    for (const items of this.#candidates(await this.#failures())) {
      const isNew = !this.#known.has(this.#key([...this.#safe, ...items]));
      if (isNew && ++this.#combinations > MOST_COMBINATIONS) return false;
      if (!(await this.#accept(items))) continue;
      if (items.length > 1) this.#together.push(items);
      this.#combinations = 0;
      return "again";
    }
    return true;
  }

  async #partners(item: Item): Promise<Item[]> {
    if (!(await this.#passes([item]))) return [];
    return shrink(this.#safe, async (some) => !(await this.#passes([...some, item])) && this.#passes(some));
  }

  async #repeat(
    rejected: Rejected<Item, Outcome>[],
    repeats: number,
  ): Promise<Findings<Item, Outcome>["unrepeatable"]> {
    for (const { item, outcome } of repeats > 1 ? rejected : []) {
      if (outcome.verdict !== "fail") continue;
      const items = [...this.#safe, item];
      const again = await this.#laboratory.run(items, repeats - 1);
      if (again.verdict !== "fail") return { items, outcome: again.verdict === "pass" ? outcome : again };
    }
    if (![...this.#known.values()].some(({ verdict }) => verdict === "fail")) return undefined;
    const outcome = await this.#laboratory.run(this.#safe, repeats);
    return outcome.verdict === "pass" ? undefined : { items: this.#safe, outcome };
  }
}
