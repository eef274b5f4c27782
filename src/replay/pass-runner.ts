import { type Case, hasWrite, isWrite } from "../model/case.ts";
import type { Trial } from "../model/evidence.ts";
import type { Player } from "./player.ts";
import { Scene } from "./scene.ts";
import { type Job, runInOrder } from "./schedule.ts";
import type { Setup, Stage } from "./stage.ts";
import type { StateCheck } from "./state-check.ts";

export interface Progress {
  phase: "starting" | "replaying" | "sweeping reads" | "sweeping writes" | "sampling" | "grading";
  done: number;
  total: number;
}

/** How often a write whose answer differs is repeated to look for noise. */
const REHEARSALS = 8;
const FRESH_PROCESSES = 6;

function bodyBytes(trials: Trial[]): number {
  let bytes = 0;
  for (const { exchanges } of trials)
    for (const { candidate, samples } of exchanges)
      bytes += (candidate.body?.length ?? 0) * (2 + (samples?.length ?? 0));
  return bytes;
}

/** Goes through the cases once, in their order, and then again where their differences may yet be noise. */
export class PassRunner {
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #player: Player;
  readonly #stateCheck: StateCheck;
  readonly #onTrials: (trials: Trial[]) => void;
  readonly #onProgress: (progress: Progress) => void;

  constructor(
    setup: Setup,
    stage: Stage,
    player: Player,
    stateCheck: StateCheck,
    onTrials: (trials: Trial[]) => void,
    onProgress: (progress: Progress) => void,
  ) {
    this.#setup = setup;
    this.#stage = stage;
    this.#player = player;
    this.#stateCheck = stateCheck;
    this.#onTrials = onTrials;
    this.#onProgress = onProgress;
  }

  async pass(
    phase: Progress["phase"],
    includes: (each: Case) => boolean,
    play: (scene: Scene) => Promise<Trial[]>,
  ): Promise<void> {
    const { fixture, suite, signal } = this.#setup;
    const stateCheck = this.#stateCheck;
    const progress = { phase, done: 0, total: suite.size };
    function* jobs(): Generator<Job<Trial[]>> {
      for (const { case: each } of suite.selected()) {
        const isGraded = suite.grades(each);
        if (!isGraded && !suite.setsScene(each)) continue;
        const scene = new Scene(each, suite.providers.has(each.id));
        if (!scene.provides && !includes(each)) {
          if (isGraded) progress.done++;
          continue;
        }
        const mayOverlap =
          fixture.stateless && (phase !== "replaying" || !each.steps.some((step) => stateCheck.wants(scene, step)));
        yield {
          alone: scene.provides || each.observe !== undefined || (hasWrite(each) && !mayOverlap),
          run: isGraded ? () => play(scene) : () => play(scene).finally(() => progress.done--),
        };
      }
    }
    const handOver = (ofEachCase: Trial[][]): void => {
      const sent: Trial[] = [];
      for (const trials of ofEachCase) for (const trial of trials) if (trial.exchanges.length > 0) sent.push(trial);
      this.#onTrials(sent);
      for (const _ of ofEachCase) {
        progress.done++;
        this.#onProgress(progress);
      }
    };
    await runInOrder(jobs(), fixture.concurrency, signal, handOver, bodyBytes);
    await this.#rehearse();
  }

  get #canAskTwoLegacies(): boolean {
    const { fixture, facts } = this.#setup;
    return (
      this.#stage.hasControl && this.#stage.resettable && fixture.candidate.disposable && facts.sharedState.length === 0
    );
  }

  /** A write has one sample, which can agree by chance. Two legacies with the same history can be asked again. */
  async #rehearse(): Promise<void> {
    for (const each of this.#canAskTwoLegacies ? this.#player.doubts.writes.take() : []) {
      for (let round = 1; round <= REHEARSALS; round++) {
        this.#setup.signal.throwIfAborted();
        this.#onTrials([await this.#playContext(new Scene(each, false), `again ${this.#stage.pass}.${round}`, false)]);
      }
    }
  }

  /** An order that is fixed within a process, as by random ids, shows as noise only in further processes. */
  async resampleProcesses(): Promise<void> {
    const doubtful = new Set(this.#player.doubts.order.take().map(({ id }) => id));
    for (let round = 1; round <= FRESH_PROCESSES && doubtful.size > 0 && this.#canAskTwoLegacies; round++) {
      if (!(await this.#stateCheck.resetTargets())) return;
      await this.pass(
        "sampling",
        (each) => hasWrite(each) || doubtful.has(each.id),
        async (scene) => [await this.#playContext(scene, `afresh ${round}`, doubtful.has(scene.case.id))],
      );
    }
  }

  async #playContext(scene: Scene, purpose: string, withReads: boolean): Promise<Trial> {
    const trial = this.#player.newTrial(scene, "context", `${scene.case.id} (${purpose})`);
    for (const [index, step] of scene.case.steps.entries()) {
      if (withReads || isWrite(step.request) || step.capture)
        await this.#player.play(scene, trial, { step, index, samples: withReads });
    }
    return trial;
  }
}
