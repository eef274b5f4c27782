#!/usr/bin/env node
import { Command } from "commander";
import { CutoverError } from "../model/errors.ts";
import { VERSION } from "../version.ts";
import { declareCases } from "./declare/cases.ts";
import { declareDiff } from "./declare/diff.ts";
import { declareHeal } from "./declare/heal.ts";
import { declareImpact } from "./declare/impact.ts";
import { declareMigrateApply } from "./declare/migrate-apply.ts";
import { declareMigratePlan } from "./declare/migrate-plan.ts";
import { declareNotices } from "./declare/notices.ts";
import { declareReplay } from "./declare/replay.ts";
import { declareSigning } from "./declare/signing.ts";
import { declareUpgrade } from "./declare/upgrade.ts";
import { colorsFor, EXIT_CODES, userFolder } from "./terminal.ts";

// Each command's code is loaded when it runs, so that --help stays quick.
const program = new Command("cutover")
  .description("Proves that an API migration is safe.")
  .version(VERSION)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_CODES.couldNotRun))
  .addHelpText("afterAll", "\nExit codes: 0 go, 1 hold or a failed check, 2 could not run, 3 reject.");

declareReplay(program);
declareCases(program);
declareSigning(program);
declareDiff(program);
declareImpact(program);
declareHeal(program);
const migrate = program.command("migrate").description("repair client code for a new contract");
declareMigratePlan(migrate);
declareMigrateApply(migrate);
declareUpgrade(program);
declareNotices(program);

async function fail(error: unknown): Promise<never> {
  const { renderError } = await import("./errors.ts");
  process.stderr.write(renderError(error, userFolder(), colorsFor(process.stderr)));
  process.exit(EXIT_CODES.couldNotRun);
}

// Node's own exit code for a crash is 1, which would read as a hold.
process.on("uncaughtException", fail);
// A command ends by `exit`. One that has nothing left to wait for would end with 0, which reads as a go.
process.on("beforeExit", () =>
  fail(new CutoverError("input", "something waits for what never comes, perhaps a grader or a mapping module")),
);
process.stdout.on("error", () => undefined);
// pnpm passes on the "--" of `pnpm replay -- --case x`.
program
  .parseAsync(
    process.argv.filter((word, index, words) => word !== "--" || (index > 3 && !words[index + 1]?.startsWith("--"))),
  )
  // A user's grader or mapping module may have left a timer running.
  .then(() => process.stdout.write("", () => process.exit()), fail);
