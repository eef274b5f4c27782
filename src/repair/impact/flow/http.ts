import { languageOf } from "../../source/languages.ts";
import type { Site } from "../syntax/tree.ts";
import { bodyOf, fill } from "./casts.ts";
import { isLibrary } from "./clients.ts";
import { keyed, keysIn } from "./entries.ts";
import type { Arguments, Machine } from "./machine.ts";
import { constantOf, looksLikeUrl } from "./text.ts";
import {
  type Bag,
  bag,
  either,
  newRequest,
  type Outside,
  optionsOf,
  type Part,
  type Request,
  requestOf,
  siteOf,
  textAt,
  type Value,
} from "./values.ts";

const VERBS = "get|post|put|patch|delete|head|options";
const VERB = new RegExp(`^(?:Method)?(${VERBS})$`, "i");
const VERB_CALL = new RegExp(
  `^(?:\\$|Http|do_?|_)?(${VERBS}|del)(?:For(?:Object|Entity|Location)|_?JSON|_?Form|_?Async)?$`,
  "i",
);
export const SENDS =
  /fetch|^[_#]*(make_?|do_?|send_?|new_?|api_?|raw_?|http_?)?(request|call|send|do)(_?api|_?json|WithContext|_?async)?$|^(exchange|execute|urlopen|ajax|open|stream|transport|axios|ky|got|https?|api|client|param_serialize|invokeAPI|useSWR)$/i;

const PARTS: [RegExp, Part][] = [
  [/^(body|json|data|form|formData|files|content|payload|json_?body|post_params|fields)$/i, "body"],
  [/^(params|query|searchParams|qs|query_?params?)$/i, "query"],
  [/^(headers?|header_?params|extra_headers)$/i, "header"],
];
const URL_KEY = /^(url|uri|path|resource_path|endpoint)$/;
const BASE_KEY = /^(base_?url|prefixUrl|hostname|host)$/i;
const OTHER_KEY =
  /^(method|signal|timeout|credentials|auth|responseType|retry|cache|mode|withCredentials|validateStatus)$/;

/** Where a value names an HTTP method: `"POST"`, `HttpMethod.POST`, `http.MethodPost`. */
function verbSite(value: Value): Site | undefined {
  const site = value.is === "outside" ? value.site : siteOf(value);
  return site && VERB.test(site.text) && (value.is === "text" || /^[A-Z]/.test(site.text)) ? site : undefined;
}

export const namesVerb = (value: Value): boolean => optionsOf(value).some(verbSite);
export const isVerbCall = (name: string): boolean => VERB_CALL.test(name);

export function methodIn({ text }: Site): string | undefined {
  const verb = (VERB.exec(text) ??
    VERB_CALL.exec(text) ??
    new RegExp(`^(${VERBS})(?=Mapping|Exchange| )`, "i").exec(text))?.[1];
  return verb?.toUpperCase().replace(/^DEL$/, "DELETE");
}

const bagsIn = (value: Value | undefined): Bag[] =>
  value ? optionsOf(value).filter((option) => option.is === "bag") : [];
const partNamed = (key: string): Part | undefined => PARTS.find(([pattern]) => pattern.test(key))?.[1];
const isOption = (key: string): boolean =>
  Boolean(partNamed(key)) || URL_KEY.test(key) || BASE_KEY.test(key) || OTHER_KEY.test(key);

const optionNamed = (options: Value | undefined, key: RegExp): Value[] =>
  bagsIn(options).flatMap(({ slots }) => [...slots].flatMap(([name, { value }]) => (key.test(name) ? [value] : [])));

/** Takes in `{ method, headers, body, params, baseURL }`, by any of their usual names. */
export function configure(request: Request, options: Value | undefined): void {
  for (const { slots, rest } of bagsIn(options)) {
    request.isOpenEnded ||= rest.length > 0;
    for (const [key, { value }] of slots) {
      const part = partNamed(key);
      // openapi-fetch has `params: { path, query, header }`.
      const isGrouped =
        key === "params" &&
        bagsIn(value).some(
          (each) =>
            each.slots.size > 0 &&
            [...each.slots].every(([name, slot]) => /^(path|query|header)$/.test(name) && slot.value.is === "bag"),
        );
      if (isGrouped) configure(request, value);
      else if (part) request.sent.push({ part, value });
      else if (BASE_KEY.test(key)) request.base = value;
      else if (/^(method|type)$/.test(key) && (key === "method" || namesVerb(value))) request.method = value;
    }
  }
}

export function markMade(machine: Machine, request: Request, client: Outside, call: Site): Outside {
  if (!request.made) machine.facts.requests.push(request);
  request.made ??= { call, client, outermost: machine.frames.find((frame) => frame.call)?.call ?? call };
  return { is: "outside", name: client.name, origin: client.origin, request };
}

function isOptions(value: Value, client: Outside, call: Site, couldBeBody: boolean): boolean {
  const keys = bagsIn(value).flatMap(({ slots }) => [...slots.keys()]);
  if (bagsIn(value).length === 0 || languageOf(call.file) === "python") return false;
  if (languageOf(call.file) !== "javascript") return bagsIn(value).some(({ slots }) => slots.has("<entity>"));
  if (/axios|angular|needle/.test(client.origin ?? "")) return !couldBeBody;
  if (isLibrary(client) || /fetch/i.test(call.text)) return true;
  return keys.length > 0 && keys.every(isOption);
}

const isData = (value: Value): boolean =>
  optionsOf(value).some(
    (option) =>
      /^(bag|list|outside|answer)$/.test(option.is) ||
      (option.is === "text" && !/^[\w.+-]+\/[^{]+$/.test(constantOf(option) ?? "")),
  );

/** What follows the URL: a body or a query first, then options or headers. */
function takeArguments(request: Request, values: Value[], client: Outside, call: Site): void {
  const methods = request.method
    ? optionsOf(request.method).flatMap((method) => (method.is === "outside" ? method.site : siteOf(method)) ?? [])
    : [];
  const hasBody = methods.length === 0 || methods.some((site) => !/GET|HEAD|DELETE/.test(methodIn(site) ?? ""));
  let position = 0;
  for (const value of values) {
    if (value.is === "type") {
      request.bodyType = value;
      return;
    }
    if (isOptions(value, client, call, position === 0 && hasBody && isVerbCall(call.text))) configure(request, value);
    else if (value.is === "text" && !isData(value)) continue;
    else if (value.is === "outside" && !request.method) request.isOpenEnded = true;
    else if (position === 0) request.sent.push({ part: hasBody ? "body" : "query", value });
    else if (position === 1 && languageOf(call.file) === "python")
      request.sent.push({ part: call.text === "post" ? "body" : "header", value });
    position++;
  }
}

/** A call that is given a URL, such as `fetch(url, options)`, `session.post(url, json=...)` or `NewRequest(method, url, body)`. */
export function openRequest(
  machine: Machine,
  client: Outside,
  call: Site,
  { values, keywords, types }: Arguments,
): Value | undefined {
  const options = either([
    keywords ?? bag(),
    ...values
      .slice(0, 2)
      .filter((value) => optionNamed(value, URL_KEY).some(looksLikeUrl) && !values.some(looksLikeUrl)),
  ]);
  const verb = values.find(namesVerb) ?? optionNamed(options, /^method$/).find(namesVerb);
  const isSending = isVerbCall(call.text) || SENDS.test(call.text);
  if (!verb && !isSending && !(isLibrary(client) && !client.holder)) return undefined;
  // A lone word is a path only to a client that is known to be one.
  const takesWords = isSending && (isLibrary(client) || /api|http|client/i.test(client.name));
  const given =
    values.find(looksLikeUrl) ??
    (takesWords ? values.slice(0, 3).find((value) => value.is === "text" && !namesVerb(value)) : undefined);
  const isBlind = isLibrary(client) && isSending && values[0]?.is === "outside" && !values[0].request?.made;
  const url = given ?? optionNamed(options, URL_KEY)[0] ?? (isBlind ? values[0] : undefined);
  if (!url || values.indexOf(url) > 2) return undefined;
  const request: Request = {
    ...newRequest(requestOf(client)),
    url,
    method: isVerbCall(call.text) ? textAt(call) : verb,
    bodyType: types?.[0],
  };
  const before = values.slice(0, Math.max(0, values.indexOf(url))).at(-1);
  // `request(method, "/path")` with a method that is not known.
  if (!request.method && before?.is === "outside" && /method|verb/i.test(before.name)) request.method = before;
  configure(request, options);
  const rest = values
    .slice(values.indexOf(url) + 1)
    .filter((value) => value !== verb && !optionsOf(options).includes(value));
  takeArguments(request, rest, client, call);
  const response = markMade(machine, request, client, call);
  if (request.parent?.result) fill(machine, request.parent.result, { is: "answer", request, path: [] });
  for (const listener of values)
    if (listener.is === "closure" && isLibrary(client)) machine.invoke(listener, { values: [response] }, call);
  const body = bodyOf(machine, request);
  return /ForObject$/.test(call.text) ? body : response;
}

/** `("name", value, ...)` or a bag of them. */
export function pairsOf({ values, keywords }: Arguments): Value {
  const keys = values.length < 2 ? [] : keysIn(values[0]);
  if (keys.length === 0) return either([...values.slice(0, 1), ...(keywords ? [keywords] : [])]);
  return either(keys.map((key) => keyed(key, values[1] as Value)));
}
