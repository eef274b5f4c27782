import type { Command } from "commander";
import { withContractsAndRepository } from "./impact.ts";
import { withModel } from "./model.ts";
import { format } from "./options.ts";

export function declareMigratePlan(parent: Command): void {
  withModel(withContractsAndRepository(parent.command("plan")))
    .description("plan the edits that a new contract needs in client code; nothing is changed")
    .option("--out <file>", "write the plan, for migrate apply")
    .addOption(format())
    .action(async (old, now, repository, flags) => {
      process.exitCode = await (await import("../migrate-plan.ts")).planCommand({
        ...flags,
        old,
        new: now,
        repository,
      });
    });
}
