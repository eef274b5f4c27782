import type { CaseRequest } from "../../model/case.ts";
import type { Answer } from "../../model/evidence.ts";
import { ensure, increment } from "../../model/maps.ts";
import { isCredentialName } from "../../redact/patterns.ts";
import { type Captured, hasReference, REFERENCE, type Remarks, reference, usableAnswer } from "../exchange.ts";
import { Identities, type Link } from "./credentials.ts";
import { offersOf } from "./links.ts";
import { numberOf, Offers } from "./offers.ts";
import { draftRequest } from "./request.ts";
import { Secrets, snakeCase } from "./secrets.ts";
import { DUPLICATE, OTHER_HOST, PAGE, type Selection, Selector } from "./select.ts";

/** A case before its last secrets are known. */
export interface Draft {
  order: number;
  name?: string;
  tags?: string[];
  as?: string;
  request: CaseRequest;
  capture: Record<string, string>;
  answer?: Answer;
}

/** An exchange whose answer offers values. A dropped one becomes a case after all if a later request uses one. */
interface Provider {
  order: number;
  draft(): Draft;
}

export interface CollectorOptions extends Selection {
  /** Put before the names of identities and secrets. */
  prefix: string;
  keepsAnswers: boolean;
}

/** Turns exchanges, in the order in which they happened, into cases. Every source and `record` go through it. */
export class Collector implements Remarks {
  readonly drafts: Draft[] = [];
  readonly secrets: Secrets;
  readonly identities: Identities;
  readonly dropped = new Map<string, number>();
  /** Where each message applies. */
  readonly notes = new Map<string, Set<string>>();
  readonly hosts = new Map<string, number>();
  readonly #selector: Selector;
  readonly #keepsAnswers: boolean;
  readonly #offers = new Offers<Provider>();
  readonly #sent = new Set<number>();
  readonly #captured = new Set<string>();
  #count = 0;

  constructor({ prefix, keepsAnswers, ...selection }: CollectorOptions) {
    this.secrets = new Secrets(prefix);
    this.identities = new Identities(this.secrets, prefix);
    this.#selector = new Selector(selection);
    this.#keepsAnswers = keepsAnswers;
  }

  readonly note = (where: string, message: string): void =>
    void ensure(this.notes, message, () => new Set()).add(where);
  readonly drop = (reason: string): void => increment(this.dropped, reason);
  readonly secret = (name: string, value: string): void => void (value && this.secrets.hide(name, value));

  add(exchange: Captured): void {
    const order = this.#count++;
    const reason = this.#selector.reasonToDrop(exchange);
    if (exchange.host && (!reason || reason === OTHER_HOST)) increment(this.hosts, exchange.host);
    if (reason) this.drop(reason);
    if (reason && reason !== PAGE && reason !== DUPLICATE) return;
    const sentHere = new Set<number>();
    const provider = reason ? this.#dormant(exchange, order, reason) : kept(this.#draft(exchange, order, sentHere));
    for (const offer of offersOf(exchange)) {
      const key = numberOf(offer.key);
      // What a client sent first is its own, and only echoed. Of two answers with one value, the first made it.
      const isUnique = /^(value|secret) /.test(offer.key);
      if (sentHere.has(key) || (isUnique && this.#sent.has(key))) continue;
      this.#offers.add(key, offer, provider, !isUnique && !reason);
    }
  }

  #dormant({ answer, ...request }: Captured, order: number, reason: string): Provider {
    const exchange = this.#keepsAnswers ? { ...request, answer } : request;
    let draft: Draft | undefined;
    const revive = (): Draft => {
      this.dropped.set(reason, (this.dropped.get(reason) ?? 1) - 1);
      return this.#draft(exchange, order, new Set());
    };
    return { order, draft: () => (draft ??= revive()) };
  }

  #draft(exchange: Captured, order: number, sentHere: Set<number>): Draft {
    const { name, tags, path, headers, body = "", capture = {} } = exchange;
    for (const [, variable = ""] of `${path} ${Object.values(headers)} ${body}`.matchAll(REFERENCE))
      this.secrets.reserve(variable);
    const link: Link = (keys, value, { isText, isSecret = false } = {}) => {
      let found: ReturnType<Offers<Provider>["get"]>;
      for (const key of keys.map(numberOf)) {
        sentHere.add(key);
        this.#sent.add(key);
        const offered = this.#offers.get(key);
        if (offered && offered.provider.order < order) found ??= offered;
      }
      if (!found || (isText !== undefined && isText !== found.offer.isText)) return undefined;
      const { place } = found.offer;
      const wanted = snakeCase(found.offer.name).replace(/^(?=\d|$)/, "value_");
      const captures = found.provider.draft().capture;
      const variable =
        Object.keys(captures).find((each) => captures[each] === place) ??
        this.secrets.unusedName(wanted, isCredentialName(wanted));
      captures[variable] = place;
      if (isSecret && value.length >= 12) this.secrets.know(variable, value);
      return reference(variable);
    };
    const isCaptured = (text: string): boolean =>
      hasReference(text) && [...text.matchAll(REFERENCE)].some(([, each = ""]) => this.#captured.has(each));
    const { request, caller } = draftRequest(exchange, { link, isCaptured, secrets: this.secrets, remarks: this });
    for (const variable in capture) {
      this.#captured.add(variable);
      this.secrets.reserve(variable);
    }
    const answer = this.#keepsAnswers ? usableAnswer(exchange) : undefined;
    const draft = { order, name, tags, as: this.identities.nameOf(caller), request, capture: { ...capture }, answer };
    this.drafts.push(draft);
    return draft;
  }
}

const kept = (draft: Draft): Provider => ({ order: draft.order, draft: () => draft });
