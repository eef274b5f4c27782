import type { ContractChange } from "../../model/change.ts";
import type { Usage } from "../plan/format.ts";
import type { SkippedFile } from "../source/files.ts";

export interface ImpactOptions {
  /** Each a file, or `git-ref:path`. */
  old: string;
  new: string;
  /** The folder with the client's code. */
  repository: string;
  cwd?: string;
}

export interface ImpactResult {
  /** A change above `info` has a usage above low confidence. */
  affected: boolean;
  changes: ContractChange[];
  usages: Usage[];
  /** How many source files were read. */
  files: number;
  /** The source files that were not read, or not followed to their end. */
  skipped: SkippedFile[];
}
