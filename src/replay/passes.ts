import { type Case, hasWrite, isWrite, type Step } from "../model/case.ts";
import type { Trial } from "../model/evidence.ts";
import { Observer } from "./observer.ts";
import { PassRunner, type Progress } from "./pass-runner.ts";
import { Player } from "./player.ts";
import type { Scene } from "./scene.ts";
import type { Setup, Stage } from "./stage.ts";
import { StateCheck } from "./state-check.ts";
import { Gaps } from "./sweep/gaps.ts";
import { ReadSweep } from "./sweep/reads.ts";
import { Variants } from "./sweep/variants.ts";
import { type Family, WriteSweep } from "./sweep/writes.ts";

export type { Progress };

/** Everything that a run sends, in order: the frozen cases, then the sweep's reads, then its writes. */
export class Passes {
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #runner: PassRunner;
  readonly #player: Player;
  readonly #observer: Observer;
  readonly #stateCheck: StateCheck;
  readonly #gaps: Gaps;
  readonly #reads: ReadSweep;
  readonly #writes: WriteSweep;
  /** With identities every read is swept; without, only these cases have anything to derive. */
  readonly #casesToSweep = new Set<string>();

  #hasReadsToSweep = false;

  constructor(
    setup: Setup,
    stage: Stage,
    onTrials: (trials: Trial[]) => void,
    onProgress: (progress: Progress) => void,
  ) {
    this.#setup = setup;
    this.#stage = stage;

    this.#player = new Player(setup, stage);
    this.#observer = new Observer(setup, stage, this.#player);
    this.#stateCheck = new StateCheck(setup, stage, this.#player);
    this.#runner = new PassRunner(setup, stage, this.#player, this.#stateCheck, onTrials, onProgress);
    this.#gaps = new Gaps(setup);
    const variants = new Variants(setup, stage);
    this.#reads = new ReadSweep(setup, stage, this.#player, variants, this.#gaps);
    this.#writes = new WriteSweep(stage, this.#player, this.#observer, variants, this.#gaps, setup.fixture.stateless);
  }

