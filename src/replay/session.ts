import { cookiesSet } from "../compare/headers.ts";
import type { View } from "../compare/view.ts";
import type { CaseRequest } from "../model/case.ts";
import { type Answer, outcomeOf } from "../model/evidence.ts";
import type { Credentials, LoginStep, SideIdentity } from "../model/fixture.ts";
import type { Json, JsonObject } from "../model/json.ts";
import { asText } from "../model/json.ts";
import { registerCredentials } from "../redact/fixture-secrets.ts";
import type { Redactor } from "../redact/redactor.ts";
import { captureFrom } from "./capture.ts";
import { fillRequest, fillText } from "./serialize.ts";

/** What one login gave. */
export interface Ticket {
  credentials: Credentials;
  /** Epoch milliseconds. */
  renewAt: number;
  /** Why the login failed. */
  failure?: string;
}

export type SendLogin = (step: LoginStep, request: CaseRequest, cookies: Record<string, string>) => Promise<View>;

/** A login is renewed with this share of its lifetime used. */
const RENEW_AFTER = 0.8;

/** The cookies that an answer sets, each with the moment it ends. Ports, domains and paths do not part one target's cookies. */
export function cookiesFrom({ headers, at }: Answer): [name: string, value: string, endsAt: number][] {
  return Object.entries(cookiesSet(headers)).map(([name, each]) => {
    const cookie = [each].flat().at(-1) as JsonObject;
    const endsAt = "max-age" in cookie ? at + Number(cookie["max-age"]) * 1000 : Date.parse(String(cookie.expires));
    return [name, String(cookie.value), cookie.value === "" ? 0 : Number.isNaN(endsAt) ? Infinity : endsAt];
  });
}

function jwtExpiry(value: string): number {
  const claims = /eyJ[\w-]+\.([\w-]+)\./.exec(value)?.[1] ?? "";
  return Number(/"exp":\s*(\d+)/.exec(Buffer.from(claims, "base64url").toString())?.[1] ?? Infinity) * 1000;
}

/** One identity's credentials on one target, logged in for when they are first needed. */
export class Session {
  readonly logsIn: boolean;
  /** Requests that a fresh login did not help, so that they are not tried twice again. */
  readonly trulyRefused = new Set<string>();
  readonly #name: string;
  readonly #identity: SideIdentity;
  readonly #send: SendLogin;
  readonly #redactor: Redactor;
  #pending: Promise<Ticket> | undefined;

  constructor(name: string, identity: SideIdentity, send: SendLogin, redactor: Redactor) {
    this.logsIn = identity.login.length > 0;
    this.#name = name;
    this.#identity = identity;
    this.#send = send;
    this.#redactor = redactor;
  }

  async ticket(): Promise<Ticket> {
    this.#pending ??= this.#logIn();
    const pending = this.#pending;
    const ticket = await pending;
    if (Date.now() < ticket.renewAt) return ticket;
    // Requests that find it stale together share one new login.
    if (this.#pending === pending) this.#pending = this.#logIn();
    return this.#pending;
  }

  async #logIn(): Promise<Ticket> {
    const started = Date.now();
    const variables = new Map<string, Json>();
    const cookies: Record<string, string> = { ...this.#identity.cookies };
    const endings: number[] = [];
    const failed = (why: string): Ticket => ({
      credentials: this.#identity,
      renewAt: Infinity,
      failure: `the login of ${this.#name} ${why}`,
    });
    for (const step of this.#identity.login) {
      const sent = Object.fromEntries(Object.entries(cookies).filter(([, value]) => !value.includes("{{")));
      const view = await this.#send(
        step,
        fillRequest(step.request, (name) => variables.get(name)),
        step.origin ? {} : sent,
      );
      if (view.failure || view.status >= 400) return failed(`gave ${outcomeOf(view)}`);
      for (const [name, value, endsAt] of step.origin ? [] : cookiesFrom(view.answer)) {
        if (endsAt <= started) delete cookies[name];
        else [cookies[name], endings[endings.length]] = [value, endsAt];
      }
      for (const [name, place] of Object.entries(step.capture)) {
        const value = captureFrom(view, place);
        if (value === undefined) return failed(`has nothing at ${place}`);
        variables.set(name, value);
        endings.push(jwtExpiry(asText(value)));
      }
      endings.push(started + Number(captureFrom(view, "$.expires_in") ?? Infinity) * 1000);
    }
    const filled = (fields: Record<string, string>): Record<string, string> =>
      Object.fromEntries(
        Object.entries(fields).map(([name, value]) => [name, fillText(value, (variable) => variables.get(variable))]),
      );
    const credentials = {
      headers: filled(this.#identity.headers),
      query: filled(this.#identity.query),
      cookies: filled(cookies),
    };
    registerCredentials(this.#redactor, this.#name, credentials);
    // A server's clock may be off, so that an ending that has already passed says nothing.
    const lifetime = Math.min(...endings.filter((endsAt) => endsAt > started)) - started;
    return { credentials, renewAt: started + lifetime * RENEW_AFTER };
  }
}
