import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { unreadable } from "../../fixture/document.ts";
import { CutoverError, messageOf } from "../../model/errors.ts";
import { isObject, type Json, type JsonObject, parseJson } from "../../model/json.ts";
import type { Captured } from "../exchange.ts";
import { LOG_LINE, readAccessLog } from "./access-log.ts";
import { MENTIONS_CURL, readCurl } from "./curl/read.ts";
import type { Surroundings } from "./files.ts";
import { PAYLOAD_HEADING, readGoReplay } from "./goreplay.ts";
import { readHar } from "./har.ts";
import { objectOf } from "./loose.ts";
import { readPostman } from "./postman/read.ts";

export type SourceKind = "har" | "postman" | "curl" | "goreplay" | "access-log";

export interface Source {
  kind: SourceKind;
  exchanges: Iterable<Captured>;
}

export const KNOWN_SOURCES =
  "Cutover reads HAR, Postman 2.0 and 2.1 collections, curl commands, GoReplay files, and nginx or Apache access logs.";
const SNIFFED_BYTES = 1 << 16;

/** Tells the kind from the content. `environments` are Postman's. */
export function openSource(file: string, environments: string[], surroundings: Surroundings): Source {
  const refuse = (message: string, mend = KNOWN_SOURCES): never => {
    throw new CutoverError("input", message, { position: { file }, mend });
  };
  const bytes = readBytes(file);
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES));
  if (!/^\s*[{[]/.test(start)) {
    if (PAYLOAD_HEADING.test(start)) return { kind: "goreplay", exchanges: readGoReplay(bytes, surroundings) };
    if (LOG_LINE.test(start)) return { kind: "access-log", exchanges: readAccessLog(bytes, surroundings) };
    const text = decode(bytes, file);
    if (MENTIONS_CURL.test(text)) return { kind: "curl", exchanges: readCurl(text, file, surroundings) };
    return refuse(text.trim() ? "this is no kind of file that can be imported" : "this file is empty");
  }
  // A HAR holds its bodies as text, so none of its numbers needs the slower, exact parser.
  const document = parse(decode(bytes, file), file, /^\s*\{\s*"log"/.test(start) ? JSON.parse : parseJson);
  if (isObject(document.log)) return { kind: "har", exchanges: readHar(document.log, surroundings) };
  const collection = objectOf(document.collection ?? document);
  if (Array.isArray(collection.item))
    return { kind: "postman", exchanges: readPostman(collection, environments.map(readEnvironment), surroundings) };
  if (Array.isArray(document.values)) return { kind: "postman", exchanges: onlyAnEnvironment(surroundings) };
  if (document.requests) refuse("this is a Postman 1 collection", "Export it again as version 2.1.");
  if (document.openapi || document.swagger) refuse("this is a contract", "cutover init makes cases from a contract.");
  return refuse("this JSON is neither a HAR nor a Postman collection");
}

/** False for a case file. */
export function isImportable(file: string): boolean {
  if (/\.(ya?ml|jsonl|ndjson)$/i.test(file)) return false;
  const start = new TextDecoder().decode(readBytes(file).subarray(0, SNIFFED_BYTES));
  const isCases = /^\s*\[/.test(start) || /^(- +)?(id|request|steps):/m.test(start);
  const isOneCase =
    /^\s*\{/.test(start) && /"(request|steps)"\s*:/.test(start) && !/"(entries|item)"\s*:\s*\[/.test(start);
  return !isCases && !isOneCase;
}

function onlyAnEnvironment({ note }: Surroundings): Captured[] {
  note("", "this is a Postman environment: import its collection, and name this file with --environment");
  return [];
}

function readEnvironment(file: string): JsonObject {
  const document = parse(decode(readBytes(file), file), file, parseJson);
  const environment = objectOf(document.environment ?? document);
  if (Array.isArray(environment.values)) return environment;
  throw new CutoverError("input", 'this is no Postman environment: it has no "values"', { position: { file } });
}

function readBytes(file: string): Buffer {
  try {
    const bytes = readFileSync(file);
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes;
  } catch (error) {
    throw unreadable(file, error);
  }
}

function decode(bytes: Buffer, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw unreadable(file, error);
  }
}

function parse(text: string, file: string, parser: (text: string) => Json): JsonObject {
  try {
    return objectOf(parser(text));
  } catch (error) {
    // The parser's own message quotes the text, which may hold a secret.
    const offset = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = offset === undefined ? undefined : text.slice(0, Number(offset)).split("\n").length;
    const mend = "Mend it, or export it again if it was cut short.";
    throw new CutoverError("input", "this is not valid JSON", { position: { file, line }, mend });
  }
}
