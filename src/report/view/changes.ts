import { existsSync } from "node:fs";
import { join } from "node:path";
import { listSome } from "../../model/words.ts";
import type { ContractChanges } from "../../packet/contract-changes.ts";
import { FILES } from "../../packet/format.ts";
import { readPacketFile } from "../../packet/read.ts";
import { operationsOf, reasonOf, tally } from "../changes/wording.ts";
import { clip, count } from "./text.ts";

const STATES = { breaking: "fail", warning: "inconclusive", info: "skip" };

/** Undefined for a run without two different contracts. */
export function changesView(packet: string) {
  if (!existsSync(join(packet, FILES.contractChanges))) return undefined;
  const stored = readPacketFile<ContractChanges>(packet, FILES.contractChanges);
  if ("notCompared" in stored) return { notCompared: clip(stored.notCompared, 300) };
  const { counts, untested, unlisted, changes } = stored;
  return {
    tally: tally(counts),
    untested: untested > 0 && count(untested),
    more: unlisted > 0 && count(unlisted),
    rows: changes.map((change) => {
      const named = operationsOf(change);
      return {
        level: change.kind === "security" && change.level !== "info" ? "security" : change.level,
        state: STATES[change.level],
        message: clip(change.message, 300),
        reason: clip(reasonOf(change) ?? "", 300),
        rule: change.rule,
        operations: clip(listSome(named, Math.min(named.length, 2), change.operations), 300),
        isExercised: change.coverage === "exercised",
      };
    }),
  };
}
