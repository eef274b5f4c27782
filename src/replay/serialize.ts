import { payloadOf } from "../compare/body/parse.ts";
import { type CaseRequest, VARIABLE } from "../model/case.ts";
import type { Payload, SentRequest } from "../model/evidence.ts";
import { asText, isObject, type Json, type JsonObject, mapScalars, stringifyJson } from "../model/json.ts";
import { percentEncoded } from "../model/percent.ts";

export type Variables = (name: string) => Json | undefined;

const BOUNDARY = "cutover-7d5e1c0b9a4f4e62";
const WHOLE_VARIABLE = new RegExp(`^${VARIABLE.source}$`);

export const encodePart = (value: Json): string => percentEncoded(asText(value));

export const fillText = (text: string, variables: Variables, encode = asText): string =>
  text.replace(VARIABLE, (whole, name) => {
    const value = variables(name);
    return value === undefined ? whole : encode(value);
  });

/** A text that is nothing but a variable takes the variable's type, so that a captured number stays a number. */
export function fillValue(value: Json, variables: Variables): Json {
  return mapScalars(value, (scalar) => {
    if (typeof scalar !== "string") return scalar;
    const name = WHOLE_VARIABLE.exec(scalar)?.[1];
    const whole = name === undefined ? undefined : variables(name);
    return whole === undefined ? fillText(scalar, variables) : whole;
  });
}

export function fillRequest(request: CaseRequest, variables: Variables): CaseRequest {
  if (request.literal) return request;
  const { method, path, headers = {}, text, base64, ...structured } = request;
  // A path that starts with a variable is a captured link. Only its path is used, so it cannot lead to another host.
  const link = /^\{\{[^}]*\}\}/.exec(path)?.[0] ?? "";
  const start = fillText(link, variables)
    .replace(/^(?:https?:)?\/\/[^/?]*/, "")
    .replace(/^(?=[^/])/, "/");
  const defined = Object.entries(structured).filter(([, value]) => value !== undefined);
  return {
    ...(fillValue(Object.fromEntries(defined), variables) as JsonObject),
    method,
    path: start + fillText(path.slice(link.length), variables, encodePart) || "/",
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, fillText(value, variables)])),
    text: text && fillText(text, variables),
    base64: base64 && fillText(base64, variables),
  };
}

const pairsOf = (fields: JsonObject): [string, Json][] =>
  Object.entries(fields).flatMap(([name, value]) => [value].flat().map((member): [string, Json] => [name, member]));

export function withQuery(path: string, query: JsonObject | undefined): string {
  const added = query ? pairsOf(query).map(([name, value]) => `${encodePart(name)}=${encodePart(value)}`) : [];
  return added.length === 0 ? path : `${path}${path.includes("?") ? "&" : "?"}${added.join("&")}`;
}

function multipart(fields: JsonObject): Payload {
  const quoted = (text: Json): string => `"${asText(text).replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = pairsOf(fields).flatMap(([name, value]) => {
    const { filename, type, text = "", base64 }: JsonObject = isObject(value) ? value : { text: value };
    const disposition = `form-data; name=${quoted(name)}${filename === undefined ? "" : `; filename=${quoted(filename)}`}`;
    const head = `--${BOUNDARY}\r\nContent-Disposition: ${disposition}\r\n${type ? `Content-Type: ${type}\r\n` : ""}\r\n`;
    return [
      Buffer.from(head),
      base64 ? Buffer.from(asText(base64), "base64") : Buffer.from(asText(text)),
      Buffer.from("\r\n"),
    ];
  });
  return payloadOf(Buffer.concat([...parts, Buffer.from(`--${BOUNDARY}--\r\n`)]), {});
}

/** The request as it goes on the wire. Only what HTTP cannot carry is percent-encoded; nothing is normalised. */
export function serialize({
  method,
  path,
  query,
  headers,
  body,
  text,
  form,
  multipart: parts,
  base64,
}: CaseRequest): SentRequest {
  const sent: SentRequest = {
    method,
    path: withQuery(path, query).replace(/[^!-~]+/g, encodePart),
    headers: { ...headers },
  };
  if (body !== undefined) {
    sent.headers["content-type"] ??= "application/json";
    sent.body = stringifyJson(body);
  } else if (form) {
    sent.headers["content-type"] ??= "application/x-www-form-urlencoded";
    sent.body = new URLSearchParams(
      pairsOf(form).map(([name, value]): [string, string] => [name, asText(value)]),
    ).toString();
  } else if (parts) {
    sent.headers["content-type"] =
      `${sent.headers["content-type"]?.split(";", 1)[0] ?? "multipart/form-data"}; boundary=${BOUNDARY}`;
    Object.assign(sent, multipart(parts));
  } else if (base64) Object.assign(sent, { body: Buffer.from(base64, "base64").toString("base64"), base64: true });
  else if (text) sent.body = text;
  return sent;
}
