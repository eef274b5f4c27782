#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import { CASE_CLASSES } from "../model/case.ts";
import { VERSION } from "../version.ts";
import { colorsFor, EXIT_CODES, userFolder } from "./terminal.ts";

const format = (): Option =>
  new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text");
const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function classes(value: string, earlier: string[] = []): string[] {
  const names = value.split(",");
  if (names.every((name) => (CASE_CLASSES as readonly string[]).includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`The classes are ${CASE_CLASSES.join(", ")}.`);
}

// Each command's code is loaded when it runs, so that --help stays quick.
const program = new Command("cutover")
  .description("Proves that an API migration is safe.")
  .version(VERSION)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_CODES.couldNotRun))
  .addHelpText("afterAll", "\nExit codes: 0 go, 1 hold, 2 could not run, 3 reject.");

program
  .command("replay")
  .description("replay a fixture's cases, grade them, decide, and write the packet")
  .argument("[fixture]", "a fixture.yaml or its folder (default: ./fixture.yaml, or the newest under fixtures/)")
  .option("--out <folder>", "where to write the packet (default: a new folder under reports/)")
  .option("--case <id>", "replay only this case; repeatable", repeated)
  .option("--class <class>", "replay only this class; repeatable", classes)
  .addOption(format())
  .action(async (fixture, flags) => {
    process.exitCode = await (await import("./replay.ts")).replayCommand(fixture, flags);
  });

program
  .command("show")
  .description("print one case of a packet: its requests, both answers and its findings")
  .argument("<packet>", "the packet's folder")
  .argument("<case>", "the id of a frozen or derived case")
  .addOption(format())
  .action(async (packet, id, flags) => {
    process.exitCode = (await import("./show.ts")).showCommand(packet, id, flags);
  });

async function fail(error: unknown): Promise<never> {
  const { renderError } = await import("./errors.ts");
  process.stderr.write(renderError(error, userFolder(), colorsFor(process.stderr)));
  process.exit(EXIT_CODES.couldNotRun);
}

// Node's own exit code for a crash is 1, which would read as a hold.
process.on("uncaughtException", fail);
process.stdout.on("error", () => undefined);
// pnpm passes on the "--" of `pnpm replay -- --case x`.
await program.parseAsync(process.argv.filter((word, index) => word !== "--" || index > 3)).catch(fail);
// A user's grader or mapping module may have left a timer running.
process.stdout.write("", () => process.exit());
