import { sameAnswer } from "../compare/comparison.ts";
import { isWrite, type Step, standsAlone } from "../model/case.ts";
import type { Answer, Exchange, SentRequest, Trial } from "../model/evidence.ts";
import { type Caller, callerOf } from "./credentials.ts";
import { Doubts } from "./doubts.ts";
import type { Ask, Lane, Reply } from "./lane.ts";
import { operationName } from "./operation-name.ts";
import { Recorder } from "./recorder.ts";
import { Sampler, SHORT_SHUFFLE } from "./sampler.ts";
import type { Scene } from "./scene.ts";
import { fillRequest } from "./serialize.ts";
import type { Setup, Stage } from "./stage.ts";

export interface Move {
  step: Step;
  /** Of the case's step that this is, or observes. */
  index: number;
  /** By default the step's own. */
  caller?: Caller;
  observes?: Exchange["observes"];
  respell?: (request: SentRequest) => SentRequest;
  /** The second legacy is asked even if the sides agree. */
  samples?: boolean;
  /** Runs once the legacy has answered, before any other target gets the request. */
  afterLegacy?: (reply: Reply) => Promise<void>;
}

/** Sends one request to every side and adds the exchange to a trial. */
export class Player {
  readonly doubts = { writes: new Doubts(), order: new Doubts() };
  readonly recorder: Recorder;
  readonly #setup: Setup;
  readonly #stage: Stage;
  readonly #sampler: Sampler;

  constructor(setup: Setup, stage: Stage) {
    this.#setup = setup;
    this.#stage = stage;
    this.recorder = new Recorder(setup);
    this.#sampler = new Sampler(setup.fixture.rules, Date.parse(setup.facts.startedAt));
  }

  newTrial(scene: Scene, kind: Trial["kind"], id: string): Trial {
    const { id: caseId, class: caseClass, tags, owner } = scene.case;
    return {
      id,
      kind,
      case: caseId,
      class: caseClass,
      tags,
      owner,
      pass: this.#stage.pass,
      shard: this.#setup.facts.selection?.shard?.index,
      exchanges: [],
    };
  }

  ask(scene: Scene, step: Step, caller = callerOf(step, this.#setup.redactor)): Ask {
    return {
      step,
      caller,
      operation: this.#setup.translator.mapping.find(step.request.method, this.#legacyPath(scene, step)),
    };
  }

  operationOf(scene: Scene, { step, operation }: Ask): string {
    const { legacy, candidate } = this.#setup.contracts;
    const contract = legacy ?? (operation ? undefined : candidate);
    const isLink = step.request.path.startsWith("{{");
    return operationName(
      step.request.method,
      isLink ? this.#legacyPath(scene, step) : step.request.path,
      contract,
      operation,
    );
  }

  #legacyPath(scene: Scene, { request, uses }: Step): string {
    const lane = this.#stage.legacy ?? this.#stage.candidate;
    return uses.length === 0
      ? request.path
      : fillRequest({ method: request.method, path: request.path }, lane.variables(scene)).path;
  }

  async play(scene: Scene, trial: Trial, move: Move): Promise<Exchange> {
    const { step, index, observes, respell } = move;
    const { legacy, candidate } = this.#stage;
    const { stateless } = this.#setup.fixture;
    const ask = this.ask(scene, step, move.caller);
    ask.respell = respell;
    ask.slot = {
      trial: trial.id,
      exchange: trial.exchanges.length,
      caller: ask.caller.label,
      expectsLimit: step.expect !== undefined && String(step.expect.status) === "429",
    };
    const heading = { step: index, observes, caller: ask.caller.label, operation: this.operationOf(scene, ask) };
    const write = isWrite(step.request);
    const repeatable = !write || (stateless && standsAlone(scene.case));

    const fromLegacy = legacy?.send(scene, ask);
    if (fromLegacy && move.afterLegacy) await move.afterLegacy(await fromLegacy);
    // The second legacy has to follow every change of state, and to keep captures of its own.
    const control =
      (!repeatable || step.capture || move.samples) && this.#stage.hasControl ? await this.#stage.control() : undefined;
    const replies = await Promise.all([fromLegacy, candidate.send(scene, ask), control?.send(scene, ask)]);
    const exchange = this.recorder.exchange(heading, ...replies);
    trial.exchanges.push(exchange);
    if (step.capture && trial.kind !== "derived")
      this.#capture(scene, ask, exchange, [legacy, candidate, control], replies);
    if (step.expect && trial.kind === "frozen") this.#expect(scene, step, exchange);

    const agree = (other: Answer): boolean => exchange.legacy !== undefined && sameAnswer(exchange.legacy, other);
    if (exchange.samples?.every(agree) && agree(exchange.candidate)) exchange.samples = undefined;
    const differs = exchange.legacy && (!agree(exchange.candidate) || observes);
    if (!legacy || !differs || respell || exchange.legacy?.failure === "unsent") return exchange;
    const doubts = await this.#sampler.sample(exchange, trial, (count) =>
      this.#askAgain(scene, trial, ask, legacy, repeatable, count),
    );
    for (const doubt of trial.kind === "context" ? [] : doubts) {
      if (doubt.startsWith(SHORT_SHUFFLE)) this.doubts.order.add(scene.case.id, scene.case);
      if (!repeatable) this.doubts.writes.add(doubt, scene.case);
    }
    return exchange;
  }

  async #askAgain(
    scene: Scene,
    trial: Trial,
    ask: Ask,
    legacy: Lane,
    repeatable: boolean,
    count: number,
  ): Promise<Answer | undefined> {
    const { fixture, recording, facts } = this.#setup;
    const write = isWrite(ask.step.request);
    if (recording && ask.slot) return (await legacy.send(scene, { ...ask, slot: { ...ask.slot, part: count } })).answer;
    if (!repeatable || (write && facts.sharedState.length > 0)) return undefined;
    const lane = (await this.#stage.control()) ?? (!write || fixture.legacy?.disposable ? legacy : undefined);
    const reply = await lane?.send(scene, ask);
    // A read that hands out a token may have ended the one before.
    if (reply && ask.step.capture && trial.kind !== "derived" && !reply.answer.failure)
      lane?.capture(scene, ask, reply);
    return reply && this.recorder.answer(reply.answer);
  }

  #capture(
    scene: Scene,
    ask: Ask,
    exchange: Exchange,
    lanes: (Lane | undefined)[],
    replies: (Reply | undefined)[],
  ): void {
    const [legacy = [], candidate = []] = lanes.map(
      (lane, index) => replies[index] && lane?.capture(scene, ask, replies[index]),
    );
    if (legacy.length + candidate.length > 0) exchange.missed = { legacy, candidate };
  }

  #expect(scene: Scene, { expect = {}, request }: Step, exchange: Exchange): void {
    const { legacy, candidate } = this.#stage;
    const [forLegacy, forCandidate] = [legacy ?? candidate, candidate].map((lane) =>
      this.recorder.expected(expect, request.literal ? () => undefined : lane.variables(scene)),
    );
    exchange.expect = forLegacy;
    if (JSON.stringify(forLegacy) !== JSON.stringify(forCandidate)) exchange.candidateExpect = forCandidate;
  }
}
