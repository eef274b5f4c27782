import type { Command } from "commander";

export function declareUpgrade(_parent: Command): void {}
