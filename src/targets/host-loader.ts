import { existsSync } from "node:fs";
import { createRequire, register } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { RequestHandler } from "msw";
import { exportsOf, isTypeScript } from "../fixture/user-code.ts";

/** Undefined means that nothing handles the request. */
export type Handler = (makeRequest: (origin?: string) => Request) => Promise<Response | undefined>;

async function loadTarget(file: string, code?: string): Promise<Record<string, unknown>> {
  const url = pathToFileURL(file).href;
  if (code) return exportsOf(await import(`data:text/javascript,${encodeURIComponent(`${code}//# sourceURL=${url}`)}`));
  if (isTypeScript(file)) await import("tsx");
  return exportsOf(await import(url));
}

export async function moduleHandler(file: string, code?: string): Promise<Handler> {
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

export async function mswHandler(file: string, code?: string): Promise<Handler> {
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
