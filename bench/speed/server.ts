// Both sides of every workload, in one process. It prints their URLs as a line of JSON.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";

const row = (id: number): object => ({
  id,
  name: `Item ${id}`,
  cents: (id * 7919) % 100_000,
  tags: ["a", "b"],
  open: id % 2 === 0,
});
const rows = (count: number): object[] => Array.from({ length: count }, (_, id) => row(id));

function shuffled(items: object[]): object[] {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((left, right) => left.key - right.key).map(({ item }) => item);
}

function answer({ url = "", headers }: IncomingMessage, isCandidate: boolean): [number, unknown] {
  const [, kind, number] = url.split("/");
  const id = Number(number);
  const order = { ...row(id), lines: rows(5) };
  switch (kind) {
    case "same":
      return [200, order];
    case "drift":
      return [200, { ...order, cents: Number(isCandidate && id % 10 === 0) }];
    case "moved":
      return [200, { data: order }];
    case "noisy":
      return [200, { ...order, requestId: randomUUID(), servedAt: new Date().toISOString() }];
    case "owned": {
      const caller = /^key-of-user-(\d)$/.exec(String(headers["x-api-key"]))?.[1];
      return caller === undefined ? [401, {}] : Number(caller) === id % 10 ? [200, order] : [403, {}];
    }
    case "large":
      return [200, { requestId: randomUUID(), rows: rows(id) }];
    case "shuffled":
      return [200, shuffled(rows(id))];
    default:
      return [404, {}];
  }
}

async function listen(isCandidate: boolean): Promise<string> {
  const server = createServer((request, response) => {
    const [status, body] = answer(request, isCandidate);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

console.log(JSON.stringify({ legacy: await listen(false), candidate: await listen(true) }));
process.stdin.resume().on("end", () => process.exit());
