import { variablesIn } from "../fixture/cases.ts";
import { type Case, type CaseClass, hasWrite, isWrite } from "../model/case.ts";
import type { Exchange, Trial } from "../model/evidence.ts";
import { NO_ONE } from "../replay/credentials.ts";
import { Player } from "../replay/player.ts";
import { Scene } from "../replay/scene.ts";
import { runInOrder } from "../replay/schedule.ts";
import type { Setup, Stage } from "../replay/stage.ts";
import { StateCheck } from "../replay/state-check.ts";
import { Gaps } from "../replay/sweep/gaps.ts";
import { type Draft, type PlainStep, slugOf, stepsOf } from "./draft.ts";

/** A draft that was sent. */
export interface Played {
  draft: Draft;
  /** Those that were really sent. */
  steps: PlainStep[];
  trial: Trial;
  /** Of the draft's own request. Undefined if its setup failed, or if it may not be sent. */
  exchange: Exchange | undefined;
}

const REHEARSALS = 8;
const FRESH_PROCESSES = 6;

/** Sends drafts to every side, and keeps all the evidence. No write passes here unless it is allowed. */
export class Runner {
  readonly played: Played[] = [];
  /** With those that only set the scene. */
  readonly trials: Trial[] = [];
  readonly gaps: Gaps;
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #player: Player;
  readonly #stateCheck: StateCheck;
  readonly #onPlayed: () => void;
  #count = 0;
  #hasWritten = false;

  constructor(setup: Setup, stage: Stage, onPlayed: () => void) {
    this.#setup = setup;
    this.#stage = stage;
    this.#onPlayed = onPlayed;
    this.#player = new Player(setup, stage);
    this.#stateCheck = new StateCheck(setup, stage, this.#player);
    this.gaps = new Gaps(setup);
  }

  /** Why no write may be sent, if none may. */
  get writeBar(): string | undefined {
    const { fixture, facts } = this.#setup;
    if (!fixture.legacy?.disposable || !fixture.candidate.disposable) return "a target is not disposable";
    return facts.sharedState.length > 0 ? "state is shared" : undefined;
  }

  get isStateUnchecked(): boolean {
    return this.#hasWritten && !this.#stateCheck.conclusive && !this.#setup.fixture.stateless;
  }

  /** A read that the mapping turns into a write is a write. */
  writes({ request }: PlainStep): boolean {
    const method = this.#setup.translator.mapping.find(request.method, request.path)?.candidate.method ?? "*";
    return isWrite(request) || (method !== "*" && isWrite({ method }));
  }

