import type { Command } from "commander";

export function declareImpact(_parent: Command): void {}
