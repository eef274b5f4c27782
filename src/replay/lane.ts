import type { MappedOperation } from "../compare/mapping/mapping.ts";
import { View } from "../compare/view.ts";
import { isDeclaredRefusal, SIGN_IN } from "../grading/knowledge/access.ts";
import { type CaseRequest, isWrite, type Step } from "../model/case.ts";
import { messageOf } from "../model/errors.ts";
import { type Answer, failedAnswer, headerText, pathOnly, redirected, type SentRequest } from "../model/evidence.ts";
import type { Fixture, Side } from "../model/fixture.ts";
import { type Json, own } from "../model/json.ts";
import { ensure } from "../model/maps.ts";
import { registerCredentials } from "../redact/fixture-secrets.ts";
import type { Redactor } from "../redact/redactor.ts";
import { HttpClient } from "../targets/http.ts";
import type { Slot, Target } from "../targets/target.ts";
import { captureFrom } from "./capture.ts";
import { type Caller, damaged, withCredentials, withoutOwnCredentials } from "./credentials.ts";
import type { Scene } from "./scene.ts";
import { fillRequest, serialize, type Variables } from "./serialize.ts";
import { cookiesFrom, type SendLogin, Session, type Ticket } from "./session.ts";
import type { Translator } from "./translator.ts";

export interface Ask {
  step: Step;
  caller: Caller;
  /** The mapping's entry for the step. */
  operation: MappedOperation | undefined;
  /** Changes the request once it is in the target's terms. */
  respell?: (request: SentRequest) => SentRequest;
  slot?: Slot;
}

/** Nothing in it is redacted yet. */
export interface Reply {
  request: SentRequest;
  answer: Answer;
  /** What the mapping module made of the answer. */
  mapped?: Answer;
}

const ENDS_SESSION = /log.?(out|off)|sign.?(out|off)|revoke|password|^DELETE .*(session|token)/i;

/** One target as the cases see it: with its own captures, logins and, for the candidate, the mapping. */
export class Lane {
  readonly target: Target;
  readonly #side: Side;
  readonly #fixture: Fixture;
  readonly #redactor: Redactor;
  readonly #translator: Translator | undefined;
  readonly #sessions = new Map<string, Session>();
  /** What earlier cases captured, by their file. */
  readonly #carried = new Map<string, Map<string, Json>>();

  constructor(target: Target, side: Side, fixture: Fixture, redactor: Redactor, translator: Translator) {
    this.target = target;
    this.#side = side;
    this.#fixture = fixture;
    this.#redactor = redactor;
    this.#translator = side === "candidate" ? translator : undefined;
  }

  async reset(): Promise<void> {
    this.#sessions.clear();
    this.#carried.clear();
    await this.target.reset();
  }

  variables(scene: Scene): Variables {
    return (name) =>
      scene.captured(this).get(name) ?? this.#carried.get(scene.file)?.get(name) ?? own(this.#fixture.variables, name);
  }

