import type { ApplyOptions, ApplyResult } from "../repair/migrate/options.ts";

export type { Prompt as MigrationPrompt, Reply as MigrationReply } from "../repair/migrate/approval.ts";
export type { MigrationRecord } from "../repair/migrate/record.ts";
export type { ApplyOptions as MigrateApplyOptions, ApplyResult as MigrateApplyResult };

/** Makes a plan's approved edits in a scratch copy, runs the checks there, and gives the patch with its verdict. */
export const migrateApply = async (options: ApplyOptions): Promise<ApplyResult> =>
  (await import("../repair/migrate/apply.ts")).applyPlan(options);
