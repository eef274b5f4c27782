import type { Site } from "../syntax/tree.ts";
import { bodyOf, cast } from "./casts.ts";
import { BODY, ENVELOPE, isLibrary } from "./clients.ts";
import { configure, isVerbCall, markMade, namesVerb, pairsOf } from "./http.ts";
import { type Arguments, type Machine, noteRead } from "./machine.ts";
import { memberOfOutside } from "./members.ts";
import { joinPath, looksLikeUrl } from "./text.ts";
import {
  NOTHING,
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

// Requests that are built over several calls: `newBuilder().uri(u).header(k, v).POST(body)`, `req.Header.Set(k, v)`.

const SETTERS: [RegExp, Part][] = [
  [/^((set|add|default|put)_?)?(Request)?(Headers?|Property)$/i, "header"],
  [/^((set|add)(Encoded)?)?(query(Param(eter)?s?|String|Values|ParamIfPresent)?|Parameter)$/i, "query"],
  [/^(body|bodyValue|SetBody|send|write(Bytes)?|end|setEntity|SetFormData|field|json|form)$/i, "body"],
];
const APPENDS_PATH = /^(path|pathSegment|addPathSegments?|JoinPath|resolve|setPath)$/;
const SETS_BASE = /^(baseUrl|SetBaseURL|SetHostURL|rootUri)$/;
const PARSES_URL = /^(URL|URI|create|parse|Parse|get|from(Http|Uri)?(Url|String|Path)|URIBuilder)$/;

export const isResponse = (value: Value | undefined): value is Outside & { request: Request } =>
  value?.is === "outside" && Boolean(value.request?.made) && !value.holder;

const carrying = (outside: Outside, request: Request): Outside => ({
  is: "outside",
  name: outside.name,
  origin: outside.origin,
  request,
});

/** `new URL(path, base)`, `URI.create(url)`, `url.Parse(url)`. */
export function parseUrl(callee: Outside, call: Site, [first, base]: Value[]): Value | undefined {
  if (
    !first ||
    !PARSES_URL.test(call.text) ||
    !/(^|[ .])(\w*URL|URI\w*|url|HttpUrl|UriComponentsBuilder)(\.\w+)?$/.test(callee.name)
  )
    return undefined;
  if (first.is === "outside" && first.request?.url) return first;
  return carrying(callee, { ...newRequest(), url: base && call.text === "URL" ? joinPath([base, first]) : first });
}

function onPart(machine: Machine, receiver: Outside, part: "header" | "query", call: Site, args: Arguments): Value {
  const request = requestOf(receiver);
  const name = siteOf(args.values[0]);
  if (/^(set|add|append|put|update|setdefault|putAll|setAll)$/i.test(call.text))
    request.sent.push({ part, value: pairsOf(args) });
  else if (name && part === "header" && request.made) noteRead(machine, request, { part, path: [name] });
  return call.text === "Encode" ? receiver : NOTHING;
}

function setUrl(machine: Machine, receiver: Outside, call: Site, [given]: Value[]): Value {
  const request = requestOf(receiver);
  const builder = carrying(receiver, newRequest());
  // Spring hands a builder to a lambda.
  const url = given?.is === "closure" ? machine.invoke(given, { values: [builder] }, call) : given;
  const own = request.made || !request.method ? newRequest(request) : request;
  own.url = url;
  return markMade(machine, own, receiver, call);
}

function set(machine: Machine, receiver: Outside, call: Site, args: Arguments): Value | undefined {
  const request = requestOf(receiver);
  const [first, second] = args.values;
  const name = call.text;
  if (!first) return undefined;
  const part =
    SETTERS.find(([pattern]) => pattern.test(name))?.[1] ?? (name === "set" && request.made ? "header" : undefined);
  if (part && (part !== "body" || request.made || isLibrary(receiver))) {
    if (first.is === "closure")
      machine.invoke(
        first,
        { values: [{ ...carrying(receiver, request), part: part === "query" ? part : "header" }] },
        call,
      );
    else request.sent.push({ part, value: part === "body" && name !== "field" ? first : pairsOf(args) });
  } else if (/^(method|setRequestMethod)$/.test(name) && (namesVerb(first) || isLibrary(receiver) || request.made)) {
    const own = request.made ? request : newRequest(request);
    own.method = first;
    if (second) own.sent.push({ part: "body", value: second });
    return carrying(receiver, own);
  } else if (SETS_BASE.test(name)) request.base = first;
  else if (name === "SetResult") request.result = first;
  else if (APPENDS_PATH.test(name) && (request.url || isLibrary(receiver) || looksLikeUrl(first)) && !request.made) {
    const url = joinPath([request.url ?? NOTHING, ...args.values]);
    return carrying(receiver, { ...newRequest(), sent: [...request.sent], url });
  } else return undefined;
  return receiver;
}

/** A call on a client, a URL, a request or a response that is not itself given the URL. */
export function continueRequest(machine: Machine, receiver: Outside, call: Site, args: Arguments): Value | undefined {
  const [first] = args.values;
  const name = call.text;
  if (receiver.part) return onPart(machine, receiver, receiver.part, call, args);
  const request = requestOf(receiver);
  const member = memberOfOutside(receiver, call);
  if (member.part && !first) return member;
  const type = args.values.find((value) => value.is === "type") ?? args.types?.[0];
  const given = args.values.flatMap(optionsOf).find(isResponse);
  if (given && /^(do|send(Async)?|newCall|execute|urlopen|open|fetch|request|RoundTrip|prepare_request)$/i.test(name)) {
    configure(given.request, args.keywords);
    if (!given.request.parent?.base) given.request.base ??= request.base;
    return given;
  }
  if (
    /^(uri|url|setURI)$/.test(name) &&
    first &&
    (first.is === "closure" || looksLikeUrl(first) || isLibrary(receiver))
  )
    return setUrl(machine, receiver, call, args.values);
  if (name === "newBuilder" && first) return setUrl(machine, receiver, call, args.values);
  if (request.made && type) {
    request.bodyType = type;
    const body = cast(machine, { is: "answer", request, path: [] }, type);
    return /^to\w*Entity|^as[A-Z]/.test(name)
      ? receiver
      : name === "bodyToFlux"
        ? cast(machine, { is: "answer", request, path: ["[*]"] }, type)
        : body;
  }
  if (request.made && !first && (BODY.test(name) || ENVELOPE.test(name))) request.shows = "envelope";
  if (request.made && !first && BODY.test(name)) return bodyOf(machine, request);
  if (
    request.made &&
    /^(header|getHeader(Field)?|getFirstHeader|getheader)$/.test(name) &&
    args.values.length === 1 &&
    siteOf(first)
  )
    return onPart(machine, receiver, "header", call, args);
  if (name === "on" && request.made && args.values[1]?.is === "closure") {
    const given =
      siteOf(first)?.text === "data"
        ? bodyOf(machine, request)
        : siteOf(first)?.text === "response"
          ? receiver
          : NOTHING;
    machine.invoke(args.values[1], { values: [given] }, call);
    return receiver;
  }
  if (
    (isVerbCall(name) &&
      (isLibrary(receiver) || request.made || !first) &&
      !(first && looksLikeUrl(first)) &&
      first?.is !== "text") ||
    (isVerbCall(name) && /^[A-Z]+$/.test(name) && first && !looksLikeUrl(first))
  ) {
    if (request.made && request.method) return receiver;
    const own = request.made ? request : newRequest(request);
    own.method = textAt(call);
    if (first) own.sent.push({ part: "body", value: first });
    return carrying(receiver, own);
  }
  if (/^open(Connection|Stream)$/.test(name) && request.url)
    return markMade(machine, { ...newRequest(), url: receiver }, { ...receiver, origin: "java.net" }, call);
  return set(machine, receiver, call, args);
}

/** What any other call gives: the same request or URL if one is being built, or else a new thing with its settings. */
export function derive(callee: Outside, receiver: Outside | undefined, args: Arguments): Outside {
  const request = receiver && requestOf(receiver);
  if (receiver && (request?.url || request?.method)) return receiver;
  const derived = newRequest(request);
  if (isLibrary(callee)) {
    for (const options of [...args.values.slice(0, 1), args.keywords]) configure(derived, options);
    const [first] = args.values;
    if (first?.is === "text") derived.base = first;
  }
  return carrying(callee, derived);
}
