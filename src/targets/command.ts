import { isWrite } from "../model/case.ts";
import { CutoverError } from "../model/errors.ts";
import { type Answer, failedAnswer, type SentRequest } from "../model/evidence.ts";
import type { TargetSpec } from "../model/fixture.ts";
import { HttpClient } from "./http.ts";
import type { Launch } from "./launch.ts";
import { poll, readyRequest, runResetCommand, sendResetRequest, withOutput } from "./lifecycle.ts";
import { accepts } from "./ports.ts";
import { type ProcessGroup, within } from "./process-group.ts";
import type { Target, TargetContext } from "./target.ts";

export interface Instance {
  group: ProcessGroup;
  client: HttpClient;
}

/** How long after its sockets close a dying process may take to exit, with the shells around it. */
const DYING_MS = 250;
const PORT_TAKEN = /EADDRINUSE|address already in use/i;

/** A server that Cutover starts, restarts when it dies, and stops. */
export class CommandTarget implements Target {
  readonly resettable: boolean;
  readonly #launch: () => Promise<Launch>;
  readonly #spec: TargetSpec;
  readonly #context: TargetContext;
  readonly #groups = new Set<ProcessGroup>();
  #instance: Instance | undefined;
  #recovery: Promise<unknown> | undefined;
  #unexplainedDeaths = 0;
  #stopped = false;

  constructor(launch: () => Promise<Launch>, spec: TargetSpec, context: TargetContext) {
    this.#launch = launch;
    this.#spec = spec;
    this.#context = context;
    this.resettable = spec.disposable;
  }

  get strayCrashes(): number {
    return Math.max(this.#unexplainedDeaths, 0) + Number(!this.#stopped && this.#instance?.group.alive === false);
  }

  async start(): Promise<void> {
    await runResetCommand(this.#spec, this.#context);
    const { client } = await this.#bringUp();
    await sendResetRequest(this.#spec, this.#context, (request) => client.send(request));
  }

  async reset(): Promise<void> {
    if (this.#instance?.group.alive === false) this.#unexplainedDeaths++;
    await this.#halt();
    await this.start();
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#halt();
  }

  async send(request: SentRequest): Promise<Answer> {
    while (this.#recovery) await this.#recovery;
    const instance = this.#instance as Instance;
    if (!instance.group.alive) return this.#alone(request, undefined);
    const answer = await instance.client.send(request);
    if (!answer.failure || !(await this.hasDied(instance, answer))) return answer;
    // A write that may have arrived is never sent again.
    return this.#alone(
      request,
      isWrite(request) && answer.failure !== "unreachable" ? this.#crashed(answer, instance) : undefined,
    );
  }

  protected async hasDied({ group }: Instance, { failure }: Answer): Promise<boolean> {
    return failure === "reset" || failure === "unreachable" ? within(DYING_MS, group.exited) : !group.alive;
  }

  /** After a crash, each request that was in flight goes again by itself, so that only the guilty one is blamed. */
  #alone(request: SentRequest, known: Answer | undefined): Promise<Answer> {
    const attempt = async (): Promise<Answer> => {
      const instance = await this.#revived();
      if (known) return known;
      const answer = await instance.client.send(request);
      if (!answer.failure || !(await this.hasDied(instance, answer))) return answer;
      // It also explains the death that led here.
      this.#unexplainedDeaths--;
      const crashed = this.#crashed(answer, instance);
      await this.#revived();
      return crashed;
    };
    const outcome = (this.#recovery ?? Promise.resolve()).then(attempt);
    const recovery = outcome
      .catch(() => undefined)
      .then(() => {
        if (this.#recovery === recovery) this.#recovery = undefined;
      });
    this.#recovery = recovery;
    return outcome;
  }

  #crashed(answer: Answer, { group }: Instance): Answer {
    this.#unexplainedDeaths--;
    return answer.failure === "timeout"
      ? answer
      : failedAnswer("crashed", `its process ${group.ending}`, answer.at, answer.ms);
  }

  async #revived(): Promise<Instance> {
    if (this.#instance?.group.alive) return this.#instance;
    this.#unexplainedDeaths++;
    await this.#halt();
    return this.#bringUp();
  }

  async #halt(): Promise<void> {
    const groups = [...this.#groups];
    this.#groups.clear();
    await Promise.all([this.#instance?.client.close(), ...groups.map((group) => group.stop())]);
  }

  async #bringUp(attempt = 1): Promise<Instance> {
    const { role, timeoutMs, signal } = this.#context;
    const { ready, startTimeoutMs } = this.#spec;
    const { group, port, release, begin, mayListen = () => true } = await this.#launch();
    try {
      this.#groups.add(group);
      await begin?.();
      let client: HttpClient | undefined;
      const isReady = async (): Promise<boolean> => {
        // A server that binds "localhost" may get either address.
        for (const [address, host] of client
          ? []
          : ([
              ["127.0.0.1", "127.0.0.1"],
              ["::1", "[::1]"],
            ] as const)) {
          if (!client && (await accepts(address, port))) client = new HttpClient(`http://${host}:${port}`, timeoutMs);
        }
        return client !== undefined && (!ready || !(await client.send(readyRequest(ready))).failure);
      };
      const settled = await poll(
        startTimeoutMs,
        signal,
        async () => !group.alive || (mayListen() && (await isReady())),
      );
      if (settled && client && group.alive) {
        this.#instance = { group, client };
        return this.#instance;
      }
      await Promise.all([client?.close(), group.stop()]);
      if (settled && attempt < 3 && PORT_TAKEN.test(group.output)) return await this.#bringUp(attempt + 1);
      const what = settled
        ? `${group.ending} before it was ready`
        : `was not ready on port ${port} within ${startTimeoutMs / 1000} s`;
      const mend =
        !settled || group.succeeded
          ? "It has to stay in the foreground, and listen on the port that PORT names."
          : undefined;
      throw new CutoverError("target", withOutput(`the ${role} ${what}`, group), { mend });
    } finally {
      release();
    }
  }
}
