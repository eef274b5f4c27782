import type { CaseRequest } from "../model/case.ts";
import { ANONYMOUS, type Damage, damagedCaller, OWN_CREDENTIALS, type SentRequest } from "../model/evidence.ts";
import type { Credentials } from "../model/fixture.ts";
import { credentialFields } from "../redact/fixture-secrets.ts";
import type { Redactor } from "../redact/redactor.ts";
import { withQuery } from "./serialize.ts";

/** Who sends a request. */
export interface Caller {
  label: string;
  identity?: string;
  damage?: Damage;
  /** The credentials that the request itself holds are taken out. */
  replacesOwn?: true;
}

export const NO_ONE: Caller = { label: ANONYMOUS, replacesOwn: true };

export const derivedCaller = (identity: string, damage?: Damage): Caller => ({
  label: damage ? damagedCaller(identity, damage) : identity,
  identity,
  damage,
  replacesOwn: true,
});

const JWT = /eyJ[\w-]+\.([\w-]+)\.[\w-]+/;
export const isForgeryToken = (name: string): boolean => /[cx]srf|authenticity|nonce|verification/i.test(name);
export const holdsJwt = (credentials: Credentials): boolean =>
  credentialFields(credentials).some(({ value }) => JWT.test(value));

function changeOneCharacter(token: string): string {
  // The last characters of base64 have spare bits, and a percent escape has to stay one.
  const places = [...token.matchAll(/%[0-9A-F]{2}|[A-Za-z0-9]/gi)].filter(([found]) => found.length === 1);
  const { 0: character = "", index = 0 } = places.at(-3) ?? places.at(-1) ?? {};
  const other = /\d/.test(character) ? String((Number(character) + 1) % 10) : /a/i.test(character) ? "b" : "a";
  return token.slice(0, index) + (/[A-Z]/.test(character) ? other.toUpperCase() : other) + token.slice(index + 1);
}

function damageValue(value: string, damage: Damage): string {
  const unsignedHeader = Buffer.from('{"alg":"none","typ":"JWT"}').toString("base64url");
  if (JWT.test(value))
    return value.replace(JWT, (token, claims) =>
      damage === "unsigned token" ? `${unsignedHeader}.${claims}.` : changeOneCharacter(token),
    );
  const basic = /^Basic +(.+)$/i.exec(value)?.[1];
  if (basic) return `Basic ${Buffer.from(`${Buffer.from(basic, "base64")}x`).toString("base64")}`;
  return value.replace(/[^;]+/g, changeOneCharacter);
}

export function damaged(credentials: Credentials, damage: Damage): Credentials {
  const copy = {
    headers: { ...credentials.headers },
    query: { ...credentials.query },
    cookies: { ...credentials.cookies },
  };
  for (const { part, name, value } of credentialFields(credentials))
    if (!isForgeryToken(name)) copy[part][name] = damageValue(value, damage);
  return copy;
}

/** What the request itself says comes before the identity. */
export function withCredentials(request: SentRequest, { headers, query, cookies }: Credentials): SentRequest {
  const all = { ...headers, ...request.headers };
  const sentCookies = [request.headers.cookie, headers.cookie].filter(Boolean);
  const added = Object.entries(cookies).filter(
    ([name]) => !sentCookies.some((line) => `; ${line}`.includes(`; ${name}=`)),
  );
  const cookie = [...sentCookies, ...added.map((pair) => pair.join("="))].join("; ");
  const missing = Object.entries(query).filter(
    ([name]) => !request.path.includes(`?${name}=`) && !request.path.includes(`&${name}=`),
  );
  return {
    ...request,
    path: withQuery(request.path, Object.fromEntries(missing)),
    headers: cookie ? { ...all, cookie } : all,
  };
}

export function withoutOwnCredentials(request: CaseRequest, redactor: Redactor): CaseRequest {
  const kept = <Value>(
    fields: Record<string, Value> | undefined,
    isCredential: (name: string) => boolean,
  ): Record<string, Value> | undefined =>
    fields &&
    Object.fromEntries(Object.entries(fields).filter(([name]) => !isCredential(name) || isForgeryToken(name)));
  const isParameter = (name: string): boolean =>
    redactor.credentialNames.query.has(name) || /^(access_token|api_?key)$/i.test(name);
  const [route, ...rest] = request.path.split("?");
  const pairs = rest.join("?").split("&");
  const open = pairs.filter((pair) => !isParameter(pair.split("=", 1)[0] as string));
  return {
    ...request,
    path: open.length === pairs.length ? request.path : [route, open.join("&")].filter(Boolean).join("?"),
    headers: kept(request.headers, (name) => redactor.isCredentialHeader(name)),
    query: kept(request.query, isParameter),
  };
}

const ANONYMOUS_AS_WRITTEN: Caller = { label: ANONYMOUS };

export function callerOf({ as, request }: { as?: string; request: CaseRequest }, redactor: Redactor): Caller {
  if (!request.headers && !request.query && !request.path.includes("?"))
    return as === undefined ? ANONYMOUS_AS_WRITTEN : { label: as, identity: as };
  const size = ({ path, headers = {}, query = {} }: CaseRequest): number =>
    path.length + Object.keys(headers).length + Object.keys(query).length;
  // Beside an identity, a cookie is more often a preference than a second login.
  const { cookie: _, ...others } = request.headers ?? {};
  const written = as === undefined ? request : { ...request, headers: others };
  const hasOwn = size(withoutOwnCredentials(written, redactor)) < size(written);
  return {
    label: as === undefined ? (hasOwn ? OWN_CREDENTIALS : ANONYMOUS) : hasOwn ? `${as} ${OWN_CREDENTIALS}` : as,
    identity: as,
  };
}
