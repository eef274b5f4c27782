import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { TextDecoder } from "node:util";
import { constants, createGunzip, gunzipSync } from "node:zlib";
import { unreadable } from "../../fixture/document.ts";
import { CutoverError, messageOf } from "../../model/errors.ts";
import type { Json, JsonObject } from "../../model/json.ts";
import { objectOf } from "./loose.ts";

export const SNIFFED_BYTES = 1 << 16;

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function reading<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw unreadable(file, error);
  }
}

function* rawChunks(file: string): Generator<Buffer> {
  const descriptor = openSync(file, "r");
  try {
    for (let size = -1; size !== 0; ) {
      const bytes = Buffer.allocUnsafe(SNIFFED_BYTES);
      size = readSync(descriptor, bytes);
      yield bytes.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

function rawStart(file: string): Buffer {
  const [start] = rawChunks(file);
  return start as Buffer;
}

export const readStart = (file: string): Buffer =>
  reading(file, () => {
    const bytes = rawStart(file);
    return isGzip(bytes)
      ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }).subarray(0, SNIFFED_BYTES)
      : bytes;
  });

export const readBytes = (file: string): Buffer =>
  reading(file, () => {
    const bytes = readFileSync(file);
    return isGzip(bytes) ? gunzipSync(bytes) : bytes;
  });

export async function* readChunks(file: string): AsyncGenerator<Buffer> {
  try {
    const raw = rawChunks(file);
    yield* isGzip(rawStart(file))
      ? pipeline(Readable.from(raw), createGunzip({ chunkSize: SNIFFED_BYTES }), () => undefined)
      : raw;
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** With a `decoder`, the bytes may end in the middle of a character. */
export const decode = (bytes: Buffer, file: string, decoder?: TextDecoder): string =>
  reading(file, () => (decoder ?? new TextDecoder("utf-8", { fatal: true })).decode(bytes, { stream: !!decoder }));

/** `linesLeftOut` of the file stand before the fault and are not in `text`. */
export function parse(text: string, file: string, parser: (text: string) => Json, linesLeftOut = 0): JsonObject {
  try {
    return objectOf(parser(text));
  } catch (error) {
    // The parser's own message quotes the text, which may hold a secret.
    const offset = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = offset === undefined ? undefined : linesLeftOut + text.slice(0, Number(offset)).split("\n").length;
    const mend = "Mend it, or export it again if it was cut short.";
    throw new CutoverError("input", "this is not valid JSON", { position: { file, line }, mend });
  }
}
