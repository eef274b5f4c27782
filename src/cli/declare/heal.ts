import type { Command } from "commander";
import { FIXTURE, format } from "./options.ts";
import { withPullRequest } from "./pull-request.ts";

export function declareHeal(parent: Command): void {
  const command = parent
    .command("heal")
    .description("repair the cases that fail because a field was renamed or a path moved, in a copy beside each file")
    .argument("[fixture]", FIXTURE)
    .option("--from <contract>", "the contract that the cases were written for: a file, or git-ref:path");
  withPullRequest(command)
    .addOption(format())
    .action(async (fixture, flags) => {
      process.exitCode = await (await import("../heal.ts")).healCommand(fixture, flags);
    });
}
