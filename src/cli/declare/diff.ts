import type { Command } from "commander";

export function declareDiff(_parent: Command): void {}
