import type { Command } from "commander";

export function declareMigratePlan(_parent: Command): void {}
