import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import type { HeaderValues, Payload } from "../../model/evidence.ts";
import { sha256 } from "../../model/hash.ts";
import { deeperThan, type Json, parseJson } from "../../model/json.ts";
import { parseHtml, parseXml } from "./markup.ts";
import { type MediaType, parseMediaType } from "./media-type.ts";
import { fromPairs, markRepeated } from "./repeated.ts";

export type BodyKind = "json" | "json-lines" | "xml" | "html" | "csv" | "form" | "multipart" | "text" | "bytes";

/** A body of any type as one kind of tree, so that one comparison serves them all. */
export interface Body {
  kind: BodyKind;
  value: Json;
  /** It does not parse as its media type says, and is compared as text. */
  malformed?: true;
}

/** Deeper trees are compared as text, which keeps every walk within the stack. */
const MAX_DEPTH = 200;
const require = createRequire(import.meta.url);

type Parser = (text: string, type: MediaType) => Json;
const FORMATS: [RegExp, BodyKind, Parser][] = [
  [/[/+](x-)?(nd-?json|jsonl(ines)?|json-seq)$/, "json-lines", parseJsonLines],
  [/[/+]json$/, "json", parseJson],
  [/^text\/html$/, "html", parseHtml],
  [/[/+]xml$/, "xml", parseXml],
  [/\/(csv|tab-separated-values)$/, "csv", parseTable],
  [/\/x-www-form-urlencoded$/, "form", (text) => fromPairs(new URLSearchParams(text))],
  [/^multipart\//, "multipart", (text, type) => parseMultipart(Buffer.from(text), type)],
];

const formats = new WeakMap<MediaType, { kind?: BodyKind; parse?: Parser }>();

function formatOf(type: MediaType | undefined): { kind?: BodyKind; parse?: Parser } {
  if (!type) return {};
  let format = formats.get(type);
  if (!format) {
    const [, kind, parse] = FORMATS.find(([essence]) => essence.test(type.essence)) ?? [];
    format = { kind, parse };
    formats.set(type, format);
  }
  return format;
}

export function parseBody({ body, base64, headers }: Payload & { headers: HeaderValues }): Body | undefined {
  if (!body) return undefined;
  const type = parseMediaType(headers["content-type"]);
  if (base64) {
    const bytes = Buffer.from(body, "base64");
    const parts = type?.boundary ? attempt("multipart", () => parseMultipart(bytes, type), 0) : undefined;
    return parts ?? { kind: "bytes", value: `${bytes.length} bytes, sha256 ${sha256(bytes)}` };
  }
  const { kind, parse } = formatOf(type);
  // Servers often label JSON as plain text or HTML, or not at all.
  const mislabelled = (!kind || kind === "html") && /^\s*[[{]/.test(body);
  const parsed =
    (mislabelled ? attempt("json", () => parseJson(body), body.length) : undefined) ??
    (type && kind && parse ? attempt(kind, () => parse(body, type), body.length) : undefined);
  return parsed ?? { kind: "text", value: parseLines(body, type), ...(kind && { malformed: true }) };
}

function attempt(kind: BodyKind, parse: () => Json, size: number): Body | undefined {
  try {
    const value = parse();
    return size > 1000 && deeperThan(value, MAX_DEPTH) ? undefined : { kind, value };
  } catch {
    return undefined;
  }
}

function parseJsonLines(text: string): Json {
  const records = text.replaceAll("\u001e", "").split("\n");
  return records.filter((line) => line.trim()).map(parseJson);
}

function parseLines(text: string, type: MediaType | undefined): Json {
  const indentationMatters = type?.essence.endsWith("yaml");
  const lines = text
    .split("\n")
    .map((line) => (indentationMatters ? line.trimEnd() : line.trim().replace(/\s+/g, " ")))
    .filter(Boolean);
  return lines.length > 1 ? markRepeated(lines) : (lines[0] ?? "");
}

function parseTable(text: string, { essence }: MediaType): Json {
  const { parse }: typeof import("csv-parse/sync") = require("csv-parse/sync");
  const firstLine = text.split("\n", 1)[0] as string;
  const delimiter = essence.endsWith("values") ? "\t" : firstLine.includes(";") && !firstLine.includes(",") ? ";" : ",";
  const options = { bom: true, delimiter, relax_column_count: true, relax_quotes: true, skip_empty_lines: true };
  const [columns = [], ...rows] = parse(text, { ...options, record_delimiter: ["\r\n", "\n"] });
  return {
    columns,
    rows: rows.map((cells) => fromPairs(cells.map((cell, index) => [columns[index] ?? `column ${index + 1}`, cell]))),
  };
}

function parseMultipart(bytes: Buffer, { boundary }: MediaType): Json {
  const [, ...parts] = `\r\n${bytes.toString("latin1")}`.split(`\r\n--${boundary}`);
  if (!parts.pop()?.startsWith("--")) throw new Error("the closing boundary is missing");
  return parts.map((part) => {
    const headEnd = part.indexOf("\r\n\r\n");
    const lines = [...part.slice(0, headEnd).matchAll(/^([\w-]+): *(.*)$/gm)];
    const headers = Object.fromEntries(lines.map(([, name = "", value = ""]) => [name.toLowerCase(), value]));
    const content = Buffer.from(part.slice(headEnd + 4), "latin1");
    const body = parseBody({ headers, ...payloadOf(content, headers) })?.value ?? "";
    const { "content-length": _, "content-type": type, ...rest } = headers;
    return { ...rest, "content-type": parseMediaType(type)?.meaning ?? "text/plain", body };
  });
}

const ALWAYS_BYTES = /^(image\/(?!svg)|audio\/|video\/|font\/|application\/(octet-stream|pdf|zip|gzip|.*protobuf))/;

/** Bytes as the evidence holds them: text where they are valid text, else base64. */
export function payloadOf(bytes: Buffer, headers: HeaderValues): Payload {
  if (bytes.length === 0) return {};
  const type = parseMediaType(headers["content-type"]);
  try {
    if (type?.charset) {
      const encodings: typeof import("@exodus/bytes/encoding.js") = require("@exodus/bytes/encoding.js");
      return { body: new encodings.TextDecoder(type.charset, { fatal: true }).decode(bytes) };
    }
    if (!(type && ALWAYS_BYTES.test(type.essence)) && isUtf8(bytes)) return { body: bytes.toString() };
  } catch {
    // Not text in its declared charset: the bytes are what is compared.
  }
  return { body: bytes.toString("base64"), base64: true };
}
