import type { Dispatcher } from "undici";
import { type Answer, type Failure, failedAnswer, type HeaderValues } from "../model/evidence.ts";
import { MAX_BODY_BYTES } from "./decode.ts";
import { describeError, joinRepeats, TOO_LARGE } from "./wire.ts";

/** A long pause of our own must not count against the server, so what has arrived is read first. */
const expire = (call: Call): unknown => setImmediate(() => call.timeOut());

/** One request in flight, under one deadline for connecting, the headers and the body. It ends once, with or without bytes. */
export class Call implements Dispatcher.DispatchHandler {
  readonly #at = Date.now();
  readonly #started = performance.now();
  readonly #chunks: Buffer[] = [];
  readonly #timeoutMs: number;
  readonly #deadline: NodeJS.Timeout;
  #onEnd: ((answer: Answer, bytes: Buffer | undefined) => void) | undefined;
  #connected = false;
  #status = 0;
  #headers: HeaderValues | undefined;
  #size = 0;

  constructor(timeoutMs: number, onEnd: (answer: Answer, bytes: Buffer | undefined) => void) {
    this.#timeoutMs = timeoutMs;
    this.#onEnd = onEnd;
    this.#deadline = setTimeout(expire, timeoutMs, this);
  }

  onRequestStart(): void {
    this.#connected = true;
  }

  onResponseStart(_: unknown, status: number, headers: object): void {
    this.#status = status;
    this.#headers = joinRepeats(headers as HeaderValues);
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    this.#size += chunk.length;
    if (this.#size > MAX_BODY_BYTES) this.#fail("too-large", TOO_LARGE);
    else this.#chunks.push(chunk);
  }

  onResponseEnd(): void {
    const answer = {
      status: this.#status,
      headers: this.#headers ?? {},
      at: this.#at,
      ms: this.#elapsed(),
      // Named from the start, since an answer of another shape would have V8 compile all of grading again.
      body: undefined,
      base64: undefined,
      origin: undefined,
    };
    this.#end(answer, this.#chunks.length === 1 ? this.#chunks[0] : Buffer.concat(this.#chunks));
  }

  onResponseError(_: unknown, error: Error): void {
    this.#fail(...describeError(error, this.#connected, this.#status !== 0));
  }

  timeOut(): void {
    if (this.#connected) this.#fail("timeout", `no whole answer within ${this.#timeoutMs} ms`);
    else this.#fail("unreachable", `no connection within ${this.#timeoutMs} ms`);
  }

  #elapsed(): number {
    return Math.round((performance.now() - this.#started) * 100) / 100;
  }

  #fail(failure: Failure, detail: string): void {
    this.#end(failedAnswer(failure, detail, this.#at, this.#elapsed()), undefined);
  }

  #end(answer: Answer, bytes: Buffer | undefined): void {
    const onEnd = this.#onEnd;
    this.#onEnd = undefined;
    clearTimeout(this.#deadline);
    onEnd?.(answer, bytes);
  }
}
