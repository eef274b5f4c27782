import { type Answer, type Exchange, outcomeOf, type Trial } from "../model/evidence.ts";
import { formatPlace } from "../model/place.ts";
import type { Rules } from "../model/rules.ts";
import { Comparison } from "./comparison.ts";
import type { Difference } from "./diff.ts";
import { Mapping } from "./mapping/mapping.ts";
import type { NoiseKind } from "./noise/context.ts";
import { explainNoise } from "./noise/explain.ts";
import { Pairs } from "./noise/pairs.ts";
import { NoiseProfile } from "./noise/profile.ts";
import { Variation } from "./noise/variation.ts";
import type { View } from "./view.ts";
import { WrittenRules } from "./written-rules.ts";

export interface OpenDifference extends Difference {
  /** Set where the place is noisy: what the candidate breaks of that which must still hold. */
  broken?: string;
}

/** A difference that a written rule, by its index, or learned noise accounts for. */
export type Absorbed = { difference: Difference } & ({ rule: number } | { noise: NoiseKind });

export interface Explained {
  /** The statuses are the same, or a rule makes them equivalent. */
  sameStatus: boolean;
  differences: OpenDifference[];
  absorbed: Absorbed[];
  variations: Variation[];
}

export type TrialScope = Pick<Trial, "case" | "pass" | "shard">;

const NOTHING: Explained = { sameStatus: true, differences: [], absorbed: [], variations: [] };

/** Sorts the differences of exchange after exchange into noise, written rules and real ones, and remembers the ids. */
export class Comparer {
  readonly mapping: Mapping;
  readonly profile: NoiseProfile;
  readonly #rules: Rules;
  readonly #runStart: number;
  readonly #byShard = new Map<number | undefined, { pass: number; pairs: Pairs }>();
  /** Of the exchange that was last explained. */
  #pairs = new Pairs();

  constructor(rules: Rules, runStart: number, profile = new NoiseProfile()) {
    this.#rules = rules;
    this.#runStart = runStart;
    this.mapping = new Mapping(rules.mapping);
    this.profile = profile;
  }

  open(exchange: Exchange, views?: Map<Answer, View>): Comparison {
    return new Comparison(exchange, this.mapping, views);
  }

  /** The legacy's id for one of the candidate's. */
  legacyId(id: string): string | undefined {
    return this.#pairs.legacyOf(id, "candidate");
  }

  /** `narrow` picks the part of each answer to compare. */
  explain(
    comparison: Comparison,
    trial: TrialScope,
    moment: number,
    narrow = (view: View, _lane: number): View => view,
  ): Explained {
    const { legacy: wholeLegacy, exchange } = comparison;
    if (comparison.identical || !wholeLegacy) return NOTHING;
    const current = this.#byShard.get(trial.shard);
    const pairs = current?.pass === trial.pass ? current.pairs : new Pairs();
    if (pairs !== current?.pairs) this.#byShard.set(trial.shard, { pass: trial.pass, pairs });
    this.#pairs = pairs;
    const written = new WrittenRules(this.#rules.compare, exchange);
    const [legacy, candidate] = [narrow(wholeLegacy, 0), narrow(comparison.candidate, 1)];
    const against = (other: View, side: "candidate" | "control"): Difference[] =>
      comparison.differences(legacy, other, side === "candidate", {
        keyOf: (list) => written.keyOf(list),
        translate: (id) => pairs.legacyOf(id, side),
      });
    const variations = comparison.samples.map(
      (sample) => new Variation(against(narrow(sample, 2), "control"), sample.answer.at),
    );

    const [left, right] = [outcomeOf(legacy), outcomeOf(candidate)];
    const equated = left === right ? undefined : written.equating([left, right]);
    const sameStatus = left === right || equated !== undefined;
    const explained: Explained = { sameStatus, differences: [], absorbed: [], variations };
    if (equated !== undefined)
      explained.absorbed.push({ difference: { kind: "changed", path: ["status"], left, right }, rule: equated });
    // A success and an error have nothing to compare but their status.
    const sameClass = Math.floor(legacy.status / 100) === Math.floor(candidate.status / 100);
    if (legacy.failure || candidate.failure || !(sameStatus || sameClass)) return explained;

    const { profile } = this;
    const toleranceMs = this.#rules.clockToleranceMs;
    const context = {
      comparison,
      variations,
      pairs,
      profile,
      caseId: trial.case,
      moment,
      runStart: this.#runStart,
      toleranceMs,
    };
    for (const difference of against(candidate, "candidate")) {
      const rule = written.absorbing(difference);
      const declaring = written.declaringNoise(difference);
      // Also under a rule, ids are paired: the security grader needs that to know a row again.
      const verdict = explainNoise(difference, context, declaring !== undefined);
      if (rule !== undefined) explained.absorbed.push({ difference, rule });
      else if (!verdict || "broken" in verdict) explained.differences.push({ ...difference, ...verdict });
      else explained.absorbed.push({ difference, ...(declaring === undefined ? verdict : { rule: declaring }) });
    }
    return explained;
  }
}

export const placeOf = ({ path }: Difference): string => formatPlace(path);
