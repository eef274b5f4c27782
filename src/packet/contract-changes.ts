import { statSync } from "node:fs";
import { join } from "node:path";
import { type ChangeLevel, type ContractChange, countLevels } from "../model/change.ts";
import type { ContractSource } from "../model/contract.ts";
import { messageOf } from "../model/errors.ts";
import type { Side } from "../model/fixture.ts";
import { foldRebased, operationsOf } from "../report/changes/wording.ts";
import { FILES, type Pins } from "./format.ts";
import { readContracts } from "./read.ts";

/** `contract-changes.json`. It informs, and decides nothing. */
export type ContractChanges = { format: 1 } & (
  | {
      counts: Record<ChangeLevel, number>;
      untested: number;
      unlisted: number;
      changes: (ContractChange & { operations: number })[];
    }
  | { notCompared: string }
);

const MOST_BYTES = 20_000_000;
const MOST_CHANGES = 200;
const MOST_SITES = 5;

/** What compares a packet's two contracts. Where there is nothing to compare, its code is not loaded. */
export async function contractComparison({
  contracts,
}: Pick<Pins, "contracts">): Promise<((packet: string) => ContractChanges) | undefined> {
  if (!contracts.legacy || !contracts.candidate || contracts.legacy === contracts.candidate) return undefined;
  const [{ diffContracts }, { markCoverage }] = await Promise.all([
    import("../contract/diff/diff.ts"),
    import("../contract/diff/coverage.ts"),
  ]);

  function compare(packet: string): ContractChanges {
    const bytes =
      statSync(join(packet, FILES.legacyContract)).size + statSync(join(packet, FILES.candidateContract)).size;
    if (bytes > MOST_BYTES) return { format: 1, notCompared: `together they are over ${MOST_BYTES / 1e6} MB` };
    // The packet's copies hold no secret, so neither does a message that quotes them.
    const { legacy, candidate } = readContracts(packet) as Record<Side, ContractSource>;
    const all = diffContracts(legacy, candidate);
    markCoverage(all, { old: legacy, new: candidate }, packet);
    const listed = foldRebased(all);
    const changes = listed.slice(0, MOST_CHANGES).map((change) => ({
      ...change,
      operations: operationsOf(change).length,
      sites: change.sites.slice(0, MOST_SITES),
    }));
    const untested = all.filter(({ level, coverage }) => level !== "info" && coverage === "untested").length;
    return { format: 1, counts: countLevels(all), untested, unlisted: listed.length - changes.length, changes };
  }

  return (packet) => {
    try {
      return compare(packet);
    } catch (error) {
      // A fault in a part of a contract that the replay never read must not cost it its evidence.
      return { format: 1, notCompared: messageOf(error) };
    }
  };
}
