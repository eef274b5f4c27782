import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { record } from "../../src/index.ts";
import { everythingIn, folder, replayed, start } from "../support/cli.ts";
import { processFixture, serve, withChange } from "../support/servers.ts";

const SHOP = `
const [sessions, orders] = [new Set(), new Map()];
function handle({ method, path, headers, json }) {
  if (path === "/login") {
    const token = randomUUID();
    sessions.add("Bearer " + token);
    return json().password === "hush-pass" ? { body: { token } } : { status: 401 };
  }
  if (!sessions.has(headers.authorization)) return { status: 401 };
  if (method === "GET") return { body: orders.get(path.split("/")[2]) };
  const order = { id: randomUUID(), cents: changed ? 6 : 5 };
  orders.set(order.id, order);
  return { status: 201, body: order };
}`;

test("a recorded session replays on fresh servers, with their own tokens and ids", async () => {
  const legacy = await serve(new Function("randomUUID", "changed", `${SHOP} return handle;`)(randomUUID, false));
  const cwd = processFixture(SHOP, "", { cases: "out/shop.yaml", include: "out/shop.identities.yaml" });
  const { child, done } = start(
    ["record", "--legacy", legacy.url, "--out", "out/shop.yaml", "--answers", "--format", "json"],
    { cwd },
  );
  onTestFinished(() => void child.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(await once(child.stderr, "data"));
  const call = async (path, body, token) => {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    return (await fetch(url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) })).json();
  };
  const { token } = await call("/login", { password: "hush-pass" });
  const order = await call("/orders", { sku: "desk" }, token);
  await vi.waitFor(() => expect(readFileSync(join(cwd, "out/shop.yaml"), "utf8")).toContain("post-orders"), 30_000);
  expect(await call(`/orders/${order.id}`, undefined, token)).toEqual(order);
  child.kill("SIGINT");
  const { code, stdout } = await done;
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { cases: 3, answers: 3, environment: ["SHOP_PASSWORD"] }]);
  expect(everythingIn(join(cwd, "out"))).not.toMatch(new RegExp(`hush|${token}`));

  const against = (change) => replayed(cwd, { env: { ...withChange(change).env, SHOP_PASSWORD: "hush-pass" } });
  const [go, hold] = await Promise.all([against(""), against("price")]);
  expect(go.code, go.stdout + go.stderr).toBe(0);
  expect(Object.keys(go.grades)).toEqual(["post-login", "post-orders", "get-orders-order-id"]);
  expect([hold.code, hold.causes[0]]).toEqual([1, "value-changed $.cents"]);
});

async function recording(legacy) {
  const running = await record({ legacy, out: "cases.jsonl", cwd: folder() });
  onTestFinished(async () => void (await running.stop()));
  return running;
}

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const answerTo = async (url, options, body) => (await once(request(url, options).end(body), "response"))[0];

test("bytes, paths and repeated headers pass unchanged, also with an offer of HTTP/2", async () => {
  const [zipped, bytes] = [gzipSync("hello"), Buffer.from([0, 255])];
  const legacy = await serve(() => ({
    status: 418,
    headers: { "content-encoding": "gzip", "set-cookie": ["a=1", "b=2"] },
    body: zipped,
  }));
  const { url, stop } = await recording(legacy.url);
  for (const headers of [{}, { connection: "Upgrade", upgrade: "h2c" }]) {
    const answer = await answerTo(url, { method: "PUT", path: "//a/../b?x=%7e", headers }, bytes);
    expect([answer.statusCode, answer.headers["set-cookie"], await buffer(answer)]).toEqual([
      418,
      ["a=1", "b=2"],
      zipped,
    ]);
    expect(legacy.requests.at(-1)).toMatchObject({ method: "PUT", url: "//a/../b?x=%7e", bytes });
  }
  expect((await stop()).cases).toBe(2);
});

test("an answer streams before it ends, and a WebSocket passes", async () => {
  const server = createServer((_, outgoing) => outgoing.write("first")).on("upgrade", (_, socket) => {
    socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
    socket.on("error", () => undefined).pipe(socket);
  });
  const { url, stop } = await recording(await listening(server));
  const answer = await answerTo(url);
  expect(String(await once(answer, "data"))).toBe("first");
  answer.destroy();
  const [, socket] = await once(
    request(url, { headers: { connection: "Upgrade", upgrade: "websocket" } }).end(),
    "upgrade",
  );
  socket.write("ping");
  expect(String(await once(socket, "data"))).toBe("ping");
  socket.destroy();
  expect(await stop()).toMatchObject({
    cases: 0,
    dropped: { "not plain HTTP": 1, "unanswered, cut short or too large": 1 },
  });
});

test("a legacy that hangs up gives a 502 and no case, and a taken port is named", async () => {
  const legacy = await serve(({ socket }) => void socket.destroy());
  const { url, stop } = await recording(legacy.url);
  expect((await answerTo(url)).resume().statusCode).toBe(502);
  expect(await stop()).toMatchObject({ cases: 0, notes: [{ where: ["request 1"] }] });
  const taken = { legacy: legacy.url, listen: String(legacy.port), out: "cases.yaml", cwd: folder() };
  await expect(record(taken)).rejects.toThrow("cannot listen on 127.0.0.1");
});
