import type { Captured, Remarks } from "../exchange.ts";
import { splitUrl } from "./url.ts";

/** The common and combined formats, with a virtual host in front or more fields behind. */
export const LOG_LINE =
  /^(?:(\S+) )?\S+ \S+ \S+ \[\d[^\]\n]{10,40}\] "([A-Z-]+) ((?:[^\s"\\]|\\.)+)(?: HTTP\/[\d.]+)?" (\d{3}) /m;

/** nginx and Apache write a byte as `\xHH`, and Apache a quote as `\"`. */
const withoutLogEscapes = (target: string): string =>
  target.replace(/\\x([0-9a-f]{2})|\\(.)/gi, (_, hex, character) => {
    if (character) return character;
    const code = Number.parseInt(hex, 16);
    return code > 32 && code < 127 ? String.fromCharCode(code) : `%${hex.toUpperCase()}`;
  });

export function* readAccessLog(bytes: Buffer, remarks: Remarks): Generator<Captured> {
  remarks.note("", 'a log holds no headers or credentials: give the cases that need them an "as"');
  const lineEnd = bytes.includes("\n") ? "\n" : "\r";
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf(lineEnd, start) + 1 || bytes.length;
    const text = bytes.toString("utf8", start, end).trim();
    start = end;
    if (!text) continue;
    const [, virtualHost = "", method, target = ""] = LOG_LINE.exec(text) ?? [];
    const address = /^(\/|https?:)/.test(target) ? splitUrl(withoutLogEscapes(target)) : undefined;
    if (!method || !address) {
      remarks.drop("unreadable");
      remarks.note(`line ${line}`, "this is no request in the common or combined format");
    }
    // Without its body, such a write would be refused by both sides, and pass with nothing compared.
    else if (/^(POST|PUT|PATCH)$/.test(method)) remarks.drop("writes whose body a log does not hold");
    else {
      const host = address.host || virtualHost.toLowerCase();
      yield { where: `line ${line}`, host, method, path: address.path, headers: {} };
    }
  }
}
