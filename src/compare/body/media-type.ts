import { MIMEType } from "node:util";
import { RecentMap } from "../../model/maps.ts";

export interface MediaType {
  /** Lower case, without parameters. */
  essence: string;
  charset: string | undefined;
  boundary: string | undefined;
  /** With the parameters that carry meaning, in one spelling. */
  meaning: string;
}

const DEFAULT_CHARSET = /^(utf-?8|us-ascii)$/;
const known = new RecentMap<string, MediaType>(256);

export function parseMediaType(header: string | string[] | undefined): MediaType | undefined {
  if (header === undefined) return undefined;
  const text = String(header);
  let type = known.get(text);
  if (!type) {
    type = read(text);
    known.set(text, type);
  }
  return type;
}

function read(text: string): MediaType {
  try {
    const { essence, params } = new MIMEType(text);
    const declared = params.get("charset")?.toLowerCase();
    const charset = declared && !DEFAULT_CHARSET.test(declared) ? declared : undefined;
    const others = [...params].filter(([name]) => name !== "charset" && name !== "boundary");
    const parameters = [...others, ...(charset ? [["charset", charset]] : [])].map((pair) => pair.join("=")).sort();
    return {
      essence,
      charset,
      boundary: params.get("boundary") ?? undefined,
      meaning: [essence, ...parameters].join("; "),
    };
  } catch {
    // A header that is no media type is still compared, as text.
    return { essence: text.toLowerCase(), charset: undefined, boundary: undefined, meaning: text };
  }
}
