import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { exportsOf, isTypeScript } from "../fixture/user-code.ts";

const REACHES_OUT = /\b(?:import|require|exports|__dirname|__filename)\b/;

/** The JavaScript of a TypeScript file that needs nothing from where it lies. */
async function selfContained(file: string): Promise<string | undefined> {
  const source = await readFile(file, "utf8");
  if (!/\.m?ts$/.test(file) || REACHES_OUT.test(source)) return undefined;
  const { transform, stop } = await import("esbuild");
  const options = { loader: "ts", sourcefile: file, target: `node${process.versions.node}` } as const;
  return (await transform(source, options).finally(stop)).code;
}

/** A target's exports. The TypeScript loader doubles a process's start, so a file with no imports goes without. */
export async function loadTarget(file: string): Promise<Record<string, unknown>> {
  const url = pathToFileURL(file).href;
  const code = await selfContained(file);
  if (code) return exportsOf(await import(`data:text/javascript,${encodeURIComponent(`${code}//# sourceURL=${url}`)}`));
  if (isTypeScript(file)) await import("tsx");
  return exportsOf(await import(url));
}
