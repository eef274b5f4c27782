import type { Command } from "commander";

export function declareHeal(_parent: Command): void {}
