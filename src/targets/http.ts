import type { Client } from "undici";
// The package's entry point also loads fetch, caches and mocks.
import UndiciClient from "undici/lib/dispatcher/client.js";
import { payloadOf } from "../compare/body/parse.ts";
import { isWrite } from "../model/case.ts";
import { messageOf } from "../model/errors.ts";
import { type Answer, failedAnswer, type SentRequest } from "../model/evidence.ts";
import type { TlsSettings } from "../model/fixture.ts";
import { escapeRegExp } from "../model/words.ts";
import { Call } from "./call.ts";
import { decodeContent } from "./decode.ts";
import { CUT_SHORT, TOO_LARGE } from "./wire.ts";

interface Connection {
  client: Client;
  /** When its socket last finished an answer. Undefined while it has no used socket. */
  idleSince: number | undefined;
}

/** A server that closes its connections without saying so has done it by then. */
const SETTLED_MS = 25;
/** Few servers drop an idle connection sooner than this. */
const SAFE_IDLE_MS = 900;
const MOST_IDLE = 1024;

/**
 * Sends requests to one origin, as they are. A kept-alive socket that the server has just closed looks like a reset, so
 * a read on a used socket is sent once more; a write never is, and so goes only on a socket that can be trusted.
 */
export class HttpClient {
  readonly origin: string;
  readonly #mention: RegExp;
  readonly #tls: TlsSettings;
  readonly #timeoutMs: number;
  readonly #idle: Connection[] = [];
  readonly #idleAfterHead: Connection[] = [];
  readonly #all = new Set<Connection>();
  #keepsConnections: boolean | undefined;

  constructor(origin: string, timeoutMs: number, tls: TlsSettings = {}) {
    const { hostname, port } = new URL(origin);
    this.origin = origin;
    // After a quote, a colon and digits are a number in JSON.
    this.#mention = new RegExp(port ? `(?::(?<!":)|%3A)${port}(?!\\d)` : escapeRegExp(hostname));
    this.#tls = tls;
    this.#timeoutMs = timeoutMs;
  }

  send(request: SentRequest): Promise<Answer> {
    const write = isWrite(request);
    if (request.method === "HEAD" && !write) return this.#sendHead(request);
    const connection = this.#take(write);
    if (connection.idleSince === undefined) return this.#dispatch(connection, request);
    return this.#dispatch(connection, request, this.#idle, (answer) => this.#afterReuse(answer, request, write));
  }

  #afterReuse(answer: Answer, request: SentRequest, write: boolean): Answer | Promise<Answer> {
    this.#keepsConnections ??= answer.failure ? undefined : true;
    if (answer.failure !== "reset" || answer.detail === CUT_SHORT) return answer;
    return (write ? Promise.resolve(answer) : this.#dispatch(this.#open(), request)).then((again) => {
      if (write || !again.failure) this.#keepsConnections = false;
      return again;
    });
  }

  /** Some servers answer a HEAD with a body, which would spoil the next answer. So HEADs share sockets only with HEADs. */
  async #sendHead(request: SentRequest): Promise<Answer> {
    const connection = this.#idleAfterHead.pop() ?? this.#open();
    const reused = connection.idleSince !== undefined;
    const answer = await this.#dispatch(connection, request, this.#idleAfterHead);
    const mayBeSpoilt = reused && (answer.failure === "reset" || answer.failure === "unreadable");
    return mayBeSpoilt ? this.#dispatch(this.#open(), request, this.#idleAfterHead) : answer;
  }

  async close(): Promise<void> {
    this.#idle.length = 0;
    this.#idleAfterHead.length = 0;
    await Promise.all([...this.#all].map((connection) => this.#discard(connection)));
  }

  #take(write: boolean): Connection {
    if (!write) return this.#idle.pop() ?? this.#open();
    const connection = this.#keepsConnections === undefined ? this.#idle[0] : this.#idle.at(-1);
    if (!connection) return this.#open();
    const idleFor = connection.idleSince === undefined ? undefined : performance.now() - connection.idleSince;
    if (this.#keepsConnections === undefined && idleFor !== undefined && idleFor < SETTLED_MS) return this.#open();
    if (this.#keepsConnections === undefined) this.#idle.shift();
    else this.#idle.pop();
    if (idleFor === undefined || (idleFor < SAFE_IDLE_MS && this.#keepsConnections !== false)) return connection;
    void this.#discard(connection);
    return this.#open();
  }

  #open(): Connection {
    // Each call keeps its own deadline.
    const client = new UndiciClient(this.origin, {
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: 1 << 18,
      connect: { ...this.#tls, timeout: 0 },
    });
    const connection: Connection = { client, idleSince: undefined };
    client.on("disconnect", () => {
      connection.idleSince = undefined;
    });
    this.#all.add(connection);
    return connection;
  }

  #discard(connection: Connection): Promise<void> {
    this.#all.delete(connection);
    return connection.client.destroy();
  }

  /** `after` may put another attempt in the answer's place. */
  #dispatch(
    connection: Connection,
    request: SentRequest,
    idle = this.#idle,
    after?: (answer: Answer) => Answer | Promise<Answer>,
  ): Promise<Answer> {
    const { method, path, headers, body, base64 } = request;
    return new Promise((resolve) => {
      const call = new Call(this.#timeoutMs, (ended, bytes) => {
        if (bytes && idle.length < MOST_IDLE) {
          connection.idleSince = performance.now();
          idle.push(connection);
        } else if (this.#all.has(connection)) void this.#discard(connection);
        const answer = bytes ? this.#read(ended, bytes) : ended;
        resolve(after ? after(answer) : answer);
      });
      const reset = idle === this.#idle ? undefined : false;
      connection.client.dispatch(
        { method, path, headers, body: base64 && body ? Buffer.from(body, "base64") : body, reset },
        call,
      );
    });
  }

  #read(answer: Answer, bytes: Buffer): Answer {
    const { headers, at, ms } = answer;
    const coding = headers["content-encoding"];
    try {
      const { body, base64 } = payloadOf(coding ? decodeContent(bytes, String(coding)) : bytes, headers);
      answer.body = body;
      if (base64) answer.base64 = base64;
    } catch (error) {
      const tooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
      return tooLarge
        ? failedAnswer("too-large", TOO_LARGE, at, ms)
        : failedAnswer("unreadable", `its body is not ${coding}: ${messageOf(error)}`, at, ms);
    }
    if (this.#isMentionedIn(answer)) answer.origin = this.origin;
    return answer;
  }

  #isMentionedIn({ body, headers }: Answer): boolean {
    for (const name in headers) if (name !== "set-cookie" && this.#mention.test(headers[name] as string)) return true;
    return body !== undefined && this.#mention.test(body);
  }
}
