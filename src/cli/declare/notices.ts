import type { Command } from "commander";

export function declareNotices(_parent: Command): void {}
