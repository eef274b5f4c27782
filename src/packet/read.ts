import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CutoverError, messageOf } from "../model/errors.ts";
import { FILES, PACKET_FORMAT, type RunRecord } from "./format.ts";

export function readPacketFile<Content>(packet: string, name: string): Content {
  const file = join(packet, name);
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw new CutoverError(
      "packet",
      existsSync(file) ? `this file is damaged: ${messageOf(error)}` : "this file of the packet is missing",
      { position: { file } },
    );
  }
}

export function readRunRecord(packet: string): RunRecord {
  if (!existsSync(join(packet, FILES.summary))) {
    throw new CutoverError("packet", `${packet} is not a finished packet`, {
      mend: "Name the folder that cutover replay wrote.",
    });
  }
  const run = readPacketFile<RunRecord>(packet, FILES.run);
  if (run.format !== PACKET_FORMAT) {
    throw new CutoverError(
      "packet",
      `${packet} has format ${run.format}, and this Cutover reads format ${PACKET_FORMAT}`,
      { mend: "Upgrade Cutover." },
    );
  }
  return run;
}
