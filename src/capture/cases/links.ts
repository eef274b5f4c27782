import { type Body, parseBody } from "../../compare/body/parse.ts";
import { parseLinks, splitPair } from "../../compare/headers.ts";
import { isIdName, looksRandom } from "../../compare/noise/ids.ts";
import { isWrite } from "../../model/case.ts";
import { headerText, pathOnly, succeeded } from "../../model/evidence.ts";
import { isScalar, type Json, type Scalar } from "../../model/json.ts";
import { fieldName, formatBodyPath, type Path } from "../../model/place.ts";
import { isSecretName } from "../../redact/patterns.ts";
import type { Captured } from "../exchange.ts";
import { remembered } from "../remembered.ts";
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

/** `orders`, `orderId` and `order_ids` all give `order`, and a bare `id` gives nothing. */
const singular = remembered((word) =>
  snakeCase(word)
    .replace(/(^|_)(ids?|uuid|number|no|ref|key|slug|code)$/, "")
    .replace(/ies$/, "y")
    .replace(/(ss|x|ch|sh)es$|(?<!s)s$/, "$1"),
);
const namesSecret = remembered(isSecretName);
const namesHandle = remembered((field) => isIdName(field) || HANDLE_NAME.test(field) || isSecretName(field));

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
  const names = (segment: Path[number]): boolean =>
    typeof segment === "string" && !ENVELOPE.test(segment) && singular(segment) !== "";
  return String(path.findLast(names) ?? resource);
}

type AddOffer = (key: string, place: string, name: string, value: Scalar) => void;

/** This visits every value of every answer, so it allocates nothing for those that offer nothing. */
function offerFields(body: Body, resource: string, creates: boolean, offer: AddOffer): void {
  const isMarkup = body.kind === "html";
  const path: (string | number)[] = [];
  const leaf = (value: Scalar, field: string): void => {
    if (value === null || typeof value === "boolean" || (isMarkup && !/^@(value|content)$/.test(field))) return;
    const isHandle = namesHandle(field);
    if (!isHandle && typeof value === "number") return;
    const text = String(value);
    if (text === "" || text.length > 4096) return;
    const isRandom = text.length >= 8 && !text.includes(" ") && looksRandom(text);
    const isValue = isRandom || (isHandle && (creates || isDistinctive(text)));
    const isSecret = isHandle && text.length >= 6 && namesSecret(field);
    if (!isValue && !isSecret) return;
    const [thing, place] = [thingAt(path, resource), formatBodyPath(path)];
    const name = isMarkup ? "form_token" : singular(field) === "" ? `${singular(thing)}_${field}` : field;
    if (isValue) offer(isRandom ? `value ${text}` : valueKey(thing, text), place, name, value);
    if (isSecret) offer(`secret ${text}`, place, name, value);
  };
  const visit = (value: Json, field: string): void => {
    if (typeof value !== "object" || isScalar(value)) {
      leaf(value, field);
      return;
    }
    const depth = path.push(0) - 1;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        path[depth] = index;
        visit(value[index] as Json, field);
      }
    } else {
      for (const key in value) {
        path[depth] = key;
        visit(value[key] as Json, key);
      }
    }
    path.pop();
  };
  visit(body.value, fieldName(path));
}

export function offersOf(exchange: Captured): Offer[] {
  const { answer } = exchange;
  if (!answer || answer.failure) return [];
  const offers: Offer[] = [];
  const offer = (key: string, place: string, name: string, value: Scalar = ""): void => {
    offers.push({ key, place, name, isText: typeof value === "string" });
  };
  const body = parseBody(answer);
  if (body && body.kind !== "text" && body.kind !== "bytes")
    offerFields(body, resourceOf(exchange.path), isWrite(exchange) && succeeded(answer), offer);
  for (const name in answer.headers) {
    const text = headerText(answer.headers, name) ?? "";
    if (name === "etag") offer(`etag ${text}`, "header.etag", "etag");
    else if (name === "location") {
      const path = splitUrl(text)?.path ?? "";
      if (isWrite(exchange) && /\d/.test(path.replace(/\/v\d+\//, "")))
        offer(pathKey(path), "header.location", "location");
    } else if (namesSecret(name) && name !== "set-cookie")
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
