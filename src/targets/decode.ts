import zlib from "node:zlib";

/** The largest body, before and after decoding. */
export const MAX_BODY_BYTES = 64 * 1024 * 1024;

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Buffer;

const DECODERS = new Map<string, Decoder | undefined>([
  ["gzip", zlib.gunzipSync],
  ["x-gzip", zlib.gunzipSync],
  ["br", zlib.brotliDecompressSync],
  // Some servers leave off the zlib header, whose first byte names method 8.
  [
    "deflate",
    (bytes, options) => (((bytes[0] ?? 0) & 0x0f) === 8 ? zlib.inflateSync : zlib.inflateRawSync)(bytes, options),
  ],
  ["zstd", (zlib as { zstdDecompressSync?: Decoder }).zstdDecompressSync],
]);

/** Undoes the content codings. Like a browser, it passes over a name that is no coding, such as `utf-8`. */
export function decodeContent(bytes: Buffer, codings: string): Buffer {
  let decoded = bytes;
  for (const coding of codings
    .toLowerCase()
    .split(/\s*,\s*/)
    .reverse()) {
    if (!DECODERS.has(coding) || decoded.length === 0) continue;
    const decode = DECODERS.get(coding);
    if (!decode) throw new Error(`${coding} needs Node 22.15 or later`);
    decoded = decode(decoded, { maxOutputLength: MAX_BODY_BYTES });
  }
  return decoded;
}
