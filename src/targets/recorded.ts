import { holdsAnswers, type RecordedAnswer, readAnswers } from "../capture/answers.ts";
import { readLines } from "../io/lines.ts";
import { type Answer, type Exchange, failedAnswer, type SentRequest } from "../model/evidence.ts";
import { PLACEHOLDER_MARK, withoutDigests } from "../model/placeholder.ts";
import { decodeTrial } from "../model/trial-line.ts";
import type { Slot, Target } from "./target.ts";

/** What makes two requests the same. Credentials are left out: they change, and the caller is part of the slot. */
function signature({ method, path, headers, body = "" }: SentRequest): string {
  const open = (text: string): boolean => !text.includes(PLACEHOLDER_MARK);
  const [route = "", ...query] = path.split(/[?&]/);
  const fields = Object.entries(headers).filter(([, value]) => open(value));
  return JSON.stringify([method, withoutDigests(route), query.filter(open), fields.sort(), withoutDigests(body)]);
}

/** The legacy side of an earlier packet, or of captured traffic. It answers only the very requests that it was asked then. */
export class RecordedTarget implements Target {
  readonly resettable = true;
  readonly strayCrashes = 0;
  readonly #file: string;
  readonly #redact: (request: SentRequest) => SentRequest;
  readonly #lines = new Map<string, string>();
  #captured: Map<string, RecordedAnswer> | undefined;

  constructor(exchangesFile: string, redact: (request: SentRequest) => SentRequest) {
    this.#file = exchangesFile;
    this.#redact = redact;
  }

  async start(): Promise<void> {
    if (holdsAnswers(this.#file)) this.#captured = readAnswers(this.#file).answers;
    else for (const line of readLines(this.#file)) this.#lines.set(decodeTrial(line).id, line);
  }

  async send(request: SentRequest, slot?: Slot): Promise<Answer> {
    // These were matched with their cases before the run, and have no samples.
    const captured = slot?.exchange === 0 && slot.part === undefined && this.#captured?.get(slot.trial);
    if (captured) return captured.answer;
    const line = slot && this.#lines.get(slot.trial);
    const exchange = line ? decodeTrial(line).exchanges[slot.exchange] : undefined;
    const asked = exchange && (slot?.part === undefined ? this.#matching(exchange, request, slot) : exchange);
    const answer =
      slot?.part === "catch-all"
        ? asked?.respelled?.catchAll?.legacy
        : slot?.part === undefined
          ? asked?.legacy
          : asked?.samples?.[slot.part];
    return (
      answer ??
      failedAnswer(
        "unsent",
        exchange
          ? "the recording holds another request here; record it again"
          : "the recording does not hold this request",
      )
    );
  }

  #matching(exchange: Exchange, request: SentRequest, slot: Slot | undefined): Exchange | undefined {
    const same = exchange.caller === slot?.caller && signature(exchange.request) === signature(this.#redact(request));
    return same ? exchange : undefined;
  }

  async reset(): Promise<void> {}

  async stop(): Promise<void> {
    this.#lines.clear();
  }
}
