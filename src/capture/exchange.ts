import { isUtf8 } from "node:buffer";
import type { Answer, HeaderValues, Payload } from "../model/evidence.ts";
import { own, setOwn } from "../model/json.ts";

export type Pair = readonly [name: string, value: string];

export interface Part extends Payload {
  name: string;
  filename?: string;
  type?: string;
}

/** A request as some source holds it, with its answer if that is known. Its texts may hold references. */
export interface Captured extends Payload {
  /** Where it stands in its source, for notes. */
  where: string;
  /** Empty if the source does not say. */
  host: string;
  method: string;
  /** With its query, as sent. */
  path: string;
  headers: Record<string, string>;
  /** A multipart body, in place of `body`. */
  parts?: Part[];
  answer?: Answer;
  /** What it was fetched as: a browser's `xhr`, `image` and so on, or `written` if a person wrote it down. */
  purpose?: string;
  /** The header or query parameter that the source itself says is a credential. */
  credentialName?: string;
  /** The name that a person gave it, and its folders. */
  name?: string;
  tags?: string[];
  /** Variable name to place, where the source itself says what later requests need. */
  capture?: Record<string, string>;
}

/** What a reader tells beside its exchanges. */
export interface Remarks {
  note(where: string, message: string): void;
  drop(reason: string): void;
  /** A value that the source itself marks as secret. */
  secret(name: string, value: string): void;
}

/** A variable inside a text. Unicode's noncharacters keep it apart from a `{{name}}` that is only data. */
export const reference = (name: string): string => `\ufdd0${name.replace(/[^\w.-]|^(?=[^A-Za-z_])/g, "_")}\ufdd1`;
export const REFERENCE = /\ufdd0([\w.-]+)\ufdd1/g;
export const hasReference = (text: string): boolean => text.includes("\ufdd0");

export const aroundReferences = (text: string, change: (piece: string) => string): string =>
  hasReference(text)
    ? text.replace(/(\ufdd0[\w.-]+\ufdd1)|[^\ufdd0]+/g, (piece, kept) => kept ?? change(piece))
    : text && change(text);

export const formEncode = (text: string): string =>
  aroundReferences(text, (piece) => new URLSearchParams({ "": piece }).toString().slice(1));

export const formText = (pairs: Pair[]): string => pairs.map((pair) => pair.map(formEncode).join("=")).join("&");

/** Unlike an answer's, a request's bytes are never transcoded: they have to go out as they came. */
export const requestPayload = (bytes: Buffer): Payload =>
  isUtf8(bytes) ? { body: bytes.toString() } : { body: bytes.toString("base64"), base64: true };

export const bytesOf = ({ body = "", base64 }: Payload): Buffer => Buffer.from(body, base64 ? "base64" : "utf8");

export function joinHeaders(pairs: Iterable<Pair>): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [written, value] of pairs) {
    const name = written.trim().toLowerCase();
    if (name === "" || name.startsWith(":")) continue;
    const earlier = own(headers, name);
    setOwn(headers, name, earlier === undefined ? value : `${earlier}${name === "cookie" ? ";" : ","} ${value}`);
  }
  return headers;
}

export function answerHeaders(pairs: Pair[]): HeaderValues {
  // Firefox and Safari put several cookies into one value.
  const cookies = pairs.filter(([name]) => /^set-cookie$/i.test(name)).flatMap(([, value]) => value.split("\n"));
  return { ...joinHeaders(pairs), ...(cookies.length > 0 && { "set-cookie": cookies }) };
}

/** `Name: value` lines. */
export const headerLines = (text: string): Pair[] =>
  [...text.matchAll(/^([^\s:]+):(.*)$/gm)].map(([, name = "", value = ""]) => [name, value.trim()]);

/** The answer, if it is whole. Links to the legacy itself are marked, so that they equal the candidate's to itself. */
export function usableAnswer({ answer, host }: Captured): Answer | undefined {
  if (!answer || answer.failure) return undefined;
  const text = `${Object.values(answer.headers)} ${answer.body}`.replaceAll("\\/", "/");
  const origin = [`https://${host}`, `http://${host}`].find((each) => host !== "" && text.includes(each));
  return { ...answer, origin };
}
