import { cookiesSet } from "../../src/compare/headers.ts";
import type { View } from "../../src/compare/view.ts";
import type { GradedExchange } from "../../src/grading/grader.ts";
import { ANONYMOUS, headerText } from "../../src/model/evidence.ts";
import { type JsonObject, own } from "../../src/model/json.ts";
import type { Seen } from "./rules.ts";

/** Reads the headers as they arrived: a browser or a cache never sees the mapping. */
export function weakenedProtections(exchange: GradedExchange): Seen[] {
  const { legacy, raw } = exchange.comparison;
  if (!legacy || legacy.failure || raw.failure) return [];
  return [weakenedCookies, openedCors, openedCaching].flatMap((check) => check(exchange, legacy, raw));
}

const SAME_SITE_STRENGTH = ["lax", "strict"];
const FLAG_NAMES = { httponly: "HttpOnly", secure: "Secure", samesite: "SameSite" };

function weakenedCookies(exchange: GradedExchange, legacy: View, candidate: View): Seen[] {
  if (!legacy.headers["set-cookie"]) return [];
  const [before, now] = [cookiesSet(legacy.headers), cookiesSet(candidate.headers)];
  const onlyIn = (one: JsonObject, other: JsonObject): string[] =>
    Object.keys(one).filter((name) => !Object.hasOwn(other, name));
  const [gone, added] = [onlyIn(before, now), onlyIn(now, before)];
  const renamedTo = gone.length === 1 && added.length === 1 ? added[0] : undefined;
  const last = (cookies: JsonObject, name: string | undefined): JsonObject | undefined =>
    [name === undefined ? undefined : own(cookies, name)].flat().at(-1) as JsonObject | undefined;
  return Object.keys(before).flatMap((name) => {
    const [was, is] = [last(before, name), last(now, name) ?? last(now, renamedTo)];
    // A cookie that is being deleted has nothing left to protect.
    if (!was || !is || is.value === "") return [];
    const strength = (cookie: JsonObject, flag: string): number =>
      flag === "samesite" ? SAME_SITE_STRENGTH.indexOf(String(cookie.samesite)) : Number(flag in cookie);
    return Object.entries(FLAG_NAMES)
      .filter(([flag]) => strength(is, flag) < strength(was, flag))
      .map(([flag, spelled]): Seen => {
        const message = `the cookie ${name} ${flag in is ? `weakens ${spelled} to ${is[flag]}` : `loses ${spelled}`}`;
        return {
          rule: "cookie-weakened",
          exchange,
          at: `cookie.${name}.${flag}`,
          legacy: was[flag],
          candidate: is[flag],
          message,
        };
      });
  });
}

function openedCors(exchange: GradedExchange, legacy: View, candidate: View): Seen[] {
  const { origin } = exchange.comparison.exchange.request.headers;
  // Many servers leave these headers off an error, for an origin that they admit too.
  if (origin === undefined || (legacy.status >= 400 && candidate.status >= 400)) return [];
  const reach = ({ headers }: View): number => {
    const allowed = headerText(headers, "access-control-allow-origin");
    if (allowed !== origin) return Number(allowed === "*");
    return headerText(headers, "access-control-allow-credentials") === "true" ? 2 : 1;
  };
  if (reach(candidate) <= reach(legacy)) return [];
  const name = reach(legacy) === 0 ? "access-control-allow-origin" : "access-control-allow-credentials";
  const message = `the candidate lets the origin ${origin} read the answer${reach(candidate) === 2 ? " with credentials" : ""}, and the legacy did not`;
  return [{ rule: "cors-opened", exchange, ...headerValues(name, legacy, candidate), message }];
}

function openedCaching(exchange: GradedExchange, legacy: View, candidate: View): Seen[] {
  const credentialed = exchange.comparison.exchange.caller !== ANONYMOUS || "set-cookie" in candidate.headers;
  if (!credentialed || (candidate.status >= 400 && candidate.status !== legacy.status)) return [];
  const protection = ({ headers }: View): number => {
    const directives =
      headerText(headers, "cache-control")
        ?.toLowerCase()
        .split(/\s*,\s*/) ?? [];
    return directives.includes("no-store") ? 2 : Number(directives.includes("private"));
  };
  if (protection(candidate) >= protection(legacy)) return [];
  const values = headerValues("cache-control", legacy, candidate);
  const message = `Cache-Control was "${values.legacy}" and is ${values.candidate === undefined ? "gone" : `"${values.candidate}"`}, so a cache may keep a private answer`;
  return [{ rule: "caching-opened", exchange, ...values, message }];
}

const headerValues = (name: string, legacy: View, candidate: View): Pick<Seen, "at" | "legacy" | "candidate"> => ({
  at: `header.${name}`,
  legacy: headerText(legacy.headers, name),
  candidate: headerText(candidate.headers, name),
});
