import { percentEncoded } from "../model/percent.ts";

const HTML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
/** Base64 this short turns up by chance. */
const SHORTEST_ENCODED = 8;

/** The same text as formats escape it. These are spellings, and get the same placeholder. */
export function spellings(secret: string): string[] {
  if (/^[\w.-]+$/.test(secret)) return [secret];
  const json = JSON.stringify(secret).slice(1, -1);
  const unicode = (pattern: RegExp, upper: boolean): string =>
    json.replace(pattern, (character) => {
      const hex = character.charCodeAt(0).toString(16).padStart(4, "0");
      return `\\u${upper ? hex.toUpperCase() : hex}`;
    });
  const percent = percentEncoded(secret);
  return [
    ...[secret, json, json.replaceAll("/", "\\/"), JSON.stringify(json).slice(1, -1)],
    ...[
      unicode(/[^ -~]/g, false),
      unicode(/[<>&]/g, false),
      unicode(/[<>&='']/g, false),
      unicode(/[^ -~]|[<>&'+]/g, true),
    ],
    ...[
      percent,
      percent.replace(/%../g, (code) => code.toLowerCase()),
      encodeURIComponent(percent),
      new URLSearchParams({ "": secret }).toString().slice(1),
    ],
    ...[
      secret.replace(/[&<>"']/g, (character) => HTML_ESCAPES[character] as string),
      Buffer.from(secret).toString("latin1"),
    ],
  ];
}

/** The text in hex, and in base64 both by itself and at each offset inside something longer. */
export function encodings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const inside = [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    // The characters at each end also hold bits of the neighbours.
    return encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
  });
  const base64 = [bytes.toString("base64"), bytes.toString("base64").replace(/=+$/, ""), ...inside];
  const urlSafe = base64.map((text) => text.replaceAll("+", "-").replaceAll("/", "_"));
  const hex = bytes.toString("hex");
  return [...base64.flatMap(spellings), ...urlSafe, hex, hex.toUpperCase()].filter(
    (text) => text.length >= SHORTEST_ENCODED,
  );
}
