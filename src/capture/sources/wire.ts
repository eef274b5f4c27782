import type { IncomingMessage } from "node:http";
import { payloadOf } from "../../compare/body/parse.ts";
import type { Answer } from "../../model/evidence.ts";
import { decodeContent } from "../../targets/decode.ts";
import { answerHeaders, type Captured, joinHeaders, type Pair, requestPayload } from "../exchange.ts";
import { formParts } from "./multipart.ts";
import { splitUrl } from "./url.ts";

/** A message as it crossed the wire, less its framing. */
export interface Message {
  headers: Pair[];
  bytes: Buffer;
}

export const OF_ONE_CONNECTION = /^(connection|keep-alive|proxy-connection)$/i;

export const pairsOf = ({ rawHeaders }: IncomingMessage): Pair[] =>
  rawHeaders.flatMap((name, index): Pair[] => (index % 2 === 0 ? [[name, rawHeaders[index + 1] as string]] : []));

export function capturedRequest(where: string, method: string, target: string, message: Message): Captured {
  const { host = "", ...headers } = joinHeaders(message.headers);
  const path = /^https?:/i.test(target) ? (splitUrl(target)?.path ?? target) : target;
  const parts = formParts(message.bytes, headers["content-type"]);
  return {
    where,
    host: host.toLowerCase(),
    method,
    path,
    headers,
    ...(parts ? { parts } : requestPayload(message.bytes)),
  };
}

export function capturedAnswer(status: number, message: Message, at: number, ms: number): Answer {
  const head = { status, headers: answerHeaders(message.headers), at, ms };
  try {
    return {
      ...head,
      ...payloadOf(decodeContent(message.bytes, String(head.headers["content-encoding"])), head.headers),
    };
  } catch {
    return { ...head, failure: "unreadable" };
  }
}
