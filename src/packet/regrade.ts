import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openContract } from "../contract/contract.ts";
import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { Judge } from "../grading/judge.ts";
import { readLines } from "../io/lines.ts";
import type { Trial } from "../model/evidence.ts";
import type { Rules } from "../model/rules.ts";
import { decodeTrial } from "../model/trial-line.ts";
import { type ContractSources, FILES, type RunRecord } from "./format.ts";
import { recordedGraders } from "./observations.ts";
import { readContracts, readRunRecord } from "./read.ts";

interface Regrading {
  /** In place of the packet's own. */
  run?: RunRecord;
  rules?: Rules;
  contracts?: ContractSources;
  onTrial?: (trial: Trial) => void;
}

/**
 * Grades a packet's exchanges again, with no network and no code from the packet. `onResult` gets each line of results.
 * A custom grader of the run that is not among `given` says what it said then.
 */
export function regradeWith(
  given: readonly Grader[],
  packet: string,
  onResult: (line: string) => void,
  {
    run = readRunRecord(packet),
    rules,
    contracts: { legacy, candidate } = readContracts(packet),
    onTrial,
  }: Regrading = {},
): Assessment {
  const absent = run.graders.filter(({ name, builtIn }) => !builtIn && !given.some((grader) => grader.name === name));
  const graders = [...given, ...recordedGraders(packet, absent)];
  const contracts = { legacy: legacy && openContract(legacy), candidate: candidate && openContract(candidate) };
  const scratch = mkdtempSync(join(tmpdir(), "cutover-"));
  let judge: Judge | undefined;
  try {
    judge = new Judge({
      rules: rules ?? run.rules,
      facts: run.facts,
      contracts,
      graders,
      spool: join(scratch, "spool"),
      onResult,
    });
    for (const line of readLines(join(packet, FILES.exchanges))) {
      const trial = decodeTrial(line);
      onTrial?.(trial);
      judge.add(trial, line);
    }
    return judge.finish();
  } finally {
    judge?.close();
    rmSync(scratch, { recursive: true });
  }
}
