import { createHash, type Hash } from "node:crypto";
import { closeSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";

const CHUNK_BYTES = 1 << 16;
const BATCH_BYTES = 1 << 18;
const NEWLINE = 0x0a;

/** The lines of a UTF-8 file, without holding the file. It throws on bytes that are not UTF-8. */
export function* readLines(file: string): Generator<string> {
  const descriptor = openSync(file, "r");
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true });
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let unfinished = "";
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      const lines = decoder.decode(chunk.subarray(0, size), { stream: true }).split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      yield* lines;
    }
    unfinished += decoder.decode();
    if (unfinished) yield unfinished;
  } finally {
    closeSync(descriptor);
  }
}

/** Writes lines in batches, and digests them on the way. */
export class LineWriter {
  readonly #descriptor: number;
  readonly #hash: Hash | undefined;
  readonly #batch = Buffer.allocUnsafe(BATCH_BYTES);
  #filled = 0;
  #open = true;

  /** A scratch file is neither digested nor forced to the disk. */
  constructor(file: string, { scratch = false } = {}) {
    this.#descriptor = openSync(file, "wx");
    this.#hash = scratch ? undefined : createHash("sha256");
  }

  write(line: string): void {
    const mostBytes = line.length * 3 + 1;
    if (this.#filled + mostBytes > BATCH_BYTES) this.#flush();
    if (mostBytes > BATCH_BYTES) this.#put(Buffer.from(line));
    else this.#filled += this.#batch.write(line, this.#filled);
    this.#batch[this.#filled++] = NEWLINE;
  }

  /** Returns the file's SHA-256. */
  finish(): string {
    this.#flush();
    if (this.#hash) fsyncSync(this.#descriptor);
    this.close();
    return this.#hash?.digest("hex") ?? "";
  }

  close(): void {
    if (this.#open) closeSync(this.#descriptor);
    this.#open = false;
  }

  #flush(): void {
    this.#put(this.#batch.subarray(0, this.#filled));
    this.#filled = 0;
  }

  #put(bytes: Buffer): void {
    this.#hash?.update(bytes);
    writeFileSync(this.#descriptor, bytes);
  }
}
