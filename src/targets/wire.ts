import type { Failure, HeaderValues } from "../model/evidence.ts";
import { MAX_BODY_BYTES } from "./decode.ts";

export const CUT_SHORT = "the answer was cut short";
export const TOO_LARGE = `more than ${MAX_BODY_BYTES >> 20} MiB`;

export function joinRepeats(headers: HeaderValues): HeaderValues {
  for (const name in headers) {
    const value = headers[name] as string | string[];
    if (name === "set-cookie") headers[name] = [value].flat();
    else if (Array.isArray(value)) headers[name] = value.join(", ");
  }
  return headers;
}

export function describeError(error: Error, connected: boolean, answering: boolean): [Failure, string] {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (code === "UND_ERR_INVALID_ARG" || code === "UND_ERR_NOT_SUPPORTED") return ["unsent", error.message];
  if (!connected || /^ERR_(SSL|TLS)/.test(code))
    return ["unreachable", /^E[A-Z]+$/.test(code) ? code : error.message.split("\n", 1)[0] || code];
  if (error.name === "HTTPParserError" || code === "UND_ERR_HEADERS_OVERFLOW") return ["unreadable", error.message];
  return ["reset", answering ? CUT_SHORT : "before any answer"];
}
