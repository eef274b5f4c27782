import type { Suite } from "../fixture/suite.ts";
import type { Contract } from "../model/contract.ts";
import { CutoverError, messageOf } from "../model/errors.ts";
import type { RunFacts } from "../model/evidence.ts";
import type { Fixture, Side, TargetSpec } from "../model/fixture.ts";
import { ensure } from "../model/maps.ts";
import type { Redactor } from "../redact/redactor.ts";
import { CommandTarget } from "../targets/command.ts";
import { launchHost } from "../targets/host-launch.ts";
import { HostedTarget } from "../targets/hosted.ts";
import { type Launch, launch } from "../targets/launch.ts";
import { Pace, paced } from "../targets/paced.ts";
import { RecordedTarget } from "../targets/recorded.ts";
import type { Target, TargetContext } from "../targets/target.ts";
import { UrlTarget } from "../targets/url.ts";
import { Lane } from "./lane.ts";
import { controlOf, type Standby } from "./standby.ts";
import type { Translator } from "./translator.ts";

/** All that sending needs. */
export interface Setup {
  fixture: Fixture;
  suite: Suite;
  contracts: { legacy?: Contract; candidate?: Contract };
  translator: Translator;
  redactor: Redactor;
  facts: RunFacts;
  /** The `exchanges.jsonl` of a recorded legacy. */
  recording: string | undefined;
  environment: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** Waits for all, so that nothing is still starting when a failure is handled. */
async function all(tasks: (Promise<unknown> | undefined)[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) if (outcome.status === "rejected") throw outcome.reason;
}

const originOf = (spec: TargetSpec | undefined): string | undefined =>
  spec?.source.kind === "url" ? new URL(spec.source.url).origin : undefined;

/** The targets of a run: the legacy, the candidate and, where there can be one, a second legacy. */
export class Stage {
  readonly legacy: Lane | undefined;
  readonly candidate: Lane;
  /** Counts the resets. */
  pass = 0;
  readonly #setup: Setup;
  readonly #standby: Standby | undefined;
  readonly #failed = new AbortController();
  readonly #targets: Target[] = [];
  readonly #paces = new Map<string, Pace>();
  readonly #paceOf = new Map<string, Pace>();
  #control: Lane | undefined;
  #controlStarted: Promise<void> | undefined;

  constructor(setup: Setup, standby?: Standby) {
    const { fixture, suite } = setup;
    this.#setup = setup;
    this.#standby = standby;
    this.legacy = fixture.legacy && this.#lane(fixture.legacy, "legacy", "legacy");
    this.candidate = this.#lane(fixture.candidate, "candidate", "candidate");
    const control = controlOf(fixture);
    if (control && !control.disposable && suite.firstWrite) {
      setup.facts.untried.push("The control is not disposable, so it could not follow the writes and was not used.");
    } else if (control) this.#control = this.#lane(control, "legacy", "control");
  }

  #target(spec: TargetSpec, context: TargetContext): Target {
    const { source } = spec;
    const { redactor, recording } = this.#setup;
    if (source.kind === "url") return new UrlTarget(source.url, source.tls, spec, context);
    if (source.kind === "command") return new CommandTarget(() => launch(source.command, spec, context), spec, context);
    if (source.kind === "recorded") return new RecordedTarget(recording as string, (sent) => redactor.request(sent));
    const host = async (): Promise<Launch> => this.#standby?.take(context.role) ?? launchHost(source, spec, context);
    return new HostedTarget(host, spec, context);
  }

  #lane(spec: TargetSpec, side: Side, role: string): Lane {
    const { fixture, redactor, translator, environment, suite, facts } = this.#setup;
    const signal = AbortSignal.any([this.#setup.signal, this.#failed.signal]);
    const target = this.#target(spec, {
      role,
      folder: fixture.folder,
      environment,
      timeoutMs: fixture.timeoutMs,
      signal,
    });
    this.#targets.push(target);
    if (spec.source.kind === "recorded") return new Lane(target, side, fixture, redactor, translator);
    // Sides that live on one server share its limit, and so do the shards of a run.
    const origin = originOf(spec);
    const onServer = [fixture.legacy, fixture.candidate, fixture.control].filter(
      (each) => each === spec || (origin && originOf(each) === origin),
    );
    const rates = onServer.flatMap((each) => each?.rate ?? fixture.rate ?? []);
    const rate = rates.length > 0 ? Math.min(...rates) : undefined;
    const sharers = (spec.remote && !suite.isIndivisible && facts.selection?.shard?.count) || 1;
    const pace = ensure(this.#paces, origin ?? role, () => new Pace(rate && rate / sharers, signal));
    this.#paceOf.set(role, pace);
    return new Lane(paced(target, pace), side, fixture, redactor, translator);
  }

  /** What waiting out a 429 left uncompared. */
  get waits(): string[] {
    const limited = [...this.#paceOf].filter(([, { repeated }]) => repeated > 0).map(([role]) => `the ${role}`);
    return limited.length > 0
      ? [`A 429 from ${limited.join(" and ")} was waited out, so rate limits were not compared.`]
      : [];
  }

  get hasControl(): boolean {
    return this.#control !== undefined;
  }

  get resettable(): boolean {
    return [this.legacy, this.candidate, this.#control].every((lane) => lane?.target.resettable !== false);
  }

  async start(): Promise<void> {
    // The first failure ends the wait for the other side.
    const started = [this.legacy, this.candidate].map((lane) =>
      lane?.target.start().catch((error) => this.#failed.abort(error)),
    );
    await all(started);
    this.#failed.signal.throwIfAborted();
    // It starts second, so that a server that allows one instance fails here and not as the legacy.
    if ((this.#setup.suite.firstWrite && !this.#setup.fixture.stateless) || this.#setup.fixture.control)
      await this.control();
    // A module's process costs little, and is then up by the time that a difference asks for it.
    else if (this.#control && "file" in (this.#setup.fixture.legacy?.source ?? {}))
      this.control().catch(() => undefined);
  }

  /** The second legacy, started when it is first needed. */
  async control(): Promise<Lane | undefined> {
    this.#controlStarted ??= this.#control?.target.start().catch((error) => this.#withoutControl(error));
    await this.#controlStarted;
    return this.#control;
  }

  #withoutControl(error: unknown): void {
    if (this.#setup.fixture.control || !(error instanceof CutoverError)) throw error;
    const reason = this.#setup.redactor.text(messageOf(error)).split(/[.,] (?:It|and) printed/, 1)[0];
    this.#setup.facts.untried.push(
      `A second legacy did not start (${reason}), so noise was learned only by repeating reads.`,
    );
    this.dismissControl();
  }

  dismissControl(): void {
    this.#control = undefined;
  }

  async reset(): Promise<void> {
    const control = this.#controlStarted && (await this.control());
    await all([
      this.legacy?.reset(),
      this.candidate.reset(),
      control?.reset().catch((error) => this.#withoutControl(error)),
    ]);
    this.pass++;
  }

  async stop(): Promise<void> {
    this.#failed.abort();
    await all(this.#targets.map((target) => target.stop()));
  }
}
