import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { folder, replayed } from "./cli.ts";

/**
 * A real server for one test. `handle` gets `{ method, url, path, headers, text, json, socket }` and returns
 * `{ status, headers, body }`, where a body that is not text or bytes is sent as JSON, or nothing to stay silent.
 */
export async function serve(handle, create = createServer) {
  const requests = [];
  const server = create(async (incoming, outgoing) => {
    const bytes = await buffer(incoming);
    const { method, url, headers, socket } = incoming;
    const request = { method, url, path: url.split("?")[0], headers, bytes, text: bytes.toString(), socket };
    requests.push(request);
    const reply = await handle({ ...request, json: () => JSON.parse(request.text) });
    if (!reply) return;
    const isJson = typeof reply.body === "object" && !(reply.body instanceof Uint8Array);
    outgoing.writeHead(reply.status ?? 200, {
      ...(isJson && { "content-type": "application/json" }),
      ...reply.headers,
    });
    outgoing.end(isJson ? JSON.stringify(reply.body) : reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, port: server.address().port, requests };
}

/** Replays cases against two running servers. `service(isCandidate)` makes each one's handler. */
export async function replayServed(service, cases, settings = {}, options = {}) {
  const [legacy, candidate] = [await serve(service(false)), await serve(service(true))];
  const { files, legacy: moreLegacy, candidate: moreCandidate, ...rest } = settings;
  const fixture = {
    legacy: { url: legacy.url, ...moreLegacy },
    candidate: { url: candidate.url, ...moreCandidate },
    cases: ["cases.yaml"],
    ...rest,
  };
  const path = folder({ "fixture.yaml": fixture, "cases.yaml": cases, ...files });
  return { ...(await replayed(path, options)), legacy, candidate, path };
}

/**
 * The source of a server process. `body` runs once, with `changed` true on the candidate, and defines
 * `handle({ method, path, query, headers, text, json })`, which answers as for `serve`.
 */
export const serverSource = (body) => `
import { randomBytes, randomInt, randomUUID } from "node:crypto";
import fs from "node:fs";
import { createServer } from "node:http";
import { text as read } from "node:stream/consumers";
const changed = process.env.CHANGE;
${body}
createServer(async (incoming, outgoing) => {
  const text = await read(incoming);
  const { pathname: path, searchParams: query } = new URL("http://service" + incoming.url);
  const { method, headers } = incoming;
  const reply = (await handle({ method, path, query, headers, text, json: () => JSON.parse(text) })) ?? { status: 404 };
  const isJson = typeof reply.body === "object";
  outgoing.writeHead(reply.status ?? 200, { ...(isJson && { "content-type": "application/json" }), ...reply.headers });
  outgoing.end(isJson ? JSON.stringify(reply.body) : reply.body);
}).listen(process.env.PORT, "127.0.0.1");
`;

/** A fixture whose two sides are processes of one service. CHANGE in the environment reaches the candidate only. */
export function processFixture(body, cases, { files, legacy, candidate, ...settings } = {}) {
  const side = (change, more) => ({ command: "node server.mjs", ...more, env: { CHANGE: change, ...more?.env } });
  const fixture = {
    owner: "Test team",
    legacy: side("", legacy),
    candidate: side("${CHANGE:-}", candidate),
    cases: ["cases.yaml"],
    ...settings,
  };
  return folder({ "server.mjs": serverSource(body), "cases.yaml": cases, "fixture.yaml": fixture, ...files });
}

export const withChange = (change) => ({ env: { CHANGE: change } });
export const get = (id, path, more) => ({ id, request: { path }, ...more });
export const post = (id, path, body, more) => ({ id, request: { method: "POST", path, body }, ...more });
export const keyed = (...names) =>
  Object.fromEntries(names.map((name) => [name, { headers: { "x-api-key": `key-of-${name}` } }]));
