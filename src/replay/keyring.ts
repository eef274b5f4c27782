import { View } from "../compare/view.ts";
import { isDeclaredRefusal, leadsToSignIn } from "../grading/knowledge/access.ts";
import { isWrite } from "../model/case.ts";
import { type Answer, failedAnswer, pathOnly, type SentRequest } from "../model/evidence.ts";
import type { Fixture, Side, SideIdentity } from "../model/fixture.ts";
import { ensure } from "../model/maps.ts";
import { registerCredentials } from "../redact/fixture-secrets.ts";
import type { Redactor } from "../redact/redactor.ts";
import { HttpClient } from "../targets/http.ts";
import type { Slot, Target } from "../targets/target.ts";
import { type Caller, damaged, withCredentials } from "./credentials.ts";
import type { Scene } from "./scene.ts";
import { serialize } from "./serialize.ts";
import { cookiesFrom, type SendLogin, Session, type Ticket } from "./session.ts";
import type { Translator } from "./translator.ts";

const ENDS_SESSION = /log.?(out|off)|sign.?(out|off)|revoke|password|^DELETE .*(session|token)/i;
const NO_CREDENTIALS: SideIdentity = { headers: {}, query: {}, cookies: {}, login: [], mapsLogin: false };
const MOST_ATTEMPTS = 4;

export interface KeyringSetup {
  target: Target;
  side: Side;
  fixture: Fixture;
  redactor: Redactor;
  /** For the candidate. */
  translator: Translator | undefined;
}

/** Sends requests to one target as an identity, and keeps each identity logged in there. */
export class Keyring {
  readonly #setup: KeyringSetup;
  readonly #sessions = new Map<string, Session>();

  constructor(setup: KeyringSetup) {
    this.#setup = setup;
  }

  forget(): void {
    this.#sessions.clear();
  }

  session(name: string): Session {
    return ensure(this.#sessions, name, () => {
      const { fixture, side, redactor } = this.#setup;
      const identity = fixture.identities.get(name)?.[side] as SideIdentity;
      // A recording needs no login, and cannot answer one.
      const skipsLogin = identity.login.length > 0 && fixture[side]?.source.kind === "recorded";
      return new Session(name, skipsLogin ? NO_CREDENTIALS : identity, this.#loginSender(identity), redactor);
    });
  }

  async send(
    scene: Scene,
    plain: SentRequest,
    caller: Caller,
    slot?: Slot,
    attempt = 1,
  ): Promise<{ request: SentRequest; answer: Answer }> {
    const { target, redactor } = this.#setup;
    const name = caller.identity as string;
    const session = this.session(name);
    const held = scene.held(session);
    const ticket = held.ended ?? (await session.ticket());
    if (ticket.failure) return { request: plain, answer: failedAnswer("unsent", ticket.failure) };
    const cookies = Object.entries({ ...ticket.credentials.cookies, ...held.cookies }).filter(([, value]) => value);
    let credentials = { ...ticket.credentials, cookies: Object.fromEntries(cookies) };
    if (caller.damage) {
      credentials = damaged(credentials, caller.damage);
      registerCredentials(redactor, name, credentials, caller.damage[0]);
    }
    const request = withCredentials(plain, credentials);
    const answer = await target.send(request, slot);
    if (!session.logsIn || caller.damage) return { request, answer };

    const signature = `${plain.method} ${pathOnly(plain.path)}`;
    if (!held.ended && this.#mayHaveExpired(plain, answer) && !session.trulyRefused.has(signature)) {
      // Another request's login may have ended this one; only a login that is still the newest proves the refusal true.
      const isNewest = ticket.renewAt > 0;
      if (attempt === 1 || (!isNewest && attempt < MOST_ATTEMPTS)) {
        ticket.renewAt = 0;
        return this.send(scene, plain, caller, slot, attempt + 1);
      }
      session.trulyRefused.add(signature);
    }
    this.#keepCookies(name, ticket, held.cookies, answer);
    // After a logout, the rest of the case goes on with the ended login, and the next case gets a new one.
    if (!answer.failure && answer.status < 400 && ENDS_SESSION.test(signature)) {
      held.ended = ticket;
      ticket.renewAt = 0;
    }
    return { request, answer };
  }

  #loginSender({ mapsLogin }: SideIdentity): SendLogin {
    return async ({ origin }, request, cookies) => {
      const { target, fixture } = this.#setup;
      const translator = mapsLogin && !origin ? this.#setup.translator : undefined;
      const operation = translator?.mapping.find(request.method, request.path);
      const translated = (await translator?.request(request, operation)) ?? request;
      const elsewhere = origin ? new HttpClient(origin, fixture.timeoutMs) : undefined;
      const answer = await (elsewhere ?? target).send(
        withCredentials(serialize(translated), { ...NO_CREDENTIALS, cookies }),
      );
      await elsewhere?.close();
      if (!translator) return new View(answer);
      return translator.inLegacyTerms((await translator.response(answer, request)) ?? answer, operation);
    };
  }

  #mayHaveExpired(request: SentRequest, answer: Answer): boolean {
    if (answer.status === 401 || isDeclaredRefusal(new View(answer), this.#setup.fixture.rules.refusals)) return true;
    return leadsToSignIn(answer) ? !ENDS_SESSION.test(request.path) : answer.status === 403 && !isWrite(request);
  }

  /** A renewed login cookie serves every case. Any other cookie stays within its case. */
  #keepCookies(identity: string, ticket: Ticket, ofCase: Record<string, string>, answer: Answer): void {
    for (const [name, value, endsAt] of cookiesFrom(answer)) {
      const lives = endsAt > answer.at;
      if (lives && Object.hasOwn(ticket.credentials.cookies, name)) {
        ticket.credentials.cookies[name] = value;
        registerCredentials(this.#setup.redactor, identity, ticket.credentials);
      } else ofCase[name] = lives ? value : "";
    }
  }
}
