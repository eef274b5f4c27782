import { percentDecoded } from "../../model/percent.ts";
import { hasReference, REFERENCE, reference } from "../exchange.ts";

export interface Address {
  host: string;
  path: string;
  /** `name:password`, if the URL holds them. */
  user?: string;
}

const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):\/\/)?(?:([^/?#]*)@)?([^/?#]*)([^#]*)/is;

/** Splits a URL without normalising it. Undefined if it is not HTTP. */
export function splitUrl(url: string): Address | undefined {
  const [, scheme = "http", user, host = "", rest = ""] = URL_PARTS.exec(url.trim()) ?? [];
  if (!/^https?$/i.test(scheme) || /^(data|blob|about|javascript):(?!\d+(\/|$))/i.test(url)) return undefined;
  return {
    host: hasReference(host) ? "" : host.toLowerCase(),
    path: rest.startsWith("/") ? rest : `/${rest}`,
    user: user && percentDecoded(user),
  };
}

/** A variable cannot be encoded before it has a value, so then one variable stands for the encoded whole. */
export function basicAuthorization(user: string): string {
  const names = [...user.matchAll(REFERENCE)].map(([, name]) => name);
  return `Basic ${names.length > 0 ? reference(`${names.join("_")}_base64`) : Buffer.from(user).toString("base64")}`;
}
