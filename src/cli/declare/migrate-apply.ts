import type { Command } from "commander";
import { withChecks } from "./checks.ts";
import { format, repeated } from "./options.ts";
import { withPullRequest } from "./pull-request.ts";

const ids = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(/[\s,]+/).filter(Boolean)];

export function declareMigrateApply(migrate: Command): void {
  const command = migrate
    .command("apply")
    .description("make a plan's approved edits in a scratch copy, run the checks there, and judge the patch")
    .argument("<plan>", "the file that migrate plan wrote")
    .option("--approve <ids>", "all, or the ids of actions with commas between (default: ask at the terminal)", ids)
    .option("--answer <id=value>", "the answer to a question; ID==CODE for an expression; repeatable", repeated)
    .option("--dismiss <ids>", "actions and questions that do not apply to this code", ids)
    .option("--repo <folder>", "the repository, if it is not where the plan says")
    .option("--out <folder>", "where to write the report (default: a new folder under reports/)")
    .option("--patch <file>", "also write the patch here")
    .addOption(format());
  withPullRequest(withChecks(command).optionsGroup("Pull request:"))
    .optionsGroup("Options:")
    .action(async (plan, flags) => {
      process.exitCode = await (await import("../migrate-apply.ts")).migrateApplyCommand(plan, flags);
    });
}
