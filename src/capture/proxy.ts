import { once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { CutoverError, messageOf } from "../model/errors.ts";
import { MAX_BODY_BYTES } from "../targets/decode.ts";
import type { Captured, Remarks } from "./exchange.ts";
import { capturedAnswer, capturedRequest, type Message, OF_ONE_CONNECTION, pairsOf } from "./sources/wire.ts";
import { declineUpgrade, tunnel } from "./upgrade.ts";

export interface Listener extends Pick<Remarks, "drop" | "note"> {
  /** Called once the client has its answer. */
  add(exchange: Captured): void;
}

export interface RunningProxy {
  url: string;
  close(): Promise<void>;
}

const GRACE_MS = 2000;

/** Keeps a copy of what streams by. It gives undefined for a message that was cut short or is too large to replay. */
function copyOf(message: IncomingMessage): () => Message | undefined {
  const chunks: Buffer[] = [];
  let size = 0;
  message.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
    else chunks.length = 0;
  });
  return () =>
    message.readableEnded && size <= MAX_BODY_BYTES
      ? { headers: pairsOf(message), bytes: Buffer.concat(chunks) }
      : undefined;
}

/** Streams both ways as the bytes come. Only `Host` and the headers of the connection itself change. */
export async function startProxy(legacy: URL, host: string, port: number, listener: Listener): Promise<RunningProxy> {
  const client = legacy.protocol === "https:" ? https : http;
  // A kept socket that the legacy has just closed would fail a request that it never saw.
  const agent = new client.Agent({ keepAlive: true, timeout: 900 });
  const base = legacy.pathname.replace(/\/$/, "");
  const tunnels = new Set<Duplex>();
  let count = 0;

  const forward = (incoming: IncomingMessage, upgrades = false): http.ClientRequest => {
    const { method, url = "/" } = incoming;
    const headers = pairsOf(incoming)
      .filter(([name]) => upgrades || !OF_ONE_CONNECTION.test(name))
      .map(([name, value]) => [name, /^host$/i.test(name) ? legacy.host : value]);
    if (!incoming.headers.host) headers.unshift(["Host", legacy.host]);
    const path = `${url}/`.replace("?", "/").startsWith(`${base}/`) ? url : base + url;
    const isFramed = "content-length" in incoming.headers || "transfer-encoding" in incoming.headers;
    // Node would frame a write that has no body as chunks, which many servers refuse.
    if (!isFramed && !/^(GET|HEAD|DELETE|OPTIONS|TRACE)$/.test(method ?? "")) headers.push(["Content-Length", "0"]);
    return client.request(legacy, { method, path, agent, headers: headers.flat() as never });
  };

  const pass = (incoming: IncomingMessage, outgoing: ServerResponse): void => {
    const [where, at, upstream] = [`request ${++count}`, Date.now(), forward(incoming)];
    const sent = copyOf(incoming);
    let got: (() => Message | undefined) | undefined;
    incoming.pipe(upstream);
    upstream.on("response", (answer) => {
      got = copyOf(answer);
      outgoing.sendDate = false;
      const headers = pairsOf(answer).filter(([name]) => !OF_ONE_CONNECTION.test(name));
      outgoing.writeHead(answer.statusCode ?? 502, answer.statusMessage, headers.flat()).flushHeaders();
      pipeline(answer, outgoing, () => undefined);
    });
    upstream.on("error", (error) => {
      if (got || outgoing.destroyed) return;
      listener.note(where, `the legacy did not answer: ${messageOf(error) || (error as NodeJS.ErrnoException).code}`);
      outgoing.writeHead(502, { "content-type": "text/plain" }).end("cutover record: the legacy did not answer\n");
    });
    outgoing.on("close", () => {
      const [request, answer, ms] = [sent(), got?.(), Date.now() - at];
      if (!outgoing.writableFinished) upstream.destroy();
      if (!request || !answer) return listener.drop("unanswered, cut short or too large");
      const exchange = capturedRequest(where, incoming.method ?? "GET", incoming.url ?? "/", request);
      listener.add({ ...exchange, host: legacy.host, answer: capturedAnswer(outgoing.statusCode, answer, at, ms) });
    });
  };

  const server = http.createServer({ requestTimeout: 0, requireHostHeader: false, maxHeaderSize: 1 << 20 }, pass);
  server.on("upgrade", (incoming: IncomingMessage, socket: Duplex, head: Buffer) => {
    // Clients offer HTTP/2 this way on ordinary requests, which have to be recorded as such.
    if (/^h2c$/i.test(incoming.headers.upgrade ?? "")) return declineUpgrade(server, incoming, socket, head);
    listener.drop("not plain HTTP");
    tunnels.add(socket.on("close", () => tunnels.delete(socket)));
    tunnel(forward(incoming, true), socket, head);
  });
  await once(server.listen(port, host), "listening").catch((error) => {
    throw new CutoverError("usage", `cannot listen on ${host}:${port}: ${messageOf(error)}`, {
      mend: "Choose another with --listen.",
    });
  });
  const address = server.address() as AddressInfo;
  return {
    url: `http://${address.family === "IPv6" ? `[${address.address}]` : address.address}:${address.port}`,
    async close() {
      const closed = once(server.close(), "close");
      for (const socket of tunnels) socket.destroy();
      const idle = setInterval(() => server.closeIdleConnections(), 20);
      const late = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await closed;
      clearInterval(idle);
      clearTimeout(late);
      agent.destroy();
    },
  };
}
