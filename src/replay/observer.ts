import { setTimeout as sleep } from "node:timers/promises";
import { entriesGained, logLength } from "../compare/changes.ts";
import { Comparison } from "../compare/comparison.ts";
import { isDurationName } from "../compare/noise/ids.ts";
import type { View } from "../compare/view.ts";
import { isWrite, type Step } from "../model/case.ts";
import type { Exchange, Trial } from "../model/evidence.ts";
import { fieldName } from "../model/place.ts";
import type { Move, Player } from "./player.ts";
import type { Scene } from "./scene.ts";
import type { Setup, Stage } from "./stage.ts";

const FIRST_PAUSE_MS = 20;
/** The share of the settling time that is given to what is unlikely to come. */
const BRIEF = 0.1;

type Read = { step: Step; observes: NonNullable<Exchange["observes"]> };

const grew = (before: View, after: View): boolean =>
  entriesGained(before, after, ({ path }) => isDurationName(fieldName(path))).changed;

/** Sends a case's `observe` reads, and gives audit entries time to show. */
export class Observer {
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #player: Player;
  /** Operations whose entry did not come even after the whole wait. They are not waited for in full again. */
  readonly #hopeless = new Set<string>();
  /** By how many entries the legacy's log is longer when both are at rest. */
  readonly #lead = new Map<string, number>();

  constructor(setup: Setup, stage: Stage, player: Player) {
    this.#setup = setup;
    this.#stage = stage;
    this.#player = player;
  }

  async before(scene: Scene, trial: Trial, index: number): Promise<void> {
    for (const { step, observes } of this.#reads(scene)) {
      await this.#read(scene, trial, { step, index, observes: { ...observes, baseline: true } }, () => 0);
    }
  }

  async after(scene: Scene, trial: Trial, { step: index, operation, legacy, candidate }: Exchange): Promise<void> {
    const { steps } = scene.case;
    const isFrozen = trial.kind === "frozen";
    // A case that observes an audit log expects an entry by the time of its last write.
    const lastWrite = steps.findLastIndex(({ request }) => isWrite(request));
    const isDue = isFrozen && index === (lastWrite < 0 ? steps.length - 1 : lastWrite);
    const owesEntry = isDue && legacy !== undefined && legacy.status < 400 && legacy.status === candidate.status;
    for (const { step, observes } of this.#reads(scene, isFrozen && index === steps.length - 1)) {
      const earlier = trial.exchanges.filter(
        (each) => each.observes?.what === "audit" && each.observes.index === observes.index,
      );
      const [first, previous] = [earlier[0], earlier.at(-1)].map((exchange) => exchange && this.#open(exchange));
      const patience = (now: Comparison): number => {
        if (!first?.legacy || !previous?.legacy || !now.legacy) return 0;
        const isOwed = owesEntry && !grew(first.legacy, now.legacy);
        const isOneSided = grew(previous.legacy, now.legacy) !== grew(previous.candidate, now.candidate);
        return isOwed || isOneSided ? (this.#hopeless.has(operation) ? BRIEF : 1) : 0;
      };
      if (!(await this.#read(scene, trial, { step, index, observes }, patience))) this.#hopeless.add(operation);
    }
  }

  /** Reads a log again for as long as `patience`, a share of the settling time, allows. False if it ran out. */
  async #read(scene: Scene, trial: Trial, move: Move, patience: (now: Comparison) => number): Promise<boolean> {
    const { fixture, signal } = this.#setup;
    const started = Date.now();
    for (let pause = FIRST_PAUSE_MS; ; pause *= 1.3) {
      const now = this.#open(await this.#player.play(scene, trial, move));
      if (move.observes?.what !== "audit" || !now.legacy) return true;
      const log = `${trial.pass} ${now.exchange.request.path}`;
      const lead = logLength(now.legacy) - logLength(now.candidate);
      const wanted = patience(now);
      // Logs that are out of step may still be catching up with an earlier request.
      const left =
        started + fixture.settleMs * Math.max(wanted, lead === (this.#lead.get(log) ?? 0) ? 0 : BRIEF) - Date.now();
      if (left <= 0) {
        this.#lead.set(log, lead);
        return wanted === 0;
      }
      trial.exchanges.pop();
      await sleep(Math.min(pause, left), undefined, { signal });
    }
  }

  #open(exchange: Exchange): Comparison {
    return new Comparison(exchange, this.#setup.translator.mapping);
  }

  /** Before the last step, a read is left out while it lacks a capture that a later step will make. */
  #reads(scene: Scene, evenIfLacking = false): Read[] {
    const variables = (this.#stage.legacy ?? this.#stage.candidate).variables(scene);
    return (["audit", "state"] as const)
      .flatMap((what) =>
        (scene.case.observe?.[what] ?? []).map((step, index): Read => ({ step, observes: { what, index } })),
      )
      .filter(({ step }) => evenIfLacking || step.uses.every((name) => variables(name) !== undefined));
  }
}
