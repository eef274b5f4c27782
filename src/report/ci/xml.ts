import { printable } from "../printable.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** For text and attributes, in HTML too. XML has no way at all to write most control characters, or half a pair. */
export const escapeXml = (text: string): string =>
  printable(String(text), true)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (character) => ENTITIES[character] as string);
