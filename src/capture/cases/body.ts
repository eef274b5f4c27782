import type { CaseRequest } from "../../model/case.ts";
import {
  isObject,
  type Json,
  type JsonObject,
  parseJsonAsWritten,
  type Scalar,
  stringifyJson,
} from "../../model/json.ts";
import { ensure } from "../../model/maps.ts";
import type { Path } from "../../model/place.ts";
import { decodeContent } from "../../targets/decode.ts";
import { bytesOf, type Captured, formText, type Pair, type Part, requestPayload } from "../exchange.ts";
import type { Secrets } from "./secrets.ts";

/** Gives a field's value as the case holds it: as it is, or as a reference. */
export type Field = (path: Path, value: Scalar) => Scalar;
type Body = Pick<CaseRequest, "body" | "text" | "form" | "multipart" | "base64">;

interface Known {
  secrets: Secrets;
  isCaptured(text: string): boolean;
}

const DEEPEST = 200;

/** A body is written as fields where they give the same bytes again, or where one of them had to be replaced. */
export function caseBody(
  exchange: Captured,
  headers: Map<string, string>,
  field: Field,
  { secrets, isCaptured }: Known,
): Body {
  if (exchange.parts)
    return { multipart: grouped(exchange.parts.map((part) => [part.name, casePart(part, field, secrets)])) };
  const { body: text, base64 } = uncompressed(exchange, headers);
  if (!text) return {};
  if (base64) return { base64: bytesUnlessSecret(text, secrets) };
  const type = headers.get("content-type") ?? "";
  const parsed = /^\s*[[{]/.test(text) && type ? withFields(text, field) : undefined;
  // As a field, a collection's "{{id}}" would take the type of what was captured, where Postman sends text.
  const isPlainJson = /json/.test(type) && !isCaptured(text);
  // In a collection, white space is the editor's and no part of the request.
  if (parsed && (parsed.changed || (isPlainJson && (exchange.name || stringifyJson(parsed.value) === text))))
    return { body: parsed.value };
  if (!parsed && /x-www-form-urlencoded/.test(type) && /^[^\s{<]+=/.test(text)) {
    const sent = [...new URLSearchParams(text)];
    const pairs = sent.map(([name, value]): Pair => [name, String(field([name], value))]);
    const form = grouped(pairs);
    const again = Object.entries(form).flatMap(([name, values]) =>
      [values].flat().map((each): Pair => [name, String(each)]),
    );
    if (formText(pairs) !== formText(sent) || formText(again) === text) return { form };
  }
  return { text: secrets.inText(text) };
}

function withFields(text: string, field: Field): { value: Json; changed: boolean } | undefined {
  let changed = false;
  const visit = (value: Json, path: Path): Json => {
    if (path.length > DEEPEST) throw new RangeError("too deep to write as fields");
    if (Array.isArray(value)) return value.map((member, index) => visit(member, [...path, index]));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, visit(member, [...path, key])]));
    const replaced = field(path, value);
    changed ||= replaced !== value;
    return replaced;
  };
  try {
    const value = visit(parseJsonAsWritten(text), []);
    return { value, changed };
  } catch {
    return undefined;
  }
}

/** A secret inside a compressed body could not be seen. */
function uncompressed(exchange: Captured, headers: Map<string, string>): Pick<Captured, "body" | "base64"> {
  const coding = headers.get("content-encoding") ?? "";
  if (!/gzip|br|deflate|zstd/.test(coding) || !exchange.body) return exchange;
  try {
    const payload = exchange.base64 ? requestPayload(decodeContent(bytesOf(exchange), coding)) : exchange;
    headers.delete("content-encoding");
    return payload;
  } catch {
    return exchange;
  }
}

/** A variable cannot stand for a piece of encoded bytes, so bytes that hold a secret are one as a whole. */
function bytesUnlessSecret(base64: string, secrets: Secrets): string {
  const text = Buffer.from(base64, "base64").toString("latin1");
  return secrets.withoutKnown(secrets.inText(text)) === text ? base64 : secrets.hide("body", base64);
}

function casePart({ name, filename, type, body = "", base64 }: Part, field: Field, secrets: Secrets): Json {
  const content: JsonObject = base64
    ? { base64: bytesUnlessSecret(body, secrets) }
    : { text: filename ? secrets.inText(body) : String(field([name], body)) };
  if (!filename && !type && !base64) return content.text as string;
  return { ...(filename && { filename }), ...(type && { type }), ...content };
}

function grouped(pairs: (readonly [string, Json])[]): JsonObject {
  const groups = new Map<string, Json[]>();
  for (const [name, value] of pairs) ensure(groups, name, () => []).push(value);
  return Object.fromEntries(
    [...groups].map(([name, values]) => [name, values.length === 1 ? (values[0] as Json) : values]),
  );
}
