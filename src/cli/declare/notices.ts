import type { Command } from "commander";
import { format, repeated } from "./options.ts";

export function declareNotices(program: Command): void {
  program
    .command("notices")
    .description("find which of a provider's announcements matter to your code")
    .argument("<repo...>", "the folders to search")
    .option("--feed <file-or-url>", "RSS, Atom, JSON Feed, or rows in JSON or YAML; repeatable", repeated)
    .option("--packet <packet>", "read the Deprecation and Sunset headers in a packet; repeatable", repeated)
    .option("--today <day>", "judge as of this day, such as 2025-06-30 (default: today in UTC)")
    .option("--all", "also print the notices that do not touch the code")
    .option("--subscribe", "keep the named feeds in each repository's .cutover/notices.yaml")
    .option("--dismiss <id>", "keep a notice out of this and later results; repeatable", repeated)
    .option("--reason <text>", "why it is dismissed")
    .option("--fix", "write a plan for migrate apply, from the stated replacements")
    .option("--only <id>", "plan for this notice alone, even if it is only watched; repeatable", repeated)
    .option("--out <plan>", "where the plan goes (default: notices-plan.json)")
    .addOption(format())
    .action(async (repositories, flags) => {
      process.exitCode = await (await import("../notices.ts")).noticesCommand(repositories, flags);
    });
}
