import { setTimeout as sleep } from "node:timers/promises";
import { entriesGained } from "../compare/changes.ts";
import { Comparison } from "../compare/comparison.ts";
import { isDurationName } from "../compare/noise/ids.ts";
import { leaves } from "../compare/tree.ts";
import type { View } from "../compare/view.ts";
import { isWrite, type Step } from "../model/case.ts";
import type { Exchange, Trial } from "../model/evidence.ts";
import { fieldName } from "../model/place.ts";
import type { Player } from "./player.ts";
import type { Scene } from "./scene.ts";
import type { Setup, Stage } from "./stage.ts";

const POLL_MS = 20;

/** Sends a case's `observe` reads, and gives audit entries time to show. */
export class Observer {
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #player: Player;
  /** Operations whose entry did not come even after the whole wait. They are not waited for in full again. */
  readonly #hopeless = new Set<string>();

  constructor(setup: Setup, stage: Stage, player: Player) {
    this.#setup = setup;
    this.#stage = stage;
    this.#player = player;
  }

  async before(scene: Scene, trial: Trial, index: number): Promise<void> {
    for (const [step, observes] of this.#reads(scene))
      await this.#player.play(scene, trial, { step, index, observes: { ...observes, baseline: true } });
  }

  async after(scene: Scene, trial: Trial, stepExchange: Exchange): Promise<void> {
    const { step: index, operation, legacy, candidate } = stepExchange;
    const { steps } = scene.case;
    const succeeded = legacy !== undefined && legacy.status < 400 && legacy.status === candidate.status;
    const lastWrite = steps.findLastIndex(({ request }) => isWrite(request));
    // A case that observes an audit log expects an entry by the time of its last write.
    const owesEntry = trial.kind === "frozen" && succeeded && index === (lastWrite < 0 ? steps.length - 1 : lastWrite);
    const isLast = index === steps.length - 1 && trial.kind === "frozen";
    for (const [step, observes] of this.#reads(scene, isLast)) {
      const earlier = trial.exchanges.filter(
        (each) => each.observes?.what === "audit" && each.observes.index === observes.index,
      );
      const deadline = Date.now() + this.#setup.fixture.settleMs / (this.#hopeless.has(operation) ? 10 : 1);
      for (let wait = POLL_MS; ; wait *= 1.5) {
        const now = await this.#player.play(scene, trial, { step, index, observes });
        if (observes.what === "state" || this.#settled(earlier, now, owesEntry)) break;
        if (Date.now() >= deadline) {
          this.#hopeless.add(operation);
          break;
        }
        trial.exchanges.pop();
        await sleep(Math.min(wait, deadline - Date.now()), undefined, { signal: this.#setup.signal });
      }
    }
  }

  /** Before the last step, a read is left out while it lacks a capture that a later step will make. */
  #reads(scene: Scene, evenIfLacking = false): [Step, NonNullable<Exchange["observes"]>][] {
    const variables = (this.#stage.legacy ?? this.#stage.candidate).variables(scene);
    return (["audit", "state"] as const)
      .flatMap((what) =>
        (scene.case.observe?.[what] ?? []).map((step, index): [Step, NonNullable<Exchange["observes"]>] => [
          step,
          { what, index },
        ]),
      )
      .filter(([{ uses }]) => evenIfLacking || uses.every((name) => variables(name) !== undefined));
  }

  #settled(earlier: Exchange[], exchange: Exchange, owesEntry: boolean): boolean {
    const [first, previous, now] = [earlier[0], earlier.at(-1), exchange].map(
      (each) => each && new Comparison(each, this.#setup.translator.mapping),
    );
    if (!first?.legacy || !previous?.legacy || !now?.legacy) return true;
    const grew = (before: View, after: View): boolean =>
      entriesGained(before, after, ({ path }) => isDurationName(fieldName(path))).changed;
    const size = (view: View): number => leaves(view.body, []).length;
    if (owesEntry && !grew(first.legacy, now.legacy)) return false;
    const wasBehind = size(previous.legacy) !== size(previous.candidate);
    return (
      (wasBehind && size(now.legacy) === size(now.candidate)) ||
      grew(previous.legacy, now.legacy) === grew(previous.candidate, now.candidate)
    );
  }
}
