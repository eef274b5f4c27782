import { createHash } from "node:crypto";
import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { CutoverError } from "../model/errors.ts";
import type { Subject } from "./decision-record.ts";
import { FILES } from "./format.ts";

/** What a folder really holds: each path with its SHA-256, or with none if it is not a plain file. */
export type Contents = Map<string, string | undefined>;

function digestFile(file: string): string {
  const [descriptor, hash, chunk] = [openSync(file, "r"), createHash("sha256"), Buffer.allocUnsafe(1 << 18)];
  try {
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk))
      hash.update(chunk.subarray(0, size));
    return hash.digest("hex");
  } finally {
    closeSync(descriptor);
  }
}

function* entriesOf(packet: string, prefix: string): Generator<[string, string | undefined]> {
  const entries = readdirSync(join(packet, prefix), { withFileTypes: true });
  if (prefix && entries.length === 0) yield [prefix, undefined];
  for (const entry of entries) {
    const name = prefix + entry.name;
    if (entry.isDirectory()) yield* entriesOf(packet, `${name}/`);
    else yield [name, entry.isFile() ? digestFile(join(packet, name)) : undefined];
  }
}

/** It follows no link, and opens no name that the packet supplies. */
export function readContents(packet: string): Contents {
  const isFolder = statSync(packet, { throwIfNoEntry: false })?.isDirectory();
  const names = isFolder ? readdirSync(packet) : [];
  if (![FILES.decision, FILES.envelope, FILES.run].some((name) => names.includes(name)))
    throw new CutoverError("packet", `${packet} is not a packet`, {
      mend: "Name the folder that cutover replay wrote.",
    });
  return new Map(entriesOf(packet, ""));
}

/** How the folder departs from a statement's subjects. `exempt` are the files that the statement cannot name. */
export function departures(contents: Contents, subjects: readonly Subject[], exempt: readonly string[]): string[] {
  const named = new Set([...exempt, ...subjects.map(({ name }) => name)]);
  const altered = subjects.flatMap(({ name, digest }) => {
    if (!contents.has(name)) return [`${name} is missing`];
    return [undefined, digest.sha256].includes(contents.get(name)) ? [] : [`${name} has changed`];
  });
  const strays = [...contents].flatMap(([name, digest]) => {
    if (!named.has(name)) return [`${name} was added`];
    return digest === undefined ? [`${name} is not a plain file`] : [];
  });
  return [...altered, ...strays];
}
