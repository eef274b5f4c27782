import type { Exchange, Trial } from "../../model/evidence.ts";
import { fingerprint } from "../../model/hash.ts";
import { ensure, increment, RecentMap } from "../../model/maps.ts";
import { fieldName } from "../../model/place.ts";
import { PLACEHOLDER_MARK } from "../../model/placeholder.ts";
import type { Comparison } from "../comparison.ts";
import type { Difference } from "../diff.ts";
import { queryOf } from "../mapping/mapping.ts";
import { generalPlace, isDurationName, looksRandom, maskVolatile } from "./ids.ts";
import { aspectsOf, type Variation } from "./variation.ts";

interface Tally {
  sampled: number;
  varied: Map<string, number>;
}

/** With this many samples that agree, a request's own evidence outweighs that of other requests. */
const DECISIVE_SAMPLES = 3;
const SHARE_OF_OPERATION = 0.2;
const SHARE_OF_RUN = 0.5;
const RUN = "";
/** A token below this length may be a small random number as well as an id. */
export const SHORT_ID = 6;

const statusClass = ({ legacy }: Exchange): number => Math.floor((legacy?.status ?? 0) / 100);
const operationScope = (exchange: Exchange): string => `${exchange.operation} ${statusClass(exchange)}`;
const stepScope = (caseId: string, { step, legacy }: Exchange): string => `${caseId}\0${step} ${legacy?.status}`;
/** The same question, whoever asks it. */
function requestScope({ operation, request }: Exchange): string {
  const query = queryOf(request.path)
    .split(/[?&]/)
    .filter((pair) => pair && !pair.includes(PLACEHOLDER_MARK));
  return `${operation} ${maskVolatile(`${query} ${request.body ?? ""}`)}`;
}

/** Where the legacy disagrees with itself, over the whole run. Two samples can agree by chance; this covers for that. */
export class NoiseProfile {
  readonly #tallies = new Map<string, Tally>();
  readonly #shuffledFor = new Set<number>();
  readonly #noisyValues = new Set<string>();
  readonly #restless = new Set<string>();
  /** For each short value of the legacy, what the second legacy gave for it. */
  readonly #counterparts = new RecentMap<string, string>(100_000);
  readonly #fractionLengths = new Set<string>();
  readonly #firstShown = new Map<number, number>();
  #noisyPlaces = 0;

  learn(trial: Trial, { exchange, isWrite }: Comparison, variations: readonly Variation[]): void {
    if (variations.length === 0) return;
    const differences = variations.flatMap((variation) => variation.differences);
    const aspects = new Set(differences.flatMap(aspectsOf));
    this.#noisyPlaces += differences.length;
    const isRepeatedWrite = trial.kind === "context" && isWrite;
    for (const scope of [
      RUN,
      operationScope(exchange),
      ...(isRepeatedWrite ? [stepScope(trial.case, exchange)] : []),
    ]) {
      const tally = ensure(this.#tallies, scope, () => ({ sampled: 0, varied: new Map() }));
      tally.sampled++;
      for (const aspect of aspects) increment(tally.varied, aspect);
    }
    for (const { kind, path, left, right } of differences) {
      if (kind === "order") this.#shuffledFor.add(fingerprint(requestScope(exchange) + generalPlace(path)));
      if (kind !== "changed") continue;
      const place = `${exchange.operation} ${generalPlace(path)}`;
      this.#noisyValues.add(place);
      if (String(left).length >= SHORT_ID) continue;
      const value = `${trial.shard} ${trial.pass} ${place} ${left}`;
      if ((this.#counterparts.get(value) ?? String(right)) !== String(right)) this.#restless.add(place);
      this.#counterparts.set(value, String(right));
    }
  }

  /** Whether the two legacies' short values at this place fail to pair one to one, as ids would. */
  isRestless({ operation }: Exchange, { path }: Difference): boolean {
    return this.#restless.has(`${operation} ${generalPlace(path)}`);
  }

  /** Whether other requests show that this varies, given that `agreeing` samples of this one do not. */
  varies(caseId: string, exchange: Exchange, difference: Difference, aspect: string, agreeing: number): boolean {
    if (this.#noisyPlaces === 0) return false;
    const share = (scope: string): number => {
      const tally = this.#tallies.get(scope);
      return tally ? (tally.varied.get(aspect) ?? 0) / tally.sampled : 0;
    };
    const step = stepScope(caseId, exchange);
    if (share(step) > 0) return true;
    // An order that is fixed within a process agrees with itself however often that process is asked.
    const shuffled = (): number => fingerprint(requestScope(exchange) + generalPlace(difference.path));
    if (difference.kind === "order" && this.#shuffledFor.has(shuffled())) return true;
    // A duration is the same number on most requests and another on a few.
    if (difference.kind === "changed" && isDurationName(fieldName(difference.path)) && share(RUN) > 0) return true;
    if (agreeing + (this.#tallies.get(step)?.sampled ?? 0) >= DECISIVE_SAMPLES) return false;
    return share(operationScope(exchange)) >= SHARE_OF_OPERATION || share(RUN) >= SHARE_OF_RUN;
  }

  /** Whether the value at this place has varied in any answer of the operation. */
  everVaries({ operation }: Exchange, { path }: Difference): boolean {
    return this.#noisyValues.has(`${operation} ${generalPlace(path)}`);
  }

  /** Notes how many digits of a second the candidate gives at a place. */
  noteFraction(place: string, length: number): void {
    this.#fractionLengths.add(`${length} ${place}`);
  }

  candidateGivesFraction(place: string, length: number): boolean {
    return this.#fractionLengths.has(`${length} ${place}`);
  }

  /** Notes the random-looking tokens of a request and of the legacy's answer. `moment` counts the exchanges. */
  noteTokens({ request, legacy }: Exchange, moment: number): void {
    const note = (text: string, at: number): void => {
      for (const token of text.match(/[\w-]{8,}/g) ?? []) {
        if (looksRandom(token)) ensure(this.#firstShown, fingerprint(token), () => at);
      }
    };
    note(`${request.path} ${request.body ?? ""}`, moment - 1);
    if (legacy) note(`${Object.values(legacy.headers).join(" ")} ${legacy.body ?? ""}`, moment);
  }

  shownBefore(token: string, moment: number): boolean {
    return (this.#firstShown.get(fingerprint(token)) ?? moment) < moment;
  }
}