  /** Takes a step's captures from its answer, and returns the places that held nothing. */
  capture(scene: Scene, { step, operation }: Ask, reply: Reply): string[] {
    const view = this.view(reply, operation);
    const stores = [
      scene.captured(this),
      ...(scene.provides ? [ensure(this.#carried, scene.file, () => new Map<string, Json>())] : []),
    ];
    return Object.entries(step.capture ?? {}).flatMap(([name, place]) => {
      const value = captureFrom(view, place);
      // A value from an earlier case must not stand in for one that this step failed to get.
      if (value === undefined) this.#carried.get(scene.file)?.delete(name);
      for (const store of stores) value === undefined ? store.delete(name) : store.set(name, value);
      return value === undefined ? [place] : [];
    });
  }

  /** In the legacy's terms. */
  view({ answer, mapped }: Reply, operation: MappedOperation | undefined): View {
    return this.#translator?.inLegacyTerms(mapped ?? answer, operation) ?? new View(answer);
  }

  async send(scene: Scene, ask: Ask): Promise<Reply> {
    const { step, caller, operation } = ask;
    let written = caller.replacesOwn ? withoutOwnCredentials(step.request, this.#redactor) : step.request;
    const unsent = (why: string): Reply => ({ request: serialize(written), answer: failedAnswer("unsent", why) });
    if (step.uses.length > 0) {
      const variables = this.variables(scene);
      const missing = step.uses.find((name) => variables(name) === undefined);
      if (missing) return unsent(`{{${missing}}} was not captured`);
      written = fillRequest(written, variables);
    }
    const translator = this.#translator;
    let translated: CaseRequest = written;
    try {
      if (translator && (operation || translator.module.request))
        translated = await translator.request(written, operation);
    } catch (error) {
      return unsent(`the mapping module threw: ${messageOf(error)}`);
    }
    const plain = translated === step.request ? scene.serialized(step) : serialize(translated);
    const request = ask.respell?.(plain) ?? plain;
    const reply: Reply =
      caller.identity === undefined
        ? { request, answer: await this.target.send(request, ask.slot) }
        : await this.#sendAs(scene, request, ask);
    if (translator?.module.response) reply.mapped = await translator.response(reply.answer, written);
    return reply;
  }

  session(name: string): Session {
    return ensure(this.#sessions, name, () => {
      const identity = this.#fixture.identities.get(name)?.[this.#side];
      if (!identity) throw new Error(`no identity ${name}`);
      // A recording needs no login, and cannot answer one.
      const isRecording = this.#side === "legacy" && this.#fixture.legacy?.source.kind === "recorded";
      const lacking = { headers: {}, query: {}, cookies: {}, login: [], mapsLogin: false };
      return new Session(
        name,
        isRecording && identity.login.length > 0 ? lacking : identity,
        this.#loginSender(identity.mapsLogin),
        this.#redactor,
      );
    });
  }

  #loginSender(mapped: boolean): SendLogin {
    return async ({ origin }, request, cookies) => {
      const translator = mapped && !origin ? this.#translator : undefined;
      const operation = translator?.mapping.find(request.method, request.path);
      const sent = withCredentials(serialize((await translator?.request(request, operation)) ?? request), {
        headers: {},
        query: {},
        cookies,
      });
      const elsewhere = origin ? new HttpClient(origin, this.#fixture.timeoutMs) : undefined;
      const answer = await (elsewhere ?? this.target).send(sent);
      await elsewhere?.close();
      return (
        translator?.inLegacyTerms((await translator.response(answer, request)) ?? answer, operation) ?? new View(answer)
      );
    };
  }

  async #sendAs(scene: Scene, plain: SentRequest, { caller, slot }: Ask, attempt = 1): Promise<Reply> {
    const name = caller.identity as string;
    const session = this.session(name);
    const held = scene.held(session);
    const ticket = held.ended ?? (await session.ticket());
    if (ticket.failure) return { request: plain, answer: failedAnswer("unsent", ticket.failure) };
    const cookies = Object.entries({ ...ticket.credentials.cookies, ...held.cookies }).filter(
      ([, value]) => value !== "",
    );
    let credentials = { ...ticket.credentials, cookies: Object.fromEntries(cookies) };
    if (caller.damage) {
      credentials = damaged(credentials, caller.damage);
      registerCredentials(this.#redactor, name, credentials, caller.damage[0]);
    }
    const request = withCredentials(plain, credentials);
    const answer = await this.target.send(request, slot);
    if (!session.logsIn || caller.damage) return { request, answer };

    const signature = `${plain.method} ${pathOnly(plain.path)}`;
    if (!held.ended && this.#mayHaveExpired(plain, answer) && !session.trulyRefused.has(signature)) {
      // Another request's login may have ended this one; only a login that is still the newest proves the refusal true.
      const isNewest = ticket.renewAt > 0;
      if (attempt === 1 || (!isNewest && attempt < 4)) {
        ticket.renewAt = 0;
        return this.#sendAs(scene, plain, { caller, slot } as Ask, attempt + 1);
      }
      session.trulyRefused.add(signature);
    }
    this.#keepCookies(name, ticket, held.cookies, answer);
    // After a logout, the rest of the case goes on with the ended login, and the next case gets a new one.
    if (answer.status > 0 && answer.status < 400 && ENDS_SESSION.test(signature)) {
      held.ended = ticket;
      ticket.renewAt = 0;
    }
    return { request, answer };
  }

  #mayHaveExpired(request: SentRequest, answer: Answer): boolean {
    if (answer.status === 401 || isDeclaredRefusal(new View(answer), this.#fixture.rules.refusals)) return true;
    if (redirected(answer))
      return SIGN_IN.test(pathOnly(headerText(answer.headers, "location") ?? "")) && !ENDS_SESSION.test(request.path);
    return answer.status === 403 && !isWrite(request);
  }

  /** A renewed login cookie serves every case. Any other cookie stays within its case. */
  #keepCookies(identity: string, ticket: Ticket, ofCase: Record<string, string>, answer: Answer): void {
    for (const [name, value, endsAt] of cookiesFrom(answer)) {
      const lives = endsAt > answer.at;
      if (lives && Object.hasOwn(ticket.credentials.cookies, name)) {
        ticket.credentials.cookies[name] = value;
        registerCredentials(this.#redactor, identity, ticket.credentials);
      } else ofCase[name] = lives ? value : "";
    }
  }
}
