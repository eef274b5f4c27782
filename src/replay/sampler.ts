import { Comparer, type Explained, type TrialScope } from "../compare/comparer.ts";
import { sameAnswer } from "../compare/comparison.ts";
import type { Difference } from "../compare/diff.ts";
import { generalPlace } from "../compare/noise/ids.ts";
import type { View } from "../compare/view.ts";
import type { Answer, Exchange } from "../model/evidence.ts";
import type { Json } from "../model/json.ts";
import { increment } from "../model/maps.ts";
import type { Rules } from "../model/rules.ts";
import { limiter } from "./schedule.ts";

/** Two members in random order agree this often in a row about once in four thousand times. */
const SAMPLES_FOR_A_VALUE = 12;
const SAMPLES_FOR_A_STATUS = 3;
const MOST_SAMPLES = 30;
/** Each sample is kept as evidence, so a large body gets only a few. */
const LARGE_BODY = 256 * 1024;
/** After a difference has outlasted its samples this often, it is real, and gets one sample only. */
const ENOUGH_PROOF = 8;

/** Undefined when there is no further answer to be had. */
type AskAgain = (count: number) => Promise<Answer | undefined>;

const isLarge = ({ legacy }: Exchange): boolean => (legacy?.body?.length ?? 0) > LARGE_BODY;

/** Asks the legacy again where the sides differ, for as long as that may still show the difference to be noise. */
export class Sampler {
  readonly #comparer: Comparer;
  /** Then the ids at ignored places have to be paired too. */
  readonly #watchesLeaks: boolean;
  readonly #proven = new Map<string, number>();
  /** A parsed body takes many times its size, and stays parsed while its samples are fetched. */
  readonly #fewAtOnce = limiter(2);

  constructor(rules: Rules, runStart: number) {
    this.#comparer = new Comparer(rules, runStart);
    this.#watchesLeaks = rules.identities.length > 0;
  }

  /** Adds to `exchange.samples`, and returns what is left unexplained. */
  sample(exchange: Exchange, scope: TrialScope, ask: AskAgain): Promise<string[]> {
    const sample = (): Promise<string[]> => this.#sample(exchange, scope, ask);
    return isLarge(exchange) ? this.#fewAtOnce(sample) : sample();
  }

  async #sample(exchange: Exchange, scope: TrialScope, ask: AskAgain): Promise<string[]> {
    const views = new Map<Answer, View>();
    const explain = (): Explained => this.#comparer.explain(this.#comparer.open(exchange, views), scope, 0);
    let explained = explain();
    let open = openPlaces(exchange, explained);
    let lastProgress = 0;
    for (let count = exchange.samples?.length ?? 0; count < MOST_SAMPLES; count++) {
      // What passes as noise with no sample at all is checked against one.
      const wantsFirst =
        count === 0 &&
        (open.length > 0 ||
          exchange.observes ||
          explained.absorbed.some((each) => "noise" in each || this.#watchesLeaks));
      const limit = !explained.sameStatus
        ? exchange.candidate.failure || exchange.legacy?.failure
          ? 1
          : SAMPLES_FOR_A_STATUS
        : lastProgress + (isLarge(exchange) ? SAMPLES_FOR_A_STATUS : SAMPLES_FOR_A_VALUE);
      const inDoubt = open.some((place) => (this.#proven.get(place) ?? 0) < ENOUGH_PROOF);
      if (!wantsFirst && !(inDoubt && count < limit)) {
        for (const place of new Set(open)) increment(this.#proven, place);
        break;
      }
      const answer = await ask(count);
      if (!answer || answer.failure === "unsent") break;
      exchange.samples = [...(exchange.samples ?? []), answer];
      if (answer.status !== exchange.legacy?.status) break;
      // A sample that agrees can only take an explanation away.
      if (explained.absorbed.length === 0 && sameAnswer(answer, exchange.legacy)) continue;
      const before = open.length;
      explained = explain();
      open = openPlaces(exchange, explained);
      if (open.length < before) lastProgress = count;
    }
    return explained.sameStatus ? open : [];
  }
}

/** Starts the name of a doubt about the order of a list so short that two processes may share it by chance. */
export const SHORT_SHUFFLE = "short shuffle";

const isShortShuffle = ({ kind, left }: Difference): boolean => kind === "order" && (left as Json[]).length <= 4;

function openPlaces({ operation }: Exchange, { sameStatus, differences }: Explained): string[] {
  return sameStatus
    ? differences.map(
        (difference) =>
          `${isShortShuffle(difference) ? SHORT_SHUFFLE : difference.kind} ${operation} ${generalPlace(difference.path)}`,
      )
    : [`${operation} status`];
}
