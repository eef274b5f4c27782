import { once } from "node:events";
import { isIP } from "node:net";
import { connect } from "node:tls";
import { CutoverError } from "../model/errors.ts";
import type { Answer, SentRequest } from "../model/evidence.ts";
import type { TargetSpec, TlsSettings } from "../model/fixture.ts";
import { HttpClient } from "./http.ts";
import { poll, readyRequest, runResetCommand, sendResetRequest } from "./lifecycle.ts";
import { accepts } from "./ports.ts";
import type { Target, TargetContext } from "./target.ts";

/** A service that someone else runs. */
export class UrlTarget implements Target {
  readonly resettable: boolean;
  readonly strayCrashes = 0;
  readonly #url: URL;
  readonly #prefix: string;
  readonly #tls: TlsSettings;
  readonly #client: HttpClient;
  readonly #spec: TargetSpec;
  readonly #context: TargetContext;

  constructor(url: string, tls: TlsSettings, spec: TargetSpec, context: TargetContext) {
    this.#url = new URL(url);
    this.#prefix = this.#url.pathname.replace(/\/+$/, "");
    this.#tls = tls;
    this.#client = new HttpClient(this.#url.origin, context.timeoutMs, tls);
    this.#spec = spec;
    this.#context = context;
    this.resettable = spec.reset !== undefined;
  }

  async start(): Promise<void> {
    const { ready, startTimeoutMs } = this.#spec;
    const { role, signal, timeoutMs } = this.#context;
    const { hostname, port, protocol, origin } = this.#url;
    const address = [hostname.replace(/^\[|\]$/g, ""), Number(port || (protocol === "https:" ? 443 : 80))] as const;
    const isUp = async (): Promise<boolean> => {
      if (!(await accepts(...address, timeoutMs))) return false;
      if (protocol === "https:") await this.#checkCertificates(...address);
      return !ready || !(await this.send(readyRequest(ready))).failure;
    };
    if (!(await poll(startTimeoutMs, signal, isUp))) {
      throw new CutoverError("target", `the ${role} does not answer at ${origin}${ready ?? ""}`, {
        mend: "Start it first, or let Cutover start it with a command.",
      });
    }
    await this.reset();
  }

  /** A certificate that is not trusted is a mistake in the fixture, not a behaviour to grade. */
  async #checkCertificates(host: string, port: number): Promise<void> {
    try {
      const socket = connect({ host, port, servername: isIP(host) ? undefined : host, ...this.#tls });
      await once(
        socket.on("error", () => undefined),
        "secureConnect",
        { signal: AbortSignal.timeout(this.#context.timeoutMs) },
      ).finally(() => socket.destroy());
    } catch (error) {
      const mend = "Name its certificate authority under tls.ca, and a client certificate under tls.cert and tls.key.";
      throw new CutoverError(
        "target",
        `TLS with the ${this.#context.role} failed: ${(error as Error).message.trim()}`,
        { mend },
      );
    }
  }

  send(request: SentRequest): Promise<Answer> {
    return this.#prefix ? this.#sendUnder(this.#prefix, request) : this.#client.send(request);
  }

  async #sendUnder(prefix: string, request: SentRequest): Promise<Answer> {
    // Cases may be written with the base path or without it.
    const hasPrefix = request.path.startsWith(prefix) && /^(?:[/?]|$)/.test(request.path.slice(prefix.length));
    const answer = await this.#client.send(hasPrefix ? request : { ...request, path: prefix + request.path });
    return answer.origin && !hasPrefix ? { ...answer, origin: answer.origin + prefix } : answer;
  }

  async reset(): Promise<void> {
    await runResetCommand(this.#spec, this.#context);
    await sendResetRequest(this.#spec, this.#context, (request) => this.send(request));
  }

  stop(): Promise<void> {
    return this.#client.close();
  }
}
