import type { Command } from "commander";
import { withChecks } from "./checks.ts";
import { withModel } from "./model.ts";
import { format, repeated } from "./options.ts";
import { withPullRequest } from "./pull-request.ts";

export function declareUpgrade(program: Command): void {
  const command = program
    .command("upgrade")
    .description("find which upgrades of a repository's dependencies break it, and why")
    .argument("<repo>", "a folder or a git URL")
    .option("--include <name>", "only these dependencies; * is any text; repeatable", repeated)
    .option("--exclude <name>", "not these; repeatable", repeated)
    .option("--max <name@version>", "go no higher, as in express@4; repeatable", repeated)
    .option("--compatible", "stay within each major version")
    .option("--pre", "allow pre-releases")
    .option("--list", "only list what is outdated")
    .option("--allow-scripts", "let packages run install scripts and build from source")
    .option("--repeat <times>", "how often a failure must show before it is blamed (default: 3)", Number)
    .option("--no-release-notes", "never ask GitHub for a package's release notes")
    .option("--patch <file>", "write the safe set as a unified diff")
    .option("--against <revision>", "judge the upgrades that the checkout has made since this revision")
    .option("--request <number>", "judge this checked-out pull request, comment on it, and set its status", Number)
    .addOption(format());
  withModel(withPullRequest(withChecks(command))).action(async (repo, flags) => {
    process.exitCode = await (await import("../upgrade.ts")).upgradeCommand(repo, flags);
  });
}
