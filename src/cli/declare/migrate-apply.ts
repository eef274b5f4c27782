import type { Command } from "commander";

export function declareMigrateApply(_parent: Command): void {}
