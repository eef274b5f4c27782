import { isObject, type Json, type JsonObject, parseJsonAsWritten, stringifyJson } from "../../../model/json.ts";
import {
  type Captured,
  formEncode,
  formText,
  headerLines,
  joinHeaders,
  type Pair,
  type Part,
  requestPayload,
} from "../../exchange.ts";
import { fileType } from "../curl/body.ts";
import { attachedFile, type Surroundings } from "../files.ts";
import { objectOf, objectsOf, textOf } from "../loose.ts";
import { basicAuthorization, splitUrl } from "../url.ts";
import { enabled, type Fill } from "./variables.ts";

const RAW_TYPES: Record<string, string> = {
  json: "application/json",
  xml: "application/xml",
  html: "text/html",
  javascript: "application/javascript",
};

export interface ItemContext {
  where: string;
  fill: Fill;
  surroundings: Surroundings;
}

const keyed = (list: Json | undefined): JsonObject[] => enabled(list).filter(({ key }) => textOf(key) !== "");
const pairsOf = (list: Json | undefined, fill: Fill): Pair[] =>
  keyed(list).map(({ key, value }) => [fill(key), fill(value)]);

export function postmanRequest(request: JsonObject, auth: JsonObject, context: ItemContext): Captured | undefined {
  const { where, fill } = context;
  const address = splitUrl(urlOf(request.url, fill));
  if (!address) return undefined;
  const { header } = request;
  const headers = joinHeaders(typeof header === "string" ? headerLines(fill(header)) : pairsOf(header, fill));
  const { type, ...body } = bodyOf(objectOf(request.body), context);
  if (type && body.body) headers["content-type"] ??= type;
  if (address.user) headers.authorization ??= basicAuthorization(address.user);
  let { path } = address;
  const [part, name = "", value = ""] = credentialOf(auth, context) ?? [];
  if (part === "query") path += `${path.includes("?") ? "&" : "?"}${formEncode(name)}=${formEncode(value)}`;
  else if (part) headers[name.toLowerCase()] = value;
  const method = fill(request.method).toUpperCase() || "GET";
  return {
    where,
    host: address.host,
    method,
    path,
    headers,
    ...body,
    purpose: "written",
    credentialName: part && name.toLowerCase(),
  };
}

/** Postman sends what the parts say, and `raw` only where there are none. */
function urlOf(url: Json | undefined, fill: Fill): string {
  if (!isObject(url)) return fill(url);
  const joined = (pieces: Json | undefined, separator: string): string =>
    [pieces ?? []]
      .flat()
      .map((piece) => textOf(objectOf(piece).value ?? piece))
      .join(separator);
  const [rawRoute, rawQuery] = textOf(url.raw).split(/\?(.*)/s);
  const path = joined(url.path, "/").replace(/^(?=[^/])/, "/");
  const route =
    url.host || url.path ? `${joined(url.host, ".")}${url.port ? `:${textOf(url.port)}` : ""}${path}` : rawRoute;
  const values = new Map(objectsOf(url.variable).map(({ key, id, value }) => [textOf(key ?? id), textOf(value)]));
  const filled = fill(route?.replace(/(?<=\/):([A-Za-z_][\w-]*)/g, (_, name) => values.get(name) || `{{${name}}}`));
  const inQuery = (text: Json | undefined): string => fill(text).replace(/[&#]/g, encodeURIComponent);
  const pairs = keyed(url.query).map(
    ({ key, value }) => `${inQuery(key)}${value === null ? "" : `=${inQuery(value)}`}`,
  );
  const query = url.query ? pairs.join("&") : fill(rawQuery);
  return query ? `${filled}${filled.includes("?") ? "&" : "?"}${query}` : filled;
}

function bodyOf(
  body: JsonObject,
  context: ItemContext,
): Pick<Captured, "body" | "base64" | "parts"> & { type?: string } {
  const { where, fill, surroundings } = context;
  const file = (name: string) => requestPayload(attachedFile(name || "(none chosen)", where, surroundings));
  const mode = body.disabled ? "" : textOf(body.mode);
  if (mode === "raw") {
    const language = textOf(objectOf(objectOf(body.options).raw).language);
    return { body: fill(body.raw), type: RAW_TYPES[language] ?? "text/plain" };
  }
  if (mode === "urlencoded")
    return { body: formText(pairsOf(body.urlencoded, fill)), type: "application/x-www-form-urlencoded" };
  if (mode === "file") return file(fill(objectOf(body.file).src));
  if (mode === "graphql") return { body: graphqlBody(objectOf(body.graphql), fill), type: "application/json" };
  if (mode === "formdata") {
    const parts = keyed(body.formdata).flatMap(({ key, value, type, src, contentType }): Part[] => {
      const part = { name: fill(key), type: textOf(contentType) || undefined };
      if (type !== "file") return [{ ...part, body: fill(value) }];
      const paths = [src].flat().map(fill);
      return paths.map((path) => ({
        ...part,
        type: part.type ?? fileType(path),
        filename: path.replace(/.*[/\\]/, ""),
        ...file(path),
      }));
    });
    return parts.length > 0 ? { parts } : {};
  }
  if (mode) surroundings.note(where, `a body of the mode "${mode}" is not carried over`);
  return {};
}

function graphqlBody({ query, variables, operationName }: JsonObject, fill: Fill): string {
  const head = stringifyJson({ query: fill(query), ...(operationName ? { operationName: fill(operationName) } : {}) });
  const written = fill(isObject(variables) ? stringifyJson(variables) : variables).trim();
  const text = written ? `${head.slice(0, -1)},"variables":${written}}` : head;
  try {
    return stringifyJson(parseJsonAsWritten(text));
  } catch {
    // A variable that stands for a number makes it JSON only once it is filled.
    return text;
  }
}

function credentialOf(auth: JsonObject, { where, fill, surroundings }: ItemContext): string[] | undefined {
  const type = textOf(auth.type) || "noauth";
  // 2.1 lists the settings, and 2.0 has them as a map.
  const settings = auth[type];
  const setting = (name: string, fallback = ""): string =>
    fill(
      (isObject(settings) ? settings[name] : objectsOf(settings).find(({ key }) => key === name)?.value) || fallback,
    );
  if (type === "basic")
    return ["header", "authorization", basicAuthorization(`${setting("username")}:${setting("password")}`)];
  if (type === "bearer") return ["header", "authorization", `Bearer ${setting("token", "{{token}}")}`];
  if (type === "apikey") return [setting("in", "header"), setting("key", "x-api-key"), setting("value", "{{api_key}}")];
  if (type === "oauth2") {
    const token = setting("accessToken", "{{access_token}}");
    if (setting("addTokenTo") === "queryParams") return ["query", "access_token", token];
    return ["header", "authorization", `${setting("headerPrefix", "Bearer").trim()} ${token}`];
  }
  if (type !== "noauth") surroundings.note(where, `${type} authentication is not carried over`);
  return undefined;
}
