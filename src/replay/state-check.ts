import { changesBetween } from "../compare/changes.ts";
import { pathKey } from "../compare/comparison.ts";
import type { Difference } from "../compare/diff.ts";
import { isDurationName, looksRandom } from "../compare/noise/ids.ts";
import type { View } from "../compare/view.ts";
import { isWrite, type Step } from "../model/case.ts";
import { succeeded } from "../model/evidence.ts";
import { increment } from "../model/maps.ts";
import { fieldName } from "../model/place.ts";
import type { Lane, Reply } from "./lane.ts";
import type { Player } from "./player.ts";
import type { Scene } from "./scene.ts";
import type { Setup, Stage } from "./stage.ts";
import { readsThatMayShow } from "./witness-reads.ts";

const MOST_WRITES_TRIED = 20;
const MOST_TRIES_OF_AN_OPERATION = 3;
/** A value has to hold still this often, before and after, so that noise is not taken for the write. */
const READINGS = 4;
const MEND = 'add a "reset" hook, or say "disposable: false"';

interface Witness {
  scene: Scene;
  read: Step;
  places: Set<string>;
  before: Map<Lane, View>;
}

const placesOf = (changes: Difference[]): Set<string> => new Set(changes.map(({ path }) => pathKey(path)));

/** The changes between two series of readings that neither series shows within itself. */
function steadyChanges(before: View[], after: View[]): Difference[] {
  const noisy = placesOf(
    [before, after].flatMap((series) => series.slice(1).flatMap((view) => changesBetween(series[0] as View, view))),
  );
  return changesBetween(before[0] as View, after[0] as View).filter(
    ({ path }) => !noisy.has(pathKey(path)) && !isDurationName(fieldName(path)),
  );
}

/**
 * Two processes may still share one database. The first write that a read can show goes to the legacy alone, and is
 * then looked for on the other instances, and later on the restarted ones.
 */
export class StateCheck {
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #player: Player;
  readonly #tries = new Map<string, number>();
  #triesLeft = MOST_WRITES_TRIED;
  #witness: Witness | undefined;
  conclusive = false;

  constructor(setup: Setup, stage: Stage, player: Player) {
    this.#setup = setup;
    this.#stage = stage;
    this.#player = player;
    if (!stage.legacy || setup.recording) this.conclusive = true;
  }

