import { existsSync, statSync } from "node:fs";
import { CutoverError } from "../../model/errors.ts";
import { isObject, type JsonObject, parseJson } from "../../model/json.ts";
import type { Captured } from "../exchange.ts";
import { LOG_LINE, readAccessLog } from "./access-log.ts";
import { decode, parse, readBytes, readStart, SNIFFED_BYTES } from "./bytes.ts";
import { MENTIONS_CURL, readCurl } from "./curl/read.ts";
import type { Surroundings } from "./files.ts";
import { PAYLOAD_HEADING, readGoReplay } from "./goreplay.ts";
import { readHar } from "./har.ts";
import { harInPieces } from "./har-pieces.ts";
import { objectOf } from "./loose.ts";
import { readPostman } from "./postman/read.ts";

export type SourceKind = "har" | "postman" | "curl" | "goreplay" | "access-log";

export interface Source {
  kind: SourceKind;
  exchanges: Iterable<Captured> | AsyncIterable<Captured>;
}

export const KNOWN_SOURCES =
  "Cutover reads HAR, Postman 2.0 and 2.1 collections, curl commands, GoReplay files, and nginx or Apache access logs.";
const HAR_START = /^\s*\{\s*"log"/;

/** Tells the kind from the content. `environments` are Postman's. */
export async function openSource(file: string, environments: string[], surroundings: Surroundings): Promise<Source> {
  // A pipe can be read only once.
  const isHar =
    existsSync(file) && statSync(file).isFile() && HAR_START.test(new TextDecoder().decode(readStart(file)));
  const har = isHar && (await harInPieces(file));
  return har
    ? { kind: "har", exchanges: readHar(har.creator, har.logs, surroundings) }
    : readWhole(file, environments, surroundings);
}

function readWhole(file: string, environments: string[], surroundings: Surroundings): Source {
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
  const document = parse(decode(bytes, file), file, HAR_START.test(start) ? JSON.parse : parseJson);
  if (isObject(document.log))
    return { kind: "har", exchanges: readHar(objectOf(document.log.creator), [document.log], surroundings) };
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
  const start = new TextDecoder().decode(readStart(file));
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
