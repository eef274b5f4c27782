import type { Command } from "commander";
import { format } from "./options.ts";

export function declareDiff(parent: Command): void {
  parent
    .command("diff")
    .description("list what changed between two contracts, and what of it breaks a client")
    .argument("<old>", "a Swagger 2.0 or OpenAPI 3 file, or git-ref:path")
    .argument("<new>", "the same")
    .option("--packet <packet>", "mark each change as exercised or untested by this replay")
    .option("--strict", "exit 1 for a warning too")
    .addOption(format().choices(["text", "json", "markdown", "sarif"]))
    .action(async (old, now, flags) => {
      process.exitCode = await (await import("../diff.ts")).diffCommand(old, now, flags);
    });
}
