import { CutoverError } from "../../model/errors.ts";
import { type Captured, headerLines, joinHeaders, type Remarks } from "../exchange.ts";
import { capturedAnswer, capturedRequest, type Message } from "./wire.ts";

/** A payload's kind (1 a request, 2 its answer, 3 the answer to a replay), its id, and its time in nanoseconds. */
export const PAYLOAD_HEADING = /^([123]) (\w{8,}) (\d+)(?: -?\d+)*\r?\n/;
const SEPARATOR = Buffer.from("\n🐵🙈🙉\n");

interface Recorded {
  number: number;
  at: number;
  bytes: Buffer;
}

export function* readGoReplay(file: Buffer, remarks: Remarks): Generator<Captured> {
  // Lengths and chunks count bytes, so the messages cannot be read once an editor has changed them.
  if (/^[123] [^\n]*\r\n|^[^\n]*\n[^\n]*HTTP\/1\.[01][^\r\n]*\n/.test(file.toString("latin1", 0, 16_384))) {
    throw new CutoverError("input", "the line ends of this GoReplay file were changed", {
      mend: "Import it as GoReplay wrote it. In git, mark it as binary.",
    });
  }
  const requests: { request: Recorded; answer?: Recorded }[] = [];
  const waiting = new Map<string, (typeof requests)[number]>();
  const early = new Map<string, Recorded>();
  for (let start = 0, number = 1; start < file.length; number++) {
    const found = file.indexOf(SEPARATOR, start);
    const payload = file.subarray(start, found < 0 ? file.length : found);
    start += payload.length + SEPARATOR.length;
    const [heading, kind, id = "", time] = PAYLOAD_HEADING.exec(payload.toString("latin1", 0, 200)) ?? [];
    const recorded = { number, at: Math.round(Number(time) / 1e6), bytes: payload.subarray(heading?.length) };
    if (kind === "1") {
      const pair = { request: recorded, answer: early.get(id) };
      requests.push(pair);
      if (!early.delete(id)) waiting.set(id, pair);
    } else if (kind === "2") {
      const pair = waiting.get(id);
      if (pair) pair.answer = recorded;
      else early.set(id, recorded);
      waiting.delete(id);
    } else if (!kind && payload.toString().trim()) remarks.drop("unreadable");
  }
  for (const { request, answer } of requests) {
    const where = `payload ${request.number}`;
    const sent = parseMessage(request.bytes);
    const [, method, target] = /^([A-Z-]+) (\S+) HTTP\/1\.[01]$/.exec(sent?.firstLine ?? "") ?? [];
    if (!sent || !method || !target || sent.cutShort) {
      remarks.drop("unreadable");
      remarks.note(where, "this is no whole HTTP/1 request");
      continue;
    }
    const captured = capturedRequest(where, method, target, sent);
    const got = answer && parseMessage(answer.bytes);
    const status = Number(/^HTTP\/1\.[01] (\d{3})/.exec(got?.firstLine ?? "")?.[1]);
    if (answer && got && status && (!got.cutShort || method === "HEAD" || status === 304))
      captured.answer = capturedAnswer(status, got, request.at, Math.max(answer.at - request.at, 0));
    yield captured;
  }
}

function parseMessage(whole: Buffer): (Message & { firstLine: string; cutShort: boolean }) | undefined {
  const headEnd = whole.indexOf("\r\n\r\n");
  if (headEnd < 0) return undefined;
  const [firstLine = "", ...lines] = whole.toString("latin1", 0, headEnd).split("\r\n");
  const rest = whole.subarray(headEnd + 4);
  if (/^HTTP\/1\.1 10[023]/.test(firstLine)) return parseMessage(rest);
  const headers = headerLines(lines.join("\n"));
  const { "content-length": declared, "transfer-encoding": framing = "" } = joinHeaders(headers);
  const length = Number(declared ?? rest.length);
  const bytes = /chunked/i.test(framing) ? joinChunks(rest) : rest.length >= length && rest.subarray(0, length);
  return { firstLine, headers, bytes: bytes || Buffer.alloc(0), cutShort: !bytes };
}

function joinChunks(framed: Buffer): Buffer | undefined {
  const chunks: Buffer[] = [];
  for (let start = 0; ; ) {
    const lineEnd = framed.indexOf("\r\n", start);
    const size = lineEnd < 0 ? Number.NaN : Number.parseInt(framed.toString("latin1", start, lineEnd), 16);
    if (!(size > 0)) return size === 0 ? Buffer.concat(chunks) : undefined;
    chunks.push(framed.subarray(lineEnd + 2, lineEnd + 2 + size));
    start = lineEnd + size + 4;
  }
}
