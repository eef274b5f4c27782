import { resolve } from "node:path";
import { type ChangeLevel, type ContractChange, countLevels } from "../../model/change.ts";
import { type DiffFilesOptions, diffFiles } from "./files.ts";

export interface DiffOptions extends DiffFilesOptions {
  /** A packet's folder. Each change is then marked exercised or untested. */
  packet?: string | undefined;
}

export interface DiffResult {
  old: string;
  new: string;
  counts: Record<ChangeLevel, number>;
  /** The gravest first. */
  changes: ContractChange[];
}

export async function diff({ packet, ...options }: DiffOptions): Promise<DiffResult> {
  const folder = packet === undefined ? undefined : resolve(options.cwd ?? "", packet);
  if (folder) (await import("../../packet/read.ts")).readRunRecord(folder);
  const { changes, ...sources } = await diffFiles(options);
  if (folder) (await import("./coverage.ts")).markCoverage(changes, sources, folder);
  return { old: options.old, new: options.new, counts: countLevels(changes), changes };
}
