// The process behind a `module` or `msw` target: host KIND FILE [CHANNEL]. With no channel, it begins at once on PORT.
import { once } from "node:events";
import { closeSync, readFileSync, writeSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { messageOf } from "../model/errors.ts";
import { type Handler, moduleHandler, mswHandler } from "./host-loader.ts";
import { FAILURE_HEADER, type Orders, PING_HEADER } from "./host-protocol.ts";
import { selfContainedSource } from "./self-contained.ts";

async function serve(
  handle: Handler,
  incoming: IncomingMessage,
  bytes: Buffer,
  outgoing: ServerResponse,
): Promise<unknown> {
  const fail = (failure: string, detail: string): unknown =>
    outgoing
      .writeHead(500, {
        [FAILURE_HEADER]: failure,
        [`${FAILURE_HEADER}-detail`]: encodeURIComponent(Buffer.from(detail.slice(0, 4000)).toString()),
      })
      .end();
  if (incoming.headers[PING_HEADER]) return outgoing.end();
  try {
    const init = {
      method: incoming.method,
      headers: incoming.headers as Record<string, string>,
      body: bytes.length > 0 ? bytes : undefined,
    };
    const response = await handle(
      (origin = `http://${incoming.headers.host}`) => new Request(origin + incoming.url, init),
    );
    if (!response) return fail("unreachable", "no msw handler matches");
    if (response.status === 0) return outgoing.socket?.destroy();
    const body = Buffer.from(await response.arrayBuffer());
    return outgoing.writeHead(response.status, [...response.headers].flat()).end(body);
  } catch (error) {
    return fail("crashed", `its handler threw: ${messageOf(error)}`);
  }
}

async function listen(handle: Handler, port: number): Promise<void> {
  const server = createServer((incoming, outgoing) => {
    const chunks: Buffer[] = [];
    incoming.on("data", (chunk) => chunks.push(chunk));
    incoming.on("end", () => serve(handle, incoming, Buffer.concat(chunks), outgoing));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
}

async function main(kind: string, file: string, channel?: string): Promise<void> {
  // Node loads its fetch on first use, which can be while this waits. A file with imports may bring its own, to go first.
  if (selfContainedSource(file)) new Response("");
  const { code, ports }: Orders = channel
    ? JSON.parse(readFileSync(Number(channel), "utf8"))
    : { ports: [Number(process.env.PORT)] };
  const load = kind === "msw" ? mswHandler : moduleHandler;
  // Node keeps one module for one text, so each copy names its port.
  await Promise.all(ports.map(async (port) => listen(await load(file, code && `${code}//${port}\n`), port)));
  if (!channel) return;
  writeSync(Number(channel), "listening");
  closeSync(Number(channel));
}

const [kind, file, channel] = process.argv.slice(2) as [string, string, string?];
function giveUp(error: unknown): never {
  console.error(`${file} did not load: ${messageOf(error)}`);
  process.exit(1);
}
process.on("beforeExit", () => giveUp(new Error("it waits for what never comes")));
main(kind, file, channel).catch(giveUp);
