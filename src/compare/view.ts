import type { CheckedAnswer } from "../model/contract.ts";
import type { Answer, Failure, HeaderValues } from "../model/evidence.ts";
import { isScalar, type Json, type JsonObject, stringifyJson } from "../model/json.ts";
import { parseMediaType } from "./body/media-type.ts";
import { type Body, parseBody } from "./body/parse.ts";
import { cookiesSet, meaningfulHeaders } from "./headers.ts";
import { applyMoves, type Move } from "./mapping/move.ts";

/** An answer by its meaning. Each part is worked out when it is first read. */
export class View {
  readonly answer: Answer;
  readonly #sentOrigin: boolean;
  readonly #readBody: () => Body | undefined;
  #body: Body | undefined | null = null;
  #tree: JsonObject | undefined;

  constructor(answer: Answer, sentOrigin = false, readBody = (): Body | undefined => parseBody(answer)) {
    this.answer = answer;
    this.#sentOrigin = sentOrigin;
    this.#readBody = readBody;
  }

  get status(): number {
    return this.answer.status;
  }

  get failure(): Failure | undefined {
    return this.answer.failure;
  }

  get headers(): HeaderValues {
    return this.answer.headers;
  }

  get mediaType(): string | undefined {
    return parseMediaType(this.headers["content-type"])?.essence;
  }

  get parsed(): Body | undefined {
    if (this.#body === null) this.#body = this.#readBody();
    return this.#body;
  }

  /** The body as a tree, whatever its type. */
  get body(): Json | undefined {
    return this.parsed?.value;
  }

  /** `body`, `header` and `cookie`: all that a place can name. */
  get tree(): JsonObject {
    if (this.#tree) return this.#tree;
    const { body, headers } = this;
    const header = meaningfulHeaders(headers, this.#sentOrigin);
    const cookie = cookiesSet(headers);
    this.#tree = body === undefined ? { header, cookie } : { body, header, cookie };
    return this.#tree;
  }

  withBody(value: Json): View {
    return new View(this.answer, this.#sentOrigin, () => ({ kind: "json", value }));
  }

  moved(moves: readonly Move[]): View {
    if (moves.length === 0 || this.failure) return this;
    const source = { header: this.headers, ...(this.body !== undefined && { body: this.body }) };
    const { header = {}, body, ...displaced } = applyMoves(source, moves);
    const headers = Object.entries(header as JsonObject).map(([name, value]) => [
      name,
      name === "set-cookie" ? value : isScalar(value) ? String(value) : stringifyJson(value),
    ]);
    // What stood beside an envelope that the mapping opened stays in sight.
    const value = Object.keys(displaced).length === 0 ? body : { body: body ?? null, ...displaced };
    const parsed = value === undefined ? undefined : { kind: this.parsed?.kind ?? "json", value };
    return new View({ ...this.answer, headers: Object.fromEntries(headers) }, this.#sentOrigin, () => parsed);
  }

  get forContract(): CheckedAnswer {
    return { status: this.status, headers: this.headers, mediaType: this.mediaType, body: this.#checkedBody() };
  }

  #checkedBody(): CheckedAnswer["body"] {
    const { parsed, mediaType = "" } = this;
    if (!parsed) return undefined;
    if (parsed.kind === "bytes") return { kind: "bytes" };
    if (!mediaType.includes("json")) return { kind: "text", text: this.answer.body ?? "" };
    if (parsed.kind === "json-lines") return { kind: "json-lines", value: parsed.value as Json[] };
    return parsed.kind === "json" ? { kind: "json", value: parsed.value } : { kind: "malformed" };
  }
}
