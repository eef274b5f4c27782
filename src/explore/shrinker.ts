import type { Trial } from "../model/evidence.ts";
import type { CaseResult } from "../model/result.ts";
import { type Difference, symptomsOf } from "./differences.ts";
import type { Draft } from "./draft.ts";
import type { Played, Runner } from "./runner.ts";
import { smallerDrafts } from "./smaller.ts";

const MOST_SHRUNK = 30;
const MOST_ROUNDS = 16;
const MOST_RESTARTS = 24;
/** So many earlier trials of an operation show the judge its noise. */
const WITNESSES = 12;

/**
 * Looks for the smallest case that shows each difference on fresh targets. It only adds evidence: the trial that first
 * showed a difference stays in the packet, whatever comes of this.
 */
export class Shrinker {
  /** All that its tries showed. */
  readonly symptoms = new Set<string>();
  readonly #runner: Runner;
  readonly #grade: (trials: readonly Trial[]) => Map<string, CaseResult>;
  readonly #searched: Played[];
  #restartsLeft = MOST_RESTARTS;
  /** Where the trials since the last fresh start begin. */
  #start = 0;

  constructor(runner: Runner, grade: (trials: readonly Trial[]) => Map<string, CaseResult>) {
    this.#runner = runner;
    this.#grade = grade;
    this.#searched = [...runner.played];
  }

  /** Returns the differences in the order in which their cases have to run. */
  async shrink(all: Difference[]): Promise<Difference[]> {
    const writes = ({ played }: Difference): number => Number(played.steps.some((step) => this.#runner.writes(step)));
    const chosen = all.slice(0, MOST_SHRUNK).sort((left, right) => writes(left) - writes(right));
    const isFresh = await this.#refresh();
    const alone = await this.#confirm(chosen);
    const unshrunk = new Map(alone.map((each) => [each, { ...each }]));
    await this.#makeSmaller(alone);
    const others = chosen.filter((each) => !alone.includes(each));
    if (!isFresh || !(await this.#refresh())) return [...alone, ...others, ...all.slice(MOST_SHRUNK)];

    // A smaller request may have leaned on what an earlier try left behind.
    const confirmed = await this.#confirm([...alone, ...others]);
    for (const each of alone)
      Object.assign(each, confirmed.includes(each) ? {} : unshrunk.get(each), { shows: "alone" });
    for (const each of others) {
      if (confirmed.includes(each)) each.shows = "after the others";
      else await this.#findHistory(each);
    }
    return [...alone, ...others, ...all.slice(MOST_SHRUNK)];
  }

  async #refresh(): Promise<boolean> {
    const isFresh = await this.#runner.refresh();
    this.#start = this.#runner.trials.length;
    return isFresh;
  }

  /** Sends the drafts, and moves each difference to the first of its own that still shows it. Returns those that moved. */
  async #try(tries: [Difference, Draft][]): Promise<Difference[]> {
    const played = await this.#runner.playAll(tries.map(([, draft]) => draft));
    const witnesses = [...new Set(tries.map(([, { endpoint }]) => endpoint.name))].flatMap((name) =>
      this.#searched.filter(({ draft }) => draft.endpoint.name === name).slice(0, WITNESSES),
    );
    const results = this.#grade([
      ...new Set([...witnesses.map(({ trial }) => trial), ...this.#runner.trials.slice(this.#start)]),
    ]);
    const moved = new Set<Difference>();
    for (const [index, each] of played.entries()) {
      const [difference] = tries[index] as [Difference, Draft];
      const symptoms = symptomsOf(each.trial, results.get(each.trial.id));
      for (const symptom of symptoms.keys()) this.symptoms.add(symptom);
      if (moved.has(difference) || !difference.symptoms.every((symptom) => symptoms.has(symptom))) continue;
      Object.assign(difference, { played: each, finding: symptoms.get(difference.symptoms[0] as string) });
      moved.add(difference);
    }
    return [...moved];
  }

  #confirm(differences: Difference[]): Promise<Difference[]> {
    return this.#try(differences.map((each) => [each, each.played.draft]));
  }

  async #makeSmaller(differences: Difference[]): Promise<void> {
    let shrinking = differences;
    for (let round = 0; round < MOST_ROUNDS && shrinking.length > 0; round++) {
      shrinking = await this.#try(
        shrinking.flatMap((each) =>
          smallerDrafts(each.played.draft).map((draft): [Difference, Draft] => [each, draft]),
        ),
      );
    }
  }

  /** Halves the writes that came before it, to find the one that it needs. Failing that, it keeps them all. */
  async #findHistory(difference: Difference): Promise<void> {
    const { played } = difference;
    let history = this.#searched
      .slice(0, this.#searched.indexOf(played))
      .filter(({ trial, steps }) => trial.pass === played.trial.pass && steps.some((step) => this.#runner.writes(step)))
      .filter(({ trial }) =>
        trial.exchanges.some(({ legacy, candidate }) => Math.min(legacy?.status ?? 0, candidate.status) < 400),
      );
    const showsAfter = async (earlier: Played[]): Promise<boolean> => {
      if (this.#restartsLeft-- <= 0 || !(await this.#refresh())) return false;
      for (const { steps } of earlier) await this.#runner.setScene(steps);
      if ((await this.#confirm([difference])).length === 0) return false;
      history = earlier;
      difference.shows = "after its history";
      return true;
    };
    if (history.length > 0 && (await showsAfter(history))) {
      for (let tooFew = 0; history.length - tooFew > 1; ) {
        const count = Math.ceil((tooFew + history.length) / 2);
        if (!(await showsAfter(history.slice(0, count)))) tooFew = count;
      }
      if (history.length > 1) await showsAfter(history.slice(-1));
    }
    difference.history = history;
  }
}
