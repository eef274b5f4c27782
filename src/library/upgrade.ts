import type { UpgradeOptions } from "../repair/upgrade/options.ts";
import type { UpgradeResult } from "../repair/upgrade/result.ts";

export type { Citation, SkippedDependency, UpgradeReport, UpgradeStatus } from "../repair/upgrade/result.ts";
export type { UpgradeOptions, UpgradeResult };

/** Finds by experiment which upgrades of a repository's dependencies break it. The repository is only read. */
export const upgrade = async (options: UpgradeOptions): Promise<UpgradeResult> =>
  (await import("../repair/upgrade/upgrade.ts")).upgrade(options);
