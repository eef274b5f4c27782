// The process behind a `module` or `msw` target: host.js KIND FILE, with PORT set.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire, register } from "node:module";
import { buffer } from "node:stream/consumers";

import type { RequestHandler } from "msw";
import { messageOf } from "../model/errors.ts";
import { loadTarget } from "./host-loader.ts";
import { FAILURE_HEADER, PING_HEADER } from "./host-protocol.ts";

/** Undefined means that nothing handles the request. */
type Handler = (makeRequest: (origin?: string) => Request) => Promise<Response | undefined>;

async function moduleHandler(file: string): Promise<Handler> {
  const exported = await loadTarget(file);
  const app = exported.default as { fetch?: unknown } | undefined;
  const handle = [app?.fetch, app, exported.fetch, exported.handler].find((each) => typeof each === "function");
  if (!handle) throw new Error("it has to export a function from Request to Response: by default, or as `fetch`");
  return async (makeRequest) => {
    const response = await handle.call(app, makeRequest());
    if (typeof response?.arrayBuffer !== "function") throw new Error("it did not return a Response");
    return response;
  };
}

async function mswHandler(file: string): Promise<Handler> {
  try {
    createRequire(file).resolve("msw");
  } catch {
    // A project with no msw of its own gets Cutover's.
    const hook = `export const resolve = (name, context, next) => next(name, name === "msw" ? { ...context, parentURL: ${JSON.stringify(import.meta.url)} } : context)`;
    register(`data:text/javascript,${encodeURIComponent(hook)}`);
  }
  const [exported, { getResponse }] = await Promise.all([loadTarget(file), import("msw")]);
  const handlers = (exported.handlers ?? exported.default) as RequestHandler[];
  if (!Array.isArray(handlers))
    throw new Error("it has to export a list of msw handlers: by default, or as `handlers`");
  // Handlers often name the production origin, and match only a request for it.
  const named = handlers.map(({ info }) => /^https?:\/\/[^/*]+/.exec(String((info as { path?: unknown }).path))?.[0]);
  const origins = [...new Set(named)].sort();
  return async (makeRequest) => {
    for (const origin of origins) {
      const request = makeRequest(origin);
      const response = await getResponse(handlers, request, { baseUrl: new URL(request.url).origin });
      if (response && !response.headers.has("x-msw-intention")) return response;
    }
    return undefined;
  };
}

async function serve(handle: Handler, incoming: IncomingMessage, outgoing: ServerResponse): Promise<unknown> {
  const fail = (failure: string, detail: string): unknown =>
    outgoing
      .writeHead(500, {
        [FAILURE_HEADER]: failure,
        [`${FAILURE_HEADER}-detail`]: encodeURIComponent(Buffer.from(detail.slice(0, 4000)).toString()),
      })
      .end();
  if (incoming.headers[PING_HEADER]) return outgoing.end();
  try {
    const bytes = await buffer(incoming);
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

const [kind, file] = process.argv.slice(2) as [string, string];
try {
  const handle = await (kind === "msw" ? mswHandler : moduleHandler)(file);
  createServer((incoming, outgoing) => serve(handle, incoming, outgoing)).listen(Number(process.env.PORT), "127.0.0.1");
} catch (error) {
  console.error(`${file} did not load: ${messageOf(error)}`);
  process.exit(1);
}
