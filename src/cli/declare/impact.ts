import type { Command } from "commander";
import { format } from "./options.ts";

export const withContractsAndRepository = (command: Command): Command =>
  command
    .argument("<old>", "the old contract: a file, or git-ref:path")
    .argument("<new>", "the new contract")
    .argument("<repo>", "the folder with the client's code");

export function declareImpact(parent: Command): void {
  withContractsAndRepository(parent.command("impact"))
    .description("find where client code uses what changed between two contracts")
    .option("--all", "list the usages of low confidence too (JSON always has them)")
    .addOption(format())
    .action(async (old, now, repository, flags) => {
      process.exitCode = await (await import("../impact.ts")).impactCommand({ old, new: now, repository }, flags);
    });
}