  wants(scene: Scene, step: Step): boolean {
    if (this.conclusive || this.#triesLeft === 0 || !isWrite(step.request)) return false;
    return (
      (this.#tries.get(this.#player.operationOf(scene, this.#player.ask(scene, step))) ?? 0) <
      MOST_TRIES_OF_AN_OPERATION
    );
  }

  /** Reads before a write, and returns what to do once the legacy alone has it. */
  async watch(scene: Scene, write: Step): Promise<(reply: Reply) => Promise<void>> {
    const operation = this.#player.operationOf(scene, this.#player.ask(scene, write));
    this.#triesLeft--;
    increment(this.#tries, operation);
    const { legacy, candidate } = this.#stage;
    // In a stateless run the second legacy gets no frozen write of its own.
    const control = this.#setup.fixture.stateless ? undefined : await this.#stage.control();
    const lanes = [legacy, candidate, control].filter((lane) => lane !== undefined);
    const reads = readsThatMayShow(write, scene, (legacy as Lane).variables(scene), this.#setup);
    const before = await Promise.all(reads.map((read) => this.#readings(scene, read, lanes)));
    return async (reply) => {
      if (reply.answer.failure || reply.answer.status >= 400) return;
      this.#tries.set(operation, Infinity);
      for (const [index, read] of reads.entries()) {
        const [earlier, later] = [before[index], before[index] && (await this.#readings(scene, read, lanes))];
        const [shown = [], ...elsewhere] =
          earlier && later ? lanes.map((_, lane) => steadyChanges(earlier[lane] as View[], later[lane] as View[])) : [];
        if (shown.length === 0 || !earlier) continue;
        const places = placesOf(shown);
        this.#witness = {
          scene: scene.fork(),
          read,
          places,
          before: new Map(lanes.map((lane, at) => [lane, earlier[at]?.[0] as View])),
        };
        return this.#conclude(
          operation,
          elsewhere.map((changes) => changes.some(({ path }) => places.has(pathKey(path)))),
        );
      }
      const found = await this.#findCreated(scene, write, reply, lanes);
      if (found) this.#conclude(operation, found);
    };
  }

  /** Resets the targets, and says whether that really cleared what the first write left. */
  async resetTargets(): Promise<boolean> {
    const { scene, read, places, before } = this.#witness ?? {};
    const look = (): Promise<(View | undefined)[]> =>
      Promise.all(
        [this.#stage.legacy, this.#stage.candidate].map(
          (lane) => scene && read && lane && this.#read(scene, read, lane),
        ),
      );
    const last = await look();
    await this.#stage.reset();
    const now = await look();
    const differ = (left?: View, right?: View): boolean =>
      Boolean(left && right && changesBetween(left, right).some(({ path }) => places?.has(pathKey(path))));
    const sides = (["legacy", "candidate"] as const).filter((side, index) => {
      const initial = before?.get(this.#stage[side] as Lane);
      return (
        differ(initial, last[index]) &&
        differ(initial, now[index]) &&
        !differ(last[index], now[index]) &&
        succeeded(now[index] as View)
      );
    });
    for (const side of sides) {
      const cause = this.#setup.fixture[side]?.reset
        ? "its reset hook did not clear it"
        : `its state outlives its process; ${MEND}`;
      this.#setup.facts.sharedState.push(
        `the ${side} still shows an earlier write after a reset, so no derived writes were sent: ${cause}`,
      );
    }
    return sides.length === 0;
  }

  #conclude(operation: string, [withCandidate, withControl]: boolean[]): void {
    this.conclusive = true;
    if (!withCandidate && !withControl) return;
    const other = withCandidate ? "the candidate" : "a second instance of it";
    const mend = withCandidate ? "give each its own database" : MEND;
    this.#setup.facts.sharedState.push(
      `the legacy and ${other} share their state: ${operation}, sent to one, showed through the other, so no derived writes were sent; ${mend}`,
    );
    this.#stage.dismissControl();
  }

  /** Each lane's readings; undefined if the read is of no use. Every lane gets the same requests. */
  async #readings(scene: Scene, read: Step, lanes: Lane[]): Promise<View[][] | undefined> {
    const series = lanes.map((): View[] => []);
    for (let round = 0; round < READINGS; round++) {
      const views = await Promise.all(lanes.map((lane) => this.#read(scene, read, lane)));
      const { status } = views[0] as View;
      if (views.some(({ failure }) => failure) || (status >= 300 && status !== 404)) return undefined;
      for (const [index, view] of views.entries()) series[index]?.push(view);
      if (status === 404) break;
    }
    return series;
  }

  async #read(scene: Scene, read: Step, lane: Lane): Promise<View> {
    const ask = this.#player.ask(scene, read);
    return lane.view(await lane.send(scene, ask), ask.operation);
  }

  /** A random id that the legacy has just made up can be known elsewhere only through a shared store. */
  async #findCreated(scene: Scene, write: Step, reply: Reply, lanes: Lane[]): Promise<boolean[] | undefined> {
    const read = scene.case.steps.find(
      ({ request, uses }) => request.method === "GET" && uses.length === 1 && write.capture?.[uses[0] as string],
    );
    if (!read || reply.answer.status !== 201) return undefined;
    const [probe, name] = [scene.fork(), read.uses[0] as string];
    lanes[0]?.capture(probe, this.#player.ask(scene, write), reply);
    const id = probe.captured(lanes[0] as Lane).get(name);
    if (typeof id !== "string" || !looksRandom(id)) return undefined;
    const knows = async (value: string): Promise<boolean[]> => {
      for (const lane of lanes) probe.captured(lane).set(name, value);
      return (await Promise.all(lanes.map((lane) => this.#read(probe, read, lane)))).map(succeeded);
    };
    const [[created, ...elsewhere], madeUp] = [
      await knows(id),
      await knows(id.slice(0, -4) + (id.endsWith("0000") ? "1111" : "0000")),
    ];
    return created && !madeUp.includes(true) ? elsewhere : undefined;
  }
}
