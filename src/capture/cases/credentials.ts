import { splitPair } from "../../compare/headers.ts";
import type { Credentials } from "../../model/fixture.ts";
import { ensure } from "../../model/maps.ts";
import { isCredentialName, isSecretName } from "../../redact/patterns.ts";
import { hasReference } from "../exchange.ts";
import { remembered } from "../remembered.ts";
import { cookieKey, valueKey } from "./links.ts";
import type { Secrets } from "./secrets.ts";

/** The reference of a capture that gives this value, if an earlier answer held it. */
export type Link = (
  keys: string[],
  value: string,
  more?: { isText?: boolean; isSecret?: boolean },
) => string | undefined;

const SCHEME = /^([A-Za-z][\w-]{2,15} +)(\S.*)$/s;
const TRACKING_COOKIE = /^(_ga|_gid$|_gat|_gcl_|__utm|_fb[pc]$|_hj|_uet|_cl[cs]k$|_pk_|ajs_|amp_|mp_\w+_mixpanel)/;
const PREFERENCE_COOKIE = /^(?:[a-z]+[_-])?(lang(uage)?|locale|theme|currency|tz|timezone|country)$/i;

const isCredentialHeader = remembered(
  (name) =>
    (isCredentialName(name) || /apikey|(^|-)(auth(entication)?|jwt)(-|$)/.test(name)) &&
    !/idempotency|^sec-|^access-control-/.test(name),
);

export const isCredentialParameter = (name: string, value: string): boolean =>
  value !== "" && (isSecretName(name) || (/^(app_?)?(key|auth|jwt|sid)$/i.test(name) && /^(?=.*\d).{12}/.test(value)));

export const noCredentials = (): Credentials => ({ headers: {}, query: {}, cookies: {} });

interface Sorting {
  link: Link;
  /** Whether a text uses a value that an earlier request captures. */
  isCaptured(text: string): boolean;
  credentialName: string | undefined;
}

/** Moves credentials from the headers to the caller. One that an earlier answer handed out stays, as its capture. */
export function takeCredentials(headers: Map<string, string>, caller: Credentials, sorting: Sorting): void {
  const { link, isCaptured, credentialName } = sorting;
  for (const [name, value] of headers) {
    if (name === "cookie" || value === "" || isCaptured(value)) continue;
    if (name !== credentialName && !isCredentialHeader(name)) continue;
    const [, scheme = "", token = value] = SCHEME.exec(value) ?? [];
    const linked = link([`secret ${token}`, valueKey("", token)], token, { isSecret: true });
    if (linked) headers.set(name, scheme + linked);
    else {
      caller.headers[name] = value;
      headers.delete(name);
    }
  }
  const kept = (headers.get("cookie")?.split(/;\s*/) ?? []).flatMap((pair) => {
    if (pair === "" || TRACKING_COOKIE.test(pair.split("=", 1)[0] as string)) return [];
    if (isCaptured(pair)) return [pair];
    const [name, value = ""] = splitPair(pair);
    if (!pair.includes("=") || hasReference(name))
      caller.headers.cookie = [caller.headers.cookie, pair].filter(Boolean).join("; ");
    else if (value === "" || PREFERENCE_COOKIE.test(name)) return [pair];
    else {
      const linked = link([cookieKey(name, value), `secret ${value}`], value, { isSecret: true });
      if (linked) return [`${name}=${linked}`];
      caller.cookies[name] = value;
    }
    return [];
  });
  if (kept.length > 0) headers.set("cookie", kept.join("; "));
  else headers.delete("cookie");
}

/** One identity for each distinct set of credentials. */
export class Identities {
  /** Their secrets are references. */
  readonly byName = new Map<string, Credentials>();
  readonly #names = new Map<string, string>();
  readonly #secrets: Secrets;
  readonly #prefix: string;

  constructor(secrets: Secrets, prefix: string) {
    this.#secrets = secrets;
    this.#prefix = prefix && `${prefix}-`;
  }

  nameOf({ headers, query, cookies }: Credentials): string | undefined {
    const parts = [headers, query, cookies].map((fields) => Object.entries(fields).sort());
    if (parts.every(({ length }) => length === 0)) return undefined;
    return ensure(this.#names, JSON.stringify(parts), () => {
      const user = `user${this.#names.size + 1}`;
      const hidden = (fields: Record<string, string>, hide: (name: string, value: string) => string) =>
        Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, hide(name, value)]));
      const whole = (name: string, value: string): string => this.#secrets.hide(`${user} ${name}`, value);
      const afterScheme = (name: string, value: string): string => {
        const [, scheme = "", token = value] = (name === "authorization" && SCHEME.exec(value)) || [];
        const password = /^basic /i.test(scheme) && Buffer.from(token, "base64").toString().split(/:(.*)/s)[1];
        if (password && !hasReference(token)) whole("password", password);
        return scheme + whole(name === "authorization" ? "token" : name.replace(/^x-/, ""), token);
      };
      const identity = {
        headers: hidden(headers, afterScheme),
        query: hidden(query, whole),
        cookies: hidden(cookies, whole),
      };
      this.byName.set(this.#prefix + user, identity);
      return this.#prefix + user;
    });
  }
}
