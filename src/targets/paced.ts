import { setTimeout as sleep } from "node:timers/promises";
import { type Answer, headerText, pathOnly, type SentRequest } from "../model/evidence.ts";
import type { Slot, Target } from "./target.ts";

const LONGEST_WAIT_MS = 120_000;
/** A limit that lets nothing through after this many waits is the service's answer. */
const MOST_FRUITLESS_WAITS = 3;
const SHORTEST_WAIT_MS = 100;

/** How long a 429 asks its caller to wait, if it says. */
function askedWaitMs({ status, headers }: Answer): number | undefined {
  const asked = status === 429 ? headerText(headers, "retry-after")?.trim() : undefined;
  if (!asked) return undefined;
  const serverTime = Date.parse(headerText(headers, "date") ?? "") || Date.now();
  const waitMs = /^\d+(\.\d+)?$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - serverTime;
  return waitMs <= LONGEST_WAIT_MS ? Math.max(waitMs, SHORTEST_WAIT_MS) : undefined;
}

/** When one service may next be asked: by the fixture's `rate`, and by what the service itself has asked for. */
export class Pace {
  /** How many requests were sent again after a 429. */
  repeated = 0;
  readonly #gapMs: number;
  readonly #signal: AbortSignal;
  /** Requests that waiting did not help. */
  readonly #hopeless = new Set<string>();
  #queue: Promise<void> = Promise.resolve();
  #notBefore = 0;
  #served = 0;
  /** `#served` when waiting last failed. Until it moves, the service lets nothing through, and no wait is tried. */
  #servedAtGivingUp = -1;

  constructor(rate: number | undefined, signal: AbortSignal) {
    this.#gapMs = rate ? 1000 / rate : 0;
    this.#signal = signal;
  }

  async send(target: Target, request: SentRequest, slot: Slot | undefined): Promise<Answer> {
    for (let fruitless = 0, served = this.#served; ; served = this.#served) {
      if (this.#notBefore > 0 || this.#gapMs > 0) await this.#turn();
      const answer = await target.send(request, slot);
      if (answer.status !== 429) this.#served++;
      const waitMs = slot?.expectsLimit ? undefined : askedWaitMs(answer);
      if (waitMs === undefined) return answer;
      const route = `${slot?.caller} ${request.method} ${pathOnly(request.path)}`;
      fruitless = served === this.#served ? fruitless + 1 : 0;
      if (fruitless > MOST_FRUITLESS_WAITS) {
        this.#hopeless.add(route);
        this.#servedAtGivingUp = this.#served;
      }
      if (this.#hopeless.has(route) || this.#servedAtGivingUp === this.#served) return answer;
      this.repeated++;
      this.#notBefore = Math.max(this.#notBefore, performance.now() + waitMs);
    }
  }

  #turn(): Promise<void> {
    this.#queue = this.#queue.then(async () => {
      let now = performance.now();

      for (; now < this.#notBefore; now = performance.now())
        await sleep(this.#notBefore - now, undefined, { signal: this.#signal });
      // A timer fires a millisecond or two late, which would halve a high rate if it were not made up for.
      const due = now - this.#notBefore < 2 ? this.#notBefore : now;
      this.#notBefore = this.#gapMs > 0 ? due + this.#gapMs : 0;
    });
    return this.#queue;
  }
}

/** The target, with every request through the pace. */
export const paced = (target: Target, pace: Pace): Target => ({
  resettable: target.resettable,
  get strayCrashes() {
    return target.strayCrashes;
  },
  start: () => target.start(),
  send: (request, slot) => pace.send(target, request, slot),
  reset: () => target.reset(),
  stop: () => target.stop(),
});
