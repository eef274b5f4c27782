// Shipped in the bundle. Node's own compile cache needs version 22, and is empty on a fresh CI machine.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";

/** V8 takes bytecode for any source of the same length, and crashes on that of a slightly different Node. */
export function bytecodeFile(file: string, source: Buffer): string {
  const build = JSON.stringify([process.platform, process.versions, process.config]);
  return `${file}.${createHash("sha256").update(build).update(source).digest("hex").slice(0, 16)}.bytecode`;
}

/** A script, from its bytecode if this Node made that. */
export function scriptOf(file: string): Script {
  const source = readFileSync(file);
  const bytecode = bytecodeFile(file, source);
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  return new Script(source.toString(), { filename: file, cachedData });
}
