import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { LineWriter } from "../io/lines.ts";
import { CutoverError } from "../model/errors.ts";
import { sha256 } from "../model/hash.ts";
import { FILES } from "./format.ts";

export const UNFINISHED = ".unfinished-";

/**
 * Builds a packet in a hidden folder and moves it into place when it is whole, so that a run that is killed leaves
 * nothing that passes for a packet. An earlier packet in the way is moved aside, never overwritten.
 */
export class PacketWriter {
  /** Where the files are until `commit`. */
  readonly staging: string;
  /** The SHA-256 of each finished file. */
  readonly digests = new Map<string, string>();
  readonly #destination: string;
  readonly #open = new Map<string, LineWriter>();

  constructor(destination: string) {
    const exists = existsSync(destination);
    const isPacket = [FILES.summary, FILES.run].every((name) => existsSync(join(destination, name)));
    const isEmpty =
      exists &&
      statSync(destination).isDirectory() &&
      readdirSync(destination).every((name) => name.startsWith(UNFINISHED));
    if (exists && !isEmpty && !isPacket) {
      throw new CutoverError("usage", `${destination} holds something that is not a packet`, {
        mend: "Give --out a new or empty folder.",
      });
    }
    this.#destination = destination;
    // An empty folder may be a mount point, which cannot be replaced, so then the work is done inside it.
    const hidden = UNFINISHED + randomBytes(4).toString("hex");
    this.staging = isEmpty
      ? join(destination, hidden)
      : join(dirname(destination), `${hidden}-${basename(destination)}`);
    mkdirSync(join(this.staging, "inputs"), { recursive: true });
  }

  write(name: string, content: string): void {
    writeFileSync(join(this.staging, name), content, { flush: true });
    this.digests.set(name, sha256(content));
  }

  writeJson(name: string, value: unknown): void {
    this.write(name, `${JSON.stringify(value, null, 2)}\n`);
  }

  lines(name: string): LineWriter {
    const writer = new LineWriter(join(this.staging, name));
    this.#open.set(name, writer);
    return writer;
  }

  finishLines(): void {
    for (const [name, writer] of this.#open) this.digests.set(name, writer.finish());
    this.#open.clear();
  }

  /** Returns where an earlier packet was moved to. */
  commit(): string | undefined {
    const destination = this.#destination;
    if (dirname(this.staging) === destination) {
      const last: string[] = [FILES.decision, FILES.summary];
      const names = readdirSync(this.staging).sort((left, right) => last.indexOf(left) - last.indexOf(right));
      for (const name of names) renameSync(join(this.staging, name), join(destination, name));
      for (const name of readdirSync(destination))
        if (name.startsWith(UNFINISHED)) rmSync(join(destination, name), { recursive: true });
      return undefined;
    }
    const aside = existsSync(destination) ? unusedName(`${destination}.earlier`) : undefined;
    if (aside) renameSync(destination, aside);
    try {
      renameSync(this.staging, destination);
    } catch (error) {
      if (aside) renameSync(aside, destination);
      throw error;
    }
    return aside;
  }

  discard(): void {
    for (const writer of this.#open.values()) writer.close();
    rmSync(this.staging, { recursive: true, force: true });
  }
}

export function unusedName(path: string): string {
  let name = path;
  for (let count = 2; existsSync(name); count++) name = `${path}-${count}`;
  return name;
}
