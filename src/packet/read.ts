import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../io/lines.ts";
import type { ContractSource } from "../model/contract.ts";
import { CutoverError, messageOf } from "../model/errors.ts";
import type { CaseResult } from "../model/result.ts";
import { type CaseDigests, parseCaseDigests } from "../pins/cases.ts";
import { type ContractSources, FILES, PACKET_FORMAT, type RunRecord } from "./format.ts";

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

/** What a replay and a migration both record of their run. */
export function readAnyRun(packet: string): Pick<RunRecord, "format" | "candidate"> {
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

export function readRunRecord(packet: string): RunRecord {
  const run = readAnyRun(packet);
  if (!("kind" in run)) return run as RunRecord;
  throw new CutoverError("packet", `${packet} is the report of a migration, and not the packet of a replay`, {
    mend: "Open its report.html, or name the folder that cutover replay wrote.",
  });
}

export function readContracts(packet: string): ContractSources {
  const read = (name: string): ContractSource | undefined =>
    existsSync(join(packet, name)) ? readPacketFile(packet, name) : undefined;
  return { legacy: read(FILES.legacyContract), candidate: read(FILES.candidateContract) };
}

export const readCaseDigests = (packet: string): CaseDigests =>
  parseCaseDigests(readLines(join(packet, FILES.caseDigests)));

export function* readResults(packet: string): Generator<CaseResult> {
  for (const line of readLines(join(packet, FILES.results))) yield JSON.parse(line);
}
