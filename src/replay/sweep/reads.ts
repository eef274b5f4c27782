import { isWrite, type Step } from "../../model/case.ts";
import {
  type Answer,
  type Exchange,
  isDamagedCaller,
  redirected,
  succeeded,
  type Trial,
} from "../../model/evidence.ts";
import { type Caller, callerOf } from "../credentials.ts";
import type { Lane } from "../lane.ts";
import type { Player } from "../player.ts";
import type { Scene } from "../scene.ts";
import { limiter } from "../schedule.ts";
import type { Setup, Stage } from "../stage.ts";
import type { Gaps } from "./gaps.ts";
import { respellingsOf, toNowhere } from "./respellings.ts";
import { derivedId, type Variants } from "./variants.ts";

/** Sends a read as every other caller, and respelled for each caller whom the legacy refuses. */
export class ReadSweep {
  /** Keeps the cases and what is derived from them within the fixture's concurrency. */
  readonly limit: ReturnType<typeof limiter>;
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #player: Player;
  readonly #variants: Variants;
  readonly #gaps: Gaps;

  constructor(setup: Setup, stage: Stage, player: Player, variants: Variants, gaps: Gaps) {
    this.limit = limiter(setup.fixture.concurrency);
    this.#setup = setup;
    this.#stage = stage;
    this.#player = player;
    this.#variants = variants;
    this.#gaps = gaps;
  }

  /** Whether the step, which gave this exchange, has anything to derive. */
  applies(step: Step, { legacy }: Exchange): boolean {
    if (!legacy || legacy.failure === "unsent" || isWrite(step.request)) return false;
    return (
      this.#variants.exist(step) ||
      (legacy.status >= 300 && this.#setup.fixture.sweep.respelled && this.#variants.isPlainRefusal(legacy))
    );
  }

  /** `scene` is as the step found it. */
  async sweep(scene: Scene, step: Step, own: Exchange): Promise<Trial[]> {
    if (!this.#gaps.mayDerive(own)) return [];
    const callers = await this.#variants.of(step);
    const trials = await Promise.all(callers.map((caller) => this.#derive(scene, step, own.step, caller)));
    const exchanges = [own, ...trials.map(({ exchanges }) => exchanges[0] as Exchange)];
    const served = exchanges.filter(
      ({ legacy }) => legacy && succeeded(legacy) && !this.#variants.isPlainRefusal(legacy),
    );
    for (const exchange of served) this.#variants.noteServed(exchange);

    const isRefused = (answer: Answer): boolean =>
      this.#variants.isPlainRefusal(answer) || (served.length > 0 && (answer.status === 404 || redirected(answer)));
    const respelled = [callerOf(step, this.#setup.redactor), ...callers].map((caller, index) => {
      const { legacy } = exchanges[index] as Exchange;
      const applies =
        this.#setup.fixture.sweep.respelled && legacy && isRefused(legacy) && !isDamagedCaller(caller.label);
      return applies ? this.#respell(scene, step, own, caller, served[0]?.legacy) : [];
    });
    return [...trials, ...(await Promise.all(respelled)).flat()].filter((trial) => this.#gaps.wasAnswered(trial));
  }

  async #derive(scene: Scene, step: Step, index: number, caller: Caller): Promise<Trial> {
    const trial = this.#player.newTrial(scene, "derived", derivedId(scene, index, caller));
    await this.limit(() => this.#player.play(scene.fork(), trial, { step, index, caller }));
    return trial;
  }

  #respell(
    scene: Scene,
    step: Step,
    own: Exchange,
    caller: Caller,
    protectedAnswer: Answer | undefined,
  ): Promise<Trial[]> {
    const trials = respellingsOf(own.request).map(([how, respell]) =>
      this.limit(async () => {
        const trial = this.#player.newTrial(scene, "derived", `${derivedId(scene, own.step, caller)}, ${how}`);
        const exchange = await this.#player.play(scene.fork(), trial, { step, index: own.step, caller, respell });
        exchange.respelled = { how };
        if (!succeeded(exchange.candidate) && !(exchange.legacy && succeeded(exchange.legacy))) return trial;
        const slot = { trial: trial.id, exchange: 0, caller: caller.label, part: "catch-all" as const };
        const ask = {
          ...this.#player.ask(scene, step, caller),
          slot,
          respell: (request: typeof own.request) => toNowhere(respell(request)),
        };
        const answerOf = async (lane: Lane): Promise<Answer> =>
          this.#player.recorder.answer((await lane.send(scene.fork(), ask)).answer);
        const [legacy, candidate] = await Promise.all([
          answerOf(this.#stage.legacy as Lane),
          answerOf(this.#stage.candidate),
        ]);
        exchange.respelled = { how, protectedAnswer, catchAll: { legacy, candidate } };
        return trial;
      }),
    );
    return Promise.all(trials);
  }
}
