import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { CutoverError } from "../model/errors.ts";

/** Asks at the terminal, and shows nothing of what is typed. */
export async function askPassphrase(): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: nowhere, terminal: true });
  const stop = new AbortController();
  reader.on("SIGINT", () => stop.abort()).on("close", () => stop.abort());
  process.stderr.write("Passphrase: ");
  try {
    return await reader.question("", { signal: stop.signal });
  } catch {
    throw new CutoverError("interrupted", "nothing was signed");
  } finally {
    reader.close();
    process.stderr.write("\n");
  }
}
