import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openContract } from "../contract/contract.ts";
import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { Judge } from "../grading/judge.ts";
import { readLines } from "../io/lines.ts";
import type { Contract } from "../model/contract.ts";
import { decodeTrial } from "../model/trial-line.ts";
import { FILES } from "./format.ts";
import { readPacketFile, readRunRecord } from "./read.ts";

/** Grades a packet's exchanges again, with no network and no code from the packet. `onResult` gets each line of results. */
export function regradeWith(graders: readonly Grader[], packet: string, onResult: (line: string) => void): Assessment {
  const { rules, facts } = readRunRecord(packet);
  const contract = (name: string): Contract | undefined =>
    existsSync(join(packet, name)) ? openContract(readPacketFile(packet, name)) : undefined;
  const contracts = { legacy: contract(FILES.legacyContract), candidate: contract(FILES.candidateContract) };
  const scratch = mkdtempSync(join(tmpdir(), "cutover-"));
  const judge = new Judge({ rules, facts, contracts, graders, spool: join(scratch, "spool") });
  try {
    for (const line of readLines(join(packet, FILES.exchanges))) judge.add(decodeTrial(line), line);
    return judge.finish(onResult);
  } finally {
    judge.close();
    rmSync(scratch, { recursive: true });
  }
}
