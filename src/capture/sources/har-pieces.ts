import { CutoverError } from "../../model/errors.ts";
import type { JsonObject } from "../../model/json.ts";
import { ArrayCuts } from "./array-cuts.ts";
import { decode, parse, readChunks } from "./bytes.ts";
import { objectOf } from "./loose.ts";

const CLOSE = Buffer.from("]}}");
/** Stands for the entries before a piece, which starts with a comma. What is no object is no entry. */
const EARLIER = Buffer.from("0");
const BARE_HEAD = Buffer.from('{"log":{"entries":[');

/** Enough for the list of pages, which browsers put before the entries. */
const LONGEST_HEAD = 1 << 22;

/** All up to the bracket that opens the entries, and its log. */
async function headOf(file: string): Promise<{ head: Buffer; log: JsonObject } | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(file)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= LONGEST_HEAD) break;
  }
  const start = Buffer.concat(chunks);
  for (const { 0: key, index } of [...start.toString("latin1").matchAll(/"entries"\s*:\s*\[/g)].slice(0, 10)) {
    const head = start.subarray(0, index + key.length);
    try {
      const log = objectOf(parse(decode(Buffer.concat([head, CLOSE]), file), file, JSON.parse).log);
      if (Array.isArray(log.entries) && log.entries.length === 0) return { head, log };
    } catch {
      // The key is one of something else, or the file has a fault that reading it whole will name.
    }
  }
  return undefined;
}

/** Small HARs that together hold the file's entries. The last has all that follows them. */
async function* pieces(
  file: string,
  head: Buffer,
): AsyncGenerator<{ parts: Buffer[]; offset: number; isLast: boolean }> {
  const cuts = new ArrayCuts();
  let parts: Buffer[] = [BARE_HEAD];
  let [offset, read] = [0, 0];
  for await (const whole of readChunks(file)) {
    const chunk = whole.subarray(Math.max(head.length - read, 0));
    read += whole.length;
    const cut = cuts.lastIn(chunk);
    if (cut < 0) parts.push(chunk);
    else {
      yield { parts: [...parts, chunk.subarray(0, cut), CLOSE], offset, isLast: false };
      [parts, offset] = [[BARE_HEAD, EARLIER, chunk.subarray(cut)], read - chunk.length + cut];
    }
  }
  yield { parts, offset, isLast: true };
}

/** The error that the whole file would give: bytes that are not UTF-8 come first, and a line counts from its top. */
async function fault(file: string, head: Buffer, offset: number, parts: Buffer[]): Promise<void> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let [lines, read] = [0, 0];
  for await (const chunk of readChunks(file)) {
    decode(chunk, file, decoder);
    const before = chunk.subarray(0, Math.max((offset || head.length) - read, 0));
    for (let at = before.indexOf(10); at >= 0; at = before.indexOf(10, at + 1)) lines++;
    read += chunk.length;
  }
  parse(decode(Buffer.concat(parts), file), file, JSON.parse, lines);
}

async function* logs(file: string, head: Buffer, wanted: "all" | "last"): AsyncGenerator<JsonObject> {
  for await (const { parts, offset, isLast } of pieces(file, head)) {
    if (wanted === "last" && !isLast) continue;
    let log: JsonObject;
    try {
      log = objectOf(parse(decode(Buffer.concat(parts), file), file, JSON.parse).log);
    } catch (error) {
      if (wanted === "last") return;
      if (error instanceof CutoverError) await fault(file, head, offset, parts);
      throw error;
    }
    yield log;
  }
}

/** A HAR as a run of logs with a few entries each, so that it is never held whole. Undefined if it has no entries near its start. */
export async function harInPieces(
  file: string,
): Promise<{ creator: JsonObject; logs: AsyncIterable<JsonObject> } | undefined> {
  const found = await headOf(file);
  if (!found) return undefined;
  let { creator } = found.log;
  // Which program wrote it decides how an entry is read, and a few say so only at the end.
  if (creator === undefined) for await (const last of logs(file, found.head, "last")) creator = last.creator;
  return { creator: objectOf(creator), logs: logs(file, found.head, "all") };
}
