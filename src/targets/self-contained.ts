import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const REACHES_FILES = /\b(?:import|require|exports|__dirname|__filename)\b|\bfrom\s*["']/;
const REACHES_NETWORK = /\b(?:fetch|WebSocket|EventSource|process|global|globalThis|eval|Function)\b/;
/** Two copies would read one clock as they load, or change one built-in twice. */
const FEELS_ITS_PROCESS =
  /\b(?:Date|performance|prototype|__proto__|Reflect|Object\.(?:define|assign|set|freeze)\w*)\b|\b(?:[A-Z]\w*|console|crypto)(?:\.\w+|\[[^\]]{0,200}\])\s*[?|&+]*=[^=]/;

/** The text of a TypeScript module that needs nothing from where it lies. */
export function selfContainedSource(file: string): string | undefined {
  if (!/\.m?ts$/.test(file)) return undefined;
  try {
    const source = readFileSync(file, "utf8");
    return REACHES_FILES.test(source) ? undefined : source;
  } catch {
    // Its host meets the same fault, and reports it.
    return undefined;
  }
}

/** Whether such a module names nothing by which it could open a connection. */
export const staysOffline = (source: string): boolean => !REACHES_NETWORK.test(source);

/** Whether two copies of a module that stays offline behave in one process as they would in two. */
export const canShareProcess = (source: string): boolean => !FEELS_ITS_PROCESS.test(source);

/** Such a module can go without the TypeScript loader, which doubles a process's start. */
export async function toJavaScript(source: string, file: string): Promise<string> {
  // An import would first scan all of this package for its exports.
  const { transform }: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");
  return (await transform(source, { loader: "ts", sourcefile: file, target: `node${process.versions.node}` })).code;
}
