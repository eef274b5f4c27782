import { isWrite, type Step } from "../../model/case.ts";
import { type Exchange, outcomeOf, pathOnly, type Trial } from "../../model/evidence.ts";
import { ensure } from "../../model/maps.ts";
import { type Caller, isForgeryToken } from "../credentials.ts";
import type { Observer } from "../observer.ts";
import { isIdSegment } from "../operation-name.ts";
import type { Player } from "../player.ts";
import type { Scene } from "../scene.ts";
import type { Stage } from "../stage.ts";
import type { Gaps } from "./gaps.ts";
import { derivedId, type Variants } from "./variants.ts";

/** Writes that create are swept apart from the rest, because they shift the ids that the others name. */
export type Family = "changes" | "creates";

interface Pending {
  family: Family;
  operation: string;
  /** What the legacy answered to the frozen step. */
  outcome: string;
  /** The callers that are done. */
  done: Set<string>;
}

/**
 * Sends each write as every other caller, just before the frozen write would go, in a replay of its own. A caller who
 * is served changes the target; whoever could then be refused for that reason waits for the next round.
 */
export class WriteSweep {
  readonly #pending = new Map<string, Pending>();
  readonly #stage: Stage;
  readonly #player: Player;
  readonly #observer: Observer;
  readonly #variants: Variants;
  readonly #gaps: Gaps;
  readonly #stateless: boolean;
  #round = { name: "", family: "changes" as Family, canPostpone: false, touched: false, diverged: false };

  constructor(stage: Stage, player: Player, observer: Observer, variants: Variants, gaps: Gaps, stateless: boolean) {
    this.#stateless = stateless;
    this.#stage = stage;
    this.#player = player;
    this.#observer = observer;
    this.#variants = variants;
    this.#gaps = gaps;
  }

  noteFrozen(scene: Scene, step: Step, { step: index, operation, legacy }: Exchange): void {
    if (!legacy || !isWrite(step.request) || !this.#variants.exist(step)) return;
    const namesTarget = operation.includes("{") || pathOnly(step.request.path).split("/").some(isIdSegment);
    const family = step.request.method === "POST" && (legacy.status === 201 || !namesTarget) ? "creates" : "changes";
    ensure(this.#pending, key(scene, index), () => ({
      family,
      operation,
      outcome: outcomeOf(legacy),
      done: new Set<string>(),
    }));
  }

  waiting(family: Family): boolean {
    return [...this.#pending.values()].some((pending) => pending.family === family);
  }

  giveUp(reason: string): void {
    for (const { operation } of this.#pending.values()) this.#gaps.note(reason, operation);
    this.#pending.clear();
  }

  beginRound(name: string, family: Family, canPostpone: boolean, isFresh: boolean): void {
    this.#round = { name, family, canPostpone, touched: false, diverged: !isFresh && this.#round.diverged };
  }

  /** Plays one step of the round into `context`, and returns what was derived from it. */
  async play(scene: Scene, context: Trial, step: Step, index: number): Promise<Trial[]> {
    const pending = this.#pending.get(key(scene, index));
    const round = this.#round;
    const playFrozen = (): Promise<Exchange> => this.#player.play(scene, context, { step, index });
    if (pending?.family !== round.family) {
      if (isWrite(step.request) || step.capture) await playFrozen();
      return [];
    }

    const tried: { trial: Trial; caller: Caller; counts: boolean }[] = [];
    const wasTouched = round.touched;
    let servedAs: string | undefined;
    for (const caller of await this.#variants.of(step)) {
      if (pending.done.has(caller.label)) continue;
      const { trial, exchange } = await this.#derive(scene, step, index, caller);
      const [legacyServes, candidateServes] = [exchange.legacy, exchange.candidate].map(
        (answer) => answer && !answer.failure && answer.status < 400 && !this.#variants.isPlainRefusal(answer),
      );
      // An earlier derived write, such as a logout, may also have cost this caller their login.
      const mayBeLoggedOut = wasTouched && this.#variants.lostLogin(caller, exchange);
      const inDoubt = !legacyServes && (servedAs !== undefined || mayBeLoggedOut);
      tried.push({ trial, caller, counts: !inDoubt || !round.canPostpone });
      if (legacyServes && exchange.legacy) [servedAs, round.touched] = [outcomeOf(exchange.legacy), true];
      if (legacyServes !== candidateServes && !this.#stateless) round.diverged = true;
    }
    // A served caller has already done to the target what the frozen step would.
    const replaced =
      round.family === "changes" && servedAs === pending.outcome && servedAs.startsWith("2") && !step.capture;
    const frozen = replaced ? undefined : await playFrozen();
    const drifted =
      servedAs === undefined && frozen?.legacy !== undefined && outcomeOf(frozen.legacy) !== pending.outcome;
    const retry = drifted && wasTouched && round.canPostpone;
    if (drifted && !retry)
      this.#gaps.note(
        "These writes were swept when their target was no longer as the frozen step found it",
        pending.operation,
      );

    for (const { trial, caller, counts } of tried) {
      if (counts && !retry) pending.done.add(caller.label);
      else trial.kind = "context";
    }
    if (tried.every(({ trial }) => trial.kind === "derived")) this.#pending.delete(key(scene, index));
    return tried.map(({ trial }) => trial).filter((trial) => this.#gaps.wasAnswered(trial));
  }

  async #derive(base: Scene, step: Step, index: number, caller: Caller): Promise<{ trial: Trial; exchange: Exchange }> {
    const scene = base.fork();
    const trial = this.#player.newTrial(scene, "derived", `${derivedId(scene, index, caller)}${this.#round.name}`);

    await this.#fetchForgeryTokens(scene, step, index, caller);
    await this.#observer.before(scene, trial, index);
    const exchange = await this.#player.play(scene, trial, { step, index, caller });
    await this.#observer.after(scene, trial, exchange);
    if (this.#round.diverged) {
      trial.diverged = true;
      this.#gaps.note(
        "Once a derived write had taken effect on one side only, these were checked for access alone",
        exchange.operation,
      );
    }
    return { trial, exchange };
  }

  /** With another's CSRF token a caller is refused before any question of access, so each fetches their own. */
  async #fetchForgeryTokens(scene: Scene, write: Step, index: number, caller: Caller): Promise<void> {
    for (const step of caller.identity === undefined || caller.damage ? [] : scene.case.steps.slice(0, index)) {
      const wanted = Object.entries(step.capture ?? {}).filter(
        ([name, place]) => write.uses.includes(name) && isForgeryToken(name + place),
      );
      if (wanted.length === 0 || isWrite(step.request)) continue;
      const ask = this.#player.ask(scene, { ...step, capture: Object.fromEntries(wanted) }, caller);
      for (const lane of [this.#stage.legacy, this.#stage.candidate, await this.#stage.control()]) {
        const reply = await lane?.send(scene, ask);
        if (reply?.answer.status === 200) lane?.capture(scene, ask, reply);
      }
    }
  }
}

const key = (scene: Scene, index: number): string => `${index} ${scene.case.id}`;
