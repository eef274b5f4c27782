import { Comparer, type Explained } from "../../compare/comparer.ts";
import type { Comparison } from "../../compare/comparison.ts";
import type { Difference } from "../../compare/diff.ts";
import { NoiseProfile } from "../../compare/noise/profile.ts";
import type { View } from "../../compare/view.ts";
import { ANONYMOUS, type Exchange, type RunFacts, type Trial } from "../../model/evidence.ts";
import { ensure } from "../../model/maps.ts";
import type { Rules } from "../../model/rules.ts";
import { Access, isDeclaredRefusal } from "./access.ts";
import { Callers } from "./callers.ts";
import { type ForeignData, ShownData } from "./shown-data.ts";

/** A header that differs on this share of the answers differs "on nearly every response". */
const NEARLY_EVERY = 0.8;
const FEWEST_ANSWERS_TO_FOLD = 5;

export interface HeaderChange {
  name: string;
  count: number;
  /** The first. */
  difference: Difference;
}

/** What the evidence of a whole run shows, beyond any one case. It learns first and answers after. */
export class Knowledge {
  readonly access: Access;
  /** Compares with all that was learned. */
  readonly comparer: Comparer;
  readonly #noise = new NoiseProfile();
  readonly #learner: Comparer;
  readonly #shown: ShownData;
  readonly #rules: Rules;
  readonly #facts: RunFacts;
  readonly #headerChanges = new Map<string, HeaderChange>();
  #comparedAnswers = 0;

  constructor(rules: Rules, facts: RunFacts) {
    const callers = new Callers();
    this.access = new Access(callers, rules.refusals);
    this.#shown = new ShownData(callers);
    this.#rules = rules;
    this.#facts = facts;
    this.#learner = new Comparer(rules, Date.parse(facts.startedAt), this.#noise);
    this.comparer = new Comparer(rules, Date.parse(facts.startedAt), this.#noise);
  }

  learn(trial: Trial, comparison: Comparison, moment: number): void {
    const { exchange, legacy } = comparison;
    const hasIdentities = this.#rules.identities.length > 0;
    if (hasIdentities || exchange.caller !== ANONYMOUS || trial.kind === "derived")
      this.access.learn(trial, comparison);
    if (!legacy || exchange.respelled) return;
    if (hasIdentities) this.#shown.learn(comparison, isDeclaredRefusal(legacy, this.#rules.refusals));
    if (!this.#facts.writesRepeated) this.#noise.noteTokens(exchange, moment);
    const explained = this.#learner.explain(comparison, trial, moment);
    this.#noise.learn(trial, comparison, explained.variations);
    if (trial.kind === "frozen" && explained.sameStatus && !legacy.failure) this.#countHeaders(explained);
  }

  #countHeaders({ differences }: Explained): void {
    this.#comparedAnswers++;
    for (const difference of differences) {
      const [part, name] = difference.path as string[];
      if (part !== "header" || !name || name === "content-type") continue;
      ensure(this.#headerChanges, `${name} ${difference.kind}`, () => ({ name, count: 0, difference })).count++;
    }
  }

  /** The change of the whole run that this difference is one instance of. */
  runWideChange({ path, kind }: Difference): HeaderChange | undefined {
    const change = path[0] === "header" ? this.#headerChanges.get(`${path[1]} ${kind}`) : undefined;
    const enough = Math.max(FEWEST_ANSWERS_TO_FOLD, this.#comparedAnswers * NEARLY_EVERY);
    return change && change.count >= enough ? change : undefined;
  }

  foreignData(view: View, exchange: Exchange): ForeignData[] {
    return this.#shown.foreignIn(view, exchange, (id) => this.comparer.legacyId(id) ?? id);
  }

  /** Whether a change between two reads of one target may be noise. */
  mayBeNoise(exchange: Exchange, change: Difference): boolean {
    return change.kind === "changed" && this.#noise.everVaries(exchange, change);
  }
}
