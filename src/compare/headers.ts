import type { HeaderValues } from "../model/evidence.ts";
import { type Json, type JsonObject, setOwn } from "../model/json.ts";
import { parseMediaType } from "./body/media-type.ts";
import { addRepeatable } from "./body/repeated.ts";

/** How an answer travelled and what served it. No client acts on these. */
const SPELLING = new Set([
  ...["date", "age", "connection", "keep-alive", "transfer-encoding", "content-length", "content-encoding", "trailer"],
  ...["server", "via", "alt-svc", "x-powered-by", "x-aspnet-version", "x-aspnetmvc-version", "x-generator"],
  ...["server-timing", "x-response-time", "x-runtime", "x-envoy-upstream-service-time"],
]);

/** Adding one of these is spelling. Dropping or changing one is a difference. */
export const HARDENING = new Set([
  ...["strict-transport-security", "content-security-policy", "content-security-policy-report-only"],
  ...["x-content-type-options", "x-frame-options", "x-xss-protection", "referrer-policy", "permissions-policy"],
  ...["cross-origin-opener-policy", "cross-origin-embedder-policy", "cross-origin-resource-policy"],
  ...["x-dns-prefetch-control", "x-download-options", "x-permitted-cross-domain-policies", "origin-agent-cluster"],
]);

const PRESENCE_ONLY = new Set(["etag", "last-modified", "www-authenticate"]);
const COMMA_SETS =
  /^(allow|cache-control|pragma|accept-patch|access-control-(allow-(methods|headers)|expose-headers))$/;
const SEMICOLON_SETS = /^(strict-transport-security|content-security-policy)/;

export const isSpellingHeader = (name: string): boolean => SPELLING.has(name);

function sortedMembers(value: string, separator: string): string[] {
  const members = value.split(separator).map((member) => member.trim().replace(/\s+/g, " "));
  return [...new Set(members.filter(Boolean))].sort();
}

function parameters(text: string): string[] {
  return [...text.matchAll(/;\s*([^\s=;]+)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*)))?/g)]
    .map(([, name = "", quoted, bare]) => `${name.toLowerCase()}=${quoted ?? bare?.trim() ?? ""}`)
    .sort();
}

export function parseLinks(value: string): { url: string; parameters: string[] }[] {
  return [...value.matchAll(/<([^>]*)>((?:[^,"]|"[^"]*")*)/g)].map(([, url = "", rest = ""]) => ({
    url,
    parameters: parameters(rest),
  }));
}

function meaningOf(name: string, value: string, sentOrigin: boolean): string | undefined {
  if (SPELLING.has(name) || (name.startsWith("access-control-") && !sentOrigin)) return undefined;
  if (PRESENCE_ONLY.has(name)) return "(present)";
  if (COMMA_SETS.test(name))
    return sortedMembers(/allow$|methods$/.test(name) ? value : value.toLowerCase(), ",").join(", ");
  if (SEMICOLON_SETS.test(name)) return sortedMembers(value, ";").join("; ");
  switch (name) {
    case "content-type":
      return parseMediaType(value)?.meaning;
    case "content-disposition":
      return [value.split(";", 1)[0]?.trim().toLowerCase(), ...parameters(value)].join("; ");
    case "link": {
      const links = parseLinks(value).map((link) => `${link.parameters.join("; ")} <${link.url}>`);
      return links.sort().join(", ") || value;
    }
    case "vary": {
      const matters = (field: string): boolean => field !== "accept-encoding" && (sentOrigin || field !== "origin");
      return sortedMembers(value.toLowerCase(), ",").filter(matters).join(", ") || undefined;
    }
    default:
      return value;
  }
}

/** The headers that carry meaning, each in one spelling. Cookies are apart. */
export function meaningfulHeaders(headers: HeaderValues, sentOrigin: boolean): JsonObject {
  const meaningful: JsonObject = {};
  for (const [name, value] of Object.entries(headers)) {
    const meaning = name === "set-cookie" ? undefined : meaningOf(name, String(value), sentOrigin);
    if (meaning !== undefined) setOwn(meaningful, name, meaning);
  }
  return meaningful;
}

export function splitPair(text: string): [name: string, value: string | undefined] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text.trim(), undefined] : [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
}

/** The cookies that an answer sets, by name, each with its `value` and its attributes in lower case. */
export function cookiesSet(headers: HeaderValues): JsonObject {
  const cookies: JsonObject = {};
  const lines = headers["set-cookie"] ?? [];
  for (const line of typeof lines === "string" ? [lines] : lines) {
    const [pair = "", ...attributes] = line.split(";").filter((piece) => piece.trim());
    const [name, value = ""] = splitPair(pair);
    const cookie: Record<string, Json> = { value };
    for (const [key, setting] of attributes.map(splitPair)) {
      const attribute = key.toLowerCase();
      const caseless = attribute === "samesite" || attribute === "domain";
      setOwn(cookie, attribute, caseless ? String(setting).toLowerCase().replace(/^\./, "") : (setting ?? true));
    }
    // Where both are set, clients obey Max-Age (RFC 6265, 4.1.2.2).
    if ("max-age" in cookie) delete cookie.expires;
    addRepeatable(cookies, name, cookie);
  }
  return cookies;
}
