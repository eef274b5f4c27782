import { parseBody } from "../../compare/body/parse.ts";
import { parseLinks, splitPair } from "../../compare/headers.ts";
import { isIdName, looksRandom } from "../../compare/noise/ids.ts";
import { leaves } from "../../compare/tree.ts";
import { isWrite } from "../../model/case.ts";
import { headerText, pathOnly, succeeded } from "../../model/evidence.ts";
import type { Scalar } from "../../model/json.ts";
import { RecentMap } from "../../model/maps.ts";
import { fieldName, formatBodyPath, type Path } from "../../model/place.ts";
import { isSecretName } from "../../redact/patterns.ts";
import type { Captured } from "../exchange.ts";
import { splitUrl } from "../sources/url.ts";
import { snakeCase } from "./secrets.ts";

/** A value in an answer that a later request may send back. */
export interface Offer {
  /** What a later request is matched by. */
  key: string;
  place: string;
  /** What it is, in words for its variable. */
  name: string;
  isText: boolean;
}

const HANDLE_NAME = /(slug|cursor|token|nonce|etag|code)$/i;
const ENVELOPE = /^(data|results?|items?|payload|body|response|attributes)$/;

const singulars = new RecentMap<string, string>(1024);

/** `orders`, `orderId` and `order_ids` all give `order`, and a bare `id` gives nothing. */
function singular(word: string): string {
  let thing = singulars.get(word);
  if (thing === undefined) {
    thing = snakeCase(word)
      .replace(/(^|_)(ids?|uuid|number|no|ref|key|slug|code)$/, "")
      .replace(/ies$/, "y")
      .replace(/(ss|x|ch|sh)es$|(?<!s)s$/, "$1");
    singulars.set(word, thing);
  }
  return thing;
}

const isDistinctive = (value: string): boolean => looksRandom(value) || (value.length >= 8 && /\d/.test(value));

/** A short id such as 7 is everywhere, so it only matches as an id of the same kind of thing. */
export const valueKey = (thing: string, value: string): string =>
  isDistinctive(value) ? `value ${value}` : `${singular(thing)} id ${value}`;
export const cookieKey = (name: string, value: string): string => `cookie ${name}=${value}`;
export const pathKey = (path: string): string => `path ${path}`;

export const resourceOf = (path: string): string =>
  pathOnly(path)
    .split("/")
    .findLast((segment) => /^[A-Za-z_-]+$/.test(segment)) ?? "";

/** What a field is an id of: `orderId` says so itself, and a bare `id` belongs to what holds it. */
export function thingAt(path: Path, resource: string): string {
  const names = path.filter((segment) => typeof segment === "string" && !ENVELOPE.test(segment)).map(String);
  return names.findLast((name) => singular(name) !== "") ?? resource;
}

export function offersOf(exchange: Captured): Offer[] {
  const { answer } = exchange;
  if (!answer || answer.failure) return [];
  const offers: Offer[] = [];
  const offer = (key: string, place: string, name: string, value: Scalar = ""): void => {
    offers.push({ key, place, name, isText: typeof value === "string" });
  };
  const resource = resourceOf(exchange.path);
  const creates = isWrite(exchange) && succeeded(answer);
  const body = parseBody(answer);
  const hasFields = body && !["text", "bytes"].includes(body.kind);
  for (const { path, value } of hasFields ? leaves(body.value, []) : []) {
    const [field, text] = [fieldName(path), String(value)];
    if (value === null || typeof value === "boolean" || text === "" || text.length > 4096) continue;
    const isHandle = isIdName(field) || HANDLE_NAME.test(field) || isSecretName(field);
    const isMarkup = body?.kind === "html";
    if (isMarkup && !/^@(value|content)$/.test(field)) continue;
    if (!isHandle && !looksRandom(text)) continue;
    const thing = thingAt(path, resource);
    const name = isMarkup ? "form_token" : singular(field) === "" ? `${singular(thing)}_${field}` : field;
    if (looksRandom(text) || (isHandle && (creates || isDistinctive(text))))
      offer(valueKey(thing, text), formatBodyPath(path), name, value);
    if (isSecretName(field) && text.length >= 6) offer(`secret ${text}`, formatBodyPath(path), name, value);
  }
  for (const name in answer.headers) {
    const text = headerText(answer.headers, name) ?? "";
    if (name === "etag") offer(`etag ${text}`, "header.etag", "etag");
    else if (name === "location") {
      const path = splitUrl(text)?.path ?? "";
      if (isWrite(exchange) && /\d/.test(path.replace(/\/v\d+\//, "")))
        offer(pathKey(path), "header.location", "location");
    } else if (isSecretName(name) && name !== "set-cookie")
      offer(`secret ${text.replace(/^Bearer /, "")}`, `header.${name}`, name.replace(/^x-/, ""));
  }
  const next = parseLinks(headerText(answer.headers, "link") ?? "").find((link) =>
    link.parameters.includes("rel=next"),
  );
  if (next && /cursor|token|after/i.test(next.url)) offer(pathKey(splitUrl(next.url)?.path ?? ""), "link.next", "next");
  for (const line of [answer.headers["set-cookie"] ?? []].flat()) {
    const [name, value = ""] = splitPair(line.split(";", 1)[0] as string);
    if (value === "") continue;
    offer(cookieKey(name, value), `cookie.${name}`, `${name}_cookie`);
    if (isDistinctive(value)) offer(valueKey("", value), `cookie.${name}`, `${name}_cookie`);
  }
  return offers.filter(({ place }) => place !== "header.authorization");
}
