import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { CutoverError, messageOf } from "../model/errors.ts";

const CHUNK_BYTES = 1 << 20;
const [NEWLINE, QUOTE, BACKSLASH] = [0x0a, 0x22, 0x5c];
const ID_KEY = '{"id":';

/** The lines of a packet's file as bytes, so that only those that are shown get decoded. Each is good until the next. */
function* byteLines(packet: string, name: string): Generator<Buffer> {
  const file = join(packet, name);
  if (!existsSync(file)) throw new CutoverError("packet", "this file of the packet is missing", { position: { file } });
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let unfinished: Buffer[] = [];
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      const chunk = buffer.subarray(0, size);
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        const piece = chunk.subarray(start, end);
        yield unfinished.length === 0 ? piece : Buffer.concat([...unfinished.splice(0), piece]);
        start = end + 1;
      }
      if (start < size) unfinished = [...unfinished, Buffer.from(chunk.subarray(start))];
    }
    if (unfinished.length > 0) yield Buffer.concat(unfinished);
  } finally {
    closeSync(descriptor);
  }
}

/** How the line of a trial or a result starts. */
export const idPrefix = (id: string): Buffer => Buffer.from(ID_KEY + JSON.stringify(id));

/** For a few bytes, a loop is several times quicker than a call into `Buffer.compare`. */
export function hasAt(line: Buffer, sought: Buffer, offset = 0): boolean {
  for (let index = sought.length - 1; index >= 0; index--) if (line[offset + index] !== sought[index]) return false;
  return true;
}

export function idOf(line: Buffer): string {
  let end = ID_KEY.length + 1;
  while (end < line.length && line[end] !== QUOTE) end += line[end] === BACKSLASH ? 2 : 1;
  return JSON.parse(line.toString("utf8", ID_KEY.length, end + 1));
}

/** Runs `read`, and blames the file for a line that does not parse. */
export function fromFile<Content>(packet: string, name: string, read: (lines: Iterable<Buffer>) => Content): Content {
  try {
    return read(byteLines(packet, name));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const position = { file: join(packet, name) };
    throw new CutoverError("packet", `this file is damaged: ${messageOf(error)}`, { position });
  }
}
