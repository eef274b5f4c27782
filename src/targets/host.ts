// The process behind a `module` or `msw` target: host KIND FILE [CHANNEL]. With no channel, it begins at once on PORT.
import { once } from "node:events";
import { closeSync, existsSync, readFileSync, writeSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire, register } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { RequestHandler } from "msw";
import { exportsOf, isTypeScript } from "../fixture/user-code.ts";
import { messageOf } from "../model/errors.ts";
import { FAILURE_HEADER, type Orders, PING_HEADER } from "./host-protocol.ts";
import { selfContainedSource } from "./self-contained.ts";

/** Undefined means that nothing handles the request. */
type Handler = (makeRequest: (origin?: string) => Request) => Promise<Response | undefined>;

async function loadTarget(file: string, code?: string): Promise<Record<string, unknown>> {
  const url = pathToFileURL(file).href;
  if (code) return exportsOf(await import(`data:text/javascript,${encodeURIComponent(`${code}//# sourceURL=${url}`)}`));
  if (isTypeScript(file)) await import("tsx");
  return exportsOf(await import(url));
}

async function moduleHandler(file: string, code?: string): Promise<Handler> {
  const exported = await loadTarget(file, code);
  const app = exported.default as { fetch?: unknown } | undefined;
  const handle = [app?.fetch, app, exported.fetch, exported.handler].find((each) => typeof each === "function");
  if (!handle) throw new Error("it has to export a function from Request to Response: by default, or as `fetch`");
  return async (makeRequest) => {
    const response = await handle.call(app, makeRequest());
    if (typeof response?.arrayBuffer !== "function") throw new Error("it did not return a Response");
    return response;
  };
}

async function mswHandler(file: string, code?: string): Promise<Handler> {
  // `require` also looks in NODE_PATH, which pnpm sets, and `import` does not.
  const isOwn = (modules: string): boolean => file.startsWith(join(modules, "../")) && existsSync(join(modules, "msw"));
  if (!createRequire(file).resolve.paths("msw")?.some(isOwn)) {
    // A project with no msw of its own gets Cutover's.
    const hook = `export const resolve = (name, context, next) => next(name, name === "msw" ? { ...context, parentURL: ${JSON.stringify(import.meta.url)} } : context)`;
    register(`data:text/javascript,${encodeURIComponent(hook)}`);
  }
  const [exported, { getResponse }] = await Promise.all([loadTarget(file, code), import("msw")]);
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
