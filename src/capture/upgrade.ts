import type { ClientRequest, IncomingMessage, Server } from "node:http";
import { type Duplex, pipeline } from "node:stream";
import type { Pair } from "./exchange.ts";
import { OF_ONE_CONNECTION, pairsOf } from "./sources/wire.ts";

const heading = (firstLine: string, headers: Pair[]): Buffer =>
  Buffer.from([firstLine, ...headers.map((pair) => pair.join(": ")), "\r\n"].join("\r\n"), "latin1");

const statusLine = ({ statusCode, statusMessage }: IncomingMessage): string =>
  `HTTP/1.1 ${statusCode} ${statusMessage}`;

/** Joins the client to the legacy if that agrees to change the protocol, and else passes its refusal on. */
export function tunnel(upstream: ClientRequest, socket: Duplex, head: Buffer): void {
  for (const side of [upstream, socket]) side.on("error", () => socket.destroy());
  upstream.on("upgrade", (answer, far, farHead) => {
    socket.write(Buffer.concat([heading(statusLine(answer), pairsOf(answer)), farHead]));
    far.setTimeout(0).write(head);
    pipeline(socket, far, socket, () => undefined);
  });
  upstream.on("response", (answer) => {
    const headers = pairsOf(answer).filter(
      ([name]) => !OF_ONE_CONNECTION.test(name) && !/^transfer-encoding$/i.test(name),
    );
    socket.write(heading(statusLine(answer), [...headers, ["Connection", "close"]]));
    pipeline(answer, socket, () => undefined);
  });
  upstream.end();
}

/** Hands the request to the server again, without its offer of another protocol. */
export function declineUpgrade(server: Server, incoming: IncomingMessage, socket: Duplex, head: Buffer): void {
  const headers = pairsOf(incoming).filter(([name]) => !/^(upgrade|http2-settings|connection)$/i.test(name));
  socket.unshift(Buffer.concat([heading(`${incoming.method} ${incoming.url} HTTP/1.1`, headers), head]));
  server.emit("connection", socket);
}
