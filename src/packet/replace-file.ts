import { randomBytes } from "node:crypto";
import { closeSync, fsyncSync, lstatSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { CutoverError, messageOf } from "../model/errors.ts";
import { UNFINISHED } from "./writer.ts";

const BATCH_LENGTH = 1 << 18;

function writePieces(file: string, pieces: Iterable<string>, durable: boolean): void {
  const descriptor = openSync(file, "w");
  try {
    let batch = "";
    for (const piece of pieces) {
      batch += piece;
      if (batch.length < BATCH_LENGTH) continue;
      writeFileSync(descriptor, batch);
      batch = "";
    }
    writeFileSync(descriptor, batch);
    if (durable) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a file whole or not at all, so that a full disk never damages the one that was there. */
export function replaceFile(file: string, pieces: Iterable<string>): void {
  const draft = join(dirname(file), UNFINISHED + randomBytes(4).toString("hex"));
  try {
    // A device, a pipe or a link is written to, never replaced.
    if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) {
      writePieces(file, pieces, false);
      return;
    }
    mkdirSync(dirname(file), { recursive: true });
    try {
      writePieces(draft, pieces, true);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new CutoverError("usage", `this file could not be written: ${messageOf(error)}`, { position: { file } });
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function refuseInsidePacket(packet: string, file: string): void {
  if (!isInside(packet, file)) return;
  throw new CutoverError("usage", `${file} is inside the packet, where a further file would break its seal`, {
    mend: "Name a file outside it.",
  });
}