  /** Puts every target back as it started, and says whether they now are. */
  async refresh(): Promise<boolean> {
    if (!this.#hasWritten || this.#setup.fixture.stateless) return true;
    if (this.writeBar || !this.#stage.resettable) return false;
    await this.rehearse();
    this.#hasWritten = !(await this.#stateCheck.resetTargets());
    return !this.#hasWritten;
  }

  async play(draft: Draft): Promise<Played> {
    return (await this.playAll([draft]))[0] as Played;
  }

  /** It stops early once `goesOn` says no. */
  async playAll(drafts: Iterable<Draft>, goesOn = (): boolean => true): Promise<Played[]> {
    const { fixture, signal } = this.#setup;
    const results: Played[] = [];
    function* jobs(runner: Runner) {
      for (const draft of drafts) {
        if (!goesOn()) return;
        const steps = stepsOf(draft, fixture.variables);
        const scene = runner.#scene(`${slugOf(draft.endpoint.name)}-${++runner.#count}`, draft.class, steps);
        const isWatched = scene.case.steps.some((step) => runner.#stateCheck.wants(scene, step));
        const alone = isWatched || (hasWrite(scene.case) && !fixture.stateless);
        yield { alone, run: () => runner.#send(scene, draft, steps) };
      }
    }
    await runInOrder(jobs(this), fixture.concurrency, signal, (batch) => {
      for (const played of batch) {
        results.push(played);
        if (played.trial.exchanges.length === 0) continue;
        this.trials.push(played.trial);
        if (played.trial.kind === "frozen") this.played.push(played);
        this.#onPlayed();
      }
    });
    return results;
  }

  /** Sends steps that are not graded: to bring back an earlier state, or to show noise. */
  async setScene(steps: readonly PlainStep[]): Promise<void> {
    this.#setup.signal.throwIfAborted();
    if (this.writeBar) return;
    const scene = this.#scene(`scene-${++this.#count}`, "representative", steps);
    const trial = this.#player.newTrial(scene, "context", scene.case.id);
    this.#hasWritten = true;
    for (const [index, step] of scene.case.steps.entries())
      await this.#player.play(scene, trial, { step, index, samples: true });
    this.trials.push(trial);
  }

  /** Sends one request as its caller and as no one, in a single case, so that the judge can compare the two. */
  async contrast(draft: Draft): Promise<void> {
    const steps = stepsOf({ ...draft, readBack: undefined }, this.#setup.fixture.variables);
    if (this.writeBar && steps.some((step) => this.writes(step))) return;
    const scene = this.#scene(`contrast-${++this.#count}`, "authorization", steps);
    const trial = this.#player.newTrial(scene, "context", scene.case.id);
    for (const [index, step] of scene.case.steps.entries()) {
      if (index === draft.setup.length) await this.#player.play(scene, trial, { step, index, caller: NO_ONE });
      await this.#player.play(scene, trial, { step, index });
    }
    this.trials.push(trial);
  }

  /** A write has one sample, which can agree by chance, so one that differs is repeated before it is blamed. */
  async rehearse(): Promise<void> {
    for (const { steps } of this.#stage.hasControl ? this.#player.doubts.writes.take() : [])
      for (let round = 0; round < REHEARSALS; round++) await this.setScene(steps);
  }

  /** An order that is fixed within a process, as by random ids, shows as noise only in further processes. */
  async resampleProcesses(): Promise<void> {
    const doubtful = this.#stage.hasControl && !this.writeBar ? this.#player.doubts.order.take() : [];
    for (let round = 0; round < FRESH_PROCESSES && doubtful.length > 0 && this.#stage.resettable; round++) {
      if (!(await this.#stateCheck.resetTargets())) return;
      for (const { steps } of doubtful) await this.setScene(steps);
    }
  }

  #scene(id: string, kind: CaseClass, plain: readonly PlainStep[]): Scene {
    const steps = plain.map((step) => ({ ...step, uses: step.request.literal ? [] : variablesIn(step.request) }));
    return new Scene({ id, class: kind, steps, file: "" } satisfies Case, false);
  }

  async #send(scene: Scene, draft: Draft, planned: PlainStep[]): Promise<Played> {
    const trial = this.#player.newTrial(scene, "frozen", scene.case.id);
    const steps: PlainStep[] = [];
    for (const [index, step] of scene.case.steps.entries()) {
      const bar = this.writes(step) && this.writeBar;
      if (bar) {
        this.gaps.note(`These were not explored where they need a write, because ${bar}`, draft.endpoint.name);
        break;
      }
      this.#hasWritten ||= this.writes(step);
      const afterLegacy = this.#stateCheck.wants(scene, step) ? await this.#stateCheck.watch(scene, step) : undefined;
      const exchange = await this.#player.play(scene, trial, { step, index, afterLegacy });
      const { legacy, candidate, missed, operation } = exchange;
      // Nobody promised that a generated request yields what the next step needs.
      const isDeadEnd = Boolean(missed?.legacy.length);
      if (isDeadEnd) exchange.missed = undefined;
      steps.push({ ...(planned[index] as PlainStep), ...(isDeadEnd && { capture: undefined }) });
      if (legacy?.failure && legacy.failure === candidate.failure) {
        trial.class = "timeout";
        this.gaps.note("Neither side answered some generated requests to these", operation);
      } else if (legacy?.status === 429 && candidate.status === 429)
        this.gaps.note("Some generated requests met a rate limit on both sides", operation);
      const isRefused = index === draft.setup.length && Math.min(legacy?.status ?? 0, candidate.status) >= 400;
      if (isDeadEnd || isRefused || legacy?.failure) break;
    }
    return { draft, steps, trial, exchange: trial.exchanges[draft.setup.length] };
  }
}
