import { createHash } from "node:crypto";
import { closeSync, lstatSync, openSync, readlinkSync, readSync, statSync } from "node:fs";
import { sha256 } from "../model/hash.ts";
import { belongsToPacket, isOwnOutput, isPaperwork } from "./paperwork.ts";

const chunk = Buffer.allocUnsafe(1 << 18);

function digestContent(file: string, length: number): string | undefined {
  const descriptor = openSync(file, "r");
  try {
    const hash = createHash("sha256");
    let size = readSync(descriptor, chunk);
    const isText = !chunk.subarray(0, size).includes(0);
    if (isText && isPaperwork(file, chunk.toString("utf8", 0, size), size === length)) return undefined;
    let heldBack = "";
    for (; size > 0; size = readSync(descriptor, chunk)) {
      const bytes = chunk.subarray(0, size);
      if (!isText || !(heldBack || bytes.includes(13))) {
        hash.update(bytes);
        continue;
      }
      // A CRLF checkout is the same source. The pair may straddle two chunks.
      const text = (heldBack + bytes.toString("latin1")).replaceAll("\r\n", "\n");
      heldBack = text.endsWith("\r") ? "\r" : "";
      hash.update(heldBack ? text.slice(0, -1) : text, "latin1");
    }
    return hash.update(heldBack).digest("hex");
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined for what is no part of a candidate: Cutover's own paperwork, a deleted file, a socket. */
export function digestSourceFile(file: string): string | undefined {
  const entry = lstatSync(file, { throwIfNoEntry: false });
  if (!entry || belongsToPacket(file)) return undefined;
  const target = entry.isSymbolicLink() ? statSync(file, { throwIfNoEntry: false }) : entry;
  if (target?.isFile()) return isOwnOutput(target) ? undefined : digestContent(file, target.size);
  return entry.isSymbolicLink() ? sha256(`link to ${readlinkSync(file)}`) : undefined;
}