  async run(): Promise<void> {
    const { fixture, suite, facts } = this.#setup;
    // Where the state cannot be put back, a read is swept at once, before a later write changes what it reads.
    const sweepsAtOnce = suite.firstWrite !== undefined && (!this.#stage.resettable || fixture.stateless);
    await this.#runner.pass(
      "replaying",
      () => true,
      (scene) => (suite.grades(scene.case) ? this.#playFrozen(scene, sweepsAtOnce) : this.#playForShard(scene)),
    );
    if (this.#hasReadsToSweep && !sweepsAtOnce) {
      const replaysWrites =
        suite.firstWrite !== undefined && facts.sharedState.length === 0 && (await this.#stateCheck.resetTargets());
      const isSwept = ({ id }: Case): boolean => fixture.identities.size > 0 || this.#casesToSweep.has(id);
      await this.#runner.pass(
        "sweeping reads",
        (each) => isSwept(each) || (replaysWrites && hasWrite(each)),
        (scene) => this.#sweepReads(scene, replaysWrites),
      );
    }
    await this.#sweepWrites();
    await this.#runner.resampleProcesses();
    if (suite.size > 0 && suite.firstWrite && !this.#stateCheck.conclusive && !fixture.stateless) {
      facts.untried.push("No read showed a write, so it is not known whether the instances share their state.");
    }
    if (!this.#stage.legacy) facts.untried.push("There is no legacy, so nothing was swept.");
    else if (Object.values(fixture.sweep).includes(false)) {
      const off = Object.entries(fixture.sweep)
        .filter(([, on]) => !on)
        .map(([part]) => part);
      facts.untried.push(`The fixture turns off these parts of the sweep: ${off.join(", ")}.`);
    }
    facts.untried.push(...this.#gaps.sentences(), ...this.#stage.waits);
  }

  async #playFrozen(scene: Scene, sweepsAtOnce: boolean): Promise<Trial[]> {
    const { id, steps, observe } = scene.case;
    const trial = this.#player.newTrial(scene, "frozen", id);
    const trials = [trial];
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index] as Step;
      const afterLegacy = this.#stateCheck.wants(scene, step) ? await this.#stateCheck.watch(scene, step) : undefined;
      if (observe && index === 0) await this.#observer.before(scene, trial, index);
      const found = step.capture ? scene.fork() : scene;
      const move = { step, index, afterLegacy };
      const exchange = await (sweepsAtOnce && this.#setup.fixture.identities.size > 0
        ? this.#reads.limit(() => this.#player.play(scene, trial, move))
        : this.#player.play(scene, trial, move));
      if (observe) await this.#observer.after(scene, trial, exchange);
      this.#writes.noteFrozen(scene, step, exchange);
      if (!this.#reads.applies(step, exchange)) continue;
      this.#hasReadsToSweep = true;
      if (sweepsAtOnce) trials.push(...(await this.#reads.sweep(found, step, exchange)));
      else if (this.#setup.fixture.identities.size === 0) this.#casesToSweep.add(id);
    }
    return trials;
  }

  /** A case of another shard. It bears its own id while it is played, since a recording knows it by that. */
  async #playForShard(scene: Scene): Promise<Trial[]> {
    const trial = this.#player.newTrial(scene, "context", scene.case.id);
    // A recording finds an exchange by its position, in which the observing reads count.
    const observes = scene.case.observe && this.#setup.recording;
    for (const [index, step] of scene.case.steps.entries()) {
      const afterLegacy = this.#stateCheck.wants(scene, step) ? await this.#stateCheck.watch(scene, step) : undefined;
      if (observes && index === 0) await this.#observer.before(scene, trial, index);
      const exchange = await this.#player.play(scene, trial, { step, index, afterLegacy });
      if (observes) await this.#observer.after(scene, trial, exchange);
    }
    return [{ ...trial, id: `${trial.id} (for shard ${trial.shard})` }];
  }

  async #sweepReads(scene: Scene, replaysWrites: boolean): Promise<Trial[]> {
    const context = this.#player.newTrial(scene, "context", `${scene.case.id} (for the reads)`);
    const trials = [context];
    for (const [index, step] of scene.case.steps.entries()) {
      if (isWrite(step.request) && !replaysWrites) continue;
      const found = scene.fork();
      const exchange = await this.#reads.limit(() => this.#player.play(scene, context, { step, index }));
      if (this.#setup.suite.grades(scene.case) && this.#reads.applies(step, exchange))
        trials.push(...(await this.#reads.sweep(found, step, exchange)));
    }
    return trials;
  }

  async #sweepWrites(): Promise<void> {
    const { fixture, facts } = this.#setup;
    if (!fixture.sweep.writes) return;
    if (!fixture.legacy?.disposable || !fixture.candidate.disposable)
      this.#writes.giveUp("Writes were not swept, because a target is not disposable");
    for (const family of ["changes", "creates"] satisfies Family[]) {
      for (let round = 1; this.#writes.waiting(family); round++) {
        // Writes that do not affect one another leave room for more of the same.
        const resets = this.#stage.resettable && !(fixture.stateless && family === "creates" && round === 1);
        if (facts.sharedState.length > 0 || (resets && !(await this.#stateCheck.resetTargets()))) {
          return this.#writes.giveUp("Writes were not swept, because state is shared");
        }
        const name = round === 1 ? "" : ` (round ${round})`;
        // Each round settles at least one caller of a step; the bound guards against a service that defies that.
        const canPostpone =
          this.#stage.resettable &&
          round <= 2 * (fixture.identities.size + 3) &&
          !(fixture.stateless && family === "creates");
        this.#writes.beginRound(name, family, canPostpone, resets);
        await this.#runner.pass("sweeping writes", hasWrite, async (scene) => {
          const context = this.#player.newTrial(
            scene,
            "context",
            `${scene.case.id} (for the writes that ${family.slice(0, -1)})${name}`,
          );
          const trials = [context];
          for (const [index, step] of scene.case.steps.entries())
            trials.push(...(await this.#writes.play(scene, context, step, index)));
          return trials;
        });
      }
    }
  }
}
