import type { Announcement, Identifier } from "./types.ts";

export const METHODS = "GET|POST|PUT|PATCH|DELETE|HEAD";
export const HOST = String.raw`(?:[a-z\d-]{1,63}\.){1,8}(?:com|net|org|io|ai|dev|co|cloud|app|us|eu|uk|de|fr|cn|jp|gov|tech|example|test|invalid|internal|local)`;
const IS_HOST = new RegExp(`^${HOST}$`, "i");
const ADDRESS = new RegExp(
  String.raw`^(?:(${METHODS}) +)?(?:(?:https?|wss?)://(?:[^/@]*@)?([\w.-]+)(?::\d+)?|(${HOST})(?=/))?(/[\w./{}:<>*~-]*)?(?:[?#].*)?$`,
  "i",
);
const API_VERSION = /^(?:\d{4}-\d\d-\d\d(?:[.-][a-z]+)?|(?:[\w.-]+\/)?v\d+(?:\.\d+)?(?:(?:alpha|beta)\d*)?)$/i;

/** Nothing else from a feed is ever searched for, or written into code. */
export const isPlainName = (text: string): boolean => text.length <= 200 && /^@?\w(?:[\w./:@-]*\w)?$/.test(text);

function endpoint(path: string, method?: string, host?: string): Identifier {
  const value = path
    .replace(/(?<=\/)(?::(\w+)|<(\w+)>)/g, "{$1$2}")
    .replace(/\/+$/, "")
    // A version is retired with everything under it.
    .replace(/\/v\d+[\w.]*$|^\/api$/, "$&/*");
  return { type: "endpoint", value, method: method?.toUpperCase(), host };
}

/** Tells the type from the form, where `stated` leaves it open. Undefined for what code cannot spell. */
export function identify(written: string, stated?: Identifier["type"]): Identifier | undefined {
  const text = written.replace(/^[\s`"'*]+/, "").replace(/(?:\(\))?[\s`"']{0,9}$/, "");
  if (text.length > 300) return undefined;
  // `networking.k8s.io/v1` is an API group's version, though it reads like an address.
  if (text.includes("/") && API_VERSION.test(text) && stated !== "package") return { type: "api-version", value: text };
  const [, method, urlHost, bareHost, path = ""] = (stated !== "package" && ADDRESS.exec(text)) || [];
  const host = (urlHost ?? bareHost)?.toLowerCase();
  if (/\w/.test(path)) return endpoint(path, method, host);
  if (host) return { type: "host", value: host };
  if (!isPlainName(text) || (/^[\d.]+$/.test(text) && stated !== "api-version")) return undefined;
  if (stated && stated !== "endpoint") return { type: stated, value: stated === "host" ? text.toLowerCase() : text };
  if (IS_HOST.test(text) && !/[a-z][A-Z]/.test(text)) return { type: "host", value: text.toLowerCase() };
  if (API_VERSION.test(text)) return { type: "api-version", value: text };
  if (text.startsWith("@")) return { type: "package", value: text };
  return { type: /^(?=.*\d).*-|^o\d$/.test(text) ? "model" : "name", value: text };
}

export function describe({ type, value, method, host, resource, versions }: Identifier): string {
  return [method, type === "endpoint" ? `${host ?? ""}${value}` : value, resource, versions].filter(Boolean).join(" ");
}

export const retires = ({ kind }: Pick<Announcement, "kind">): boolean => kind !== "release" && kind !== "note";

export const keyOf = (identifier: Identifier): string =>
  `${identifier.type} ${identifier.ecosystem ?? identifier.host ?? ""} ${describe(identifier)}`;
