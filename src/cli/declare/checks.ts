import type { Command } from "commander";
import { repeated } from "./options.ts";

/** The options of every command that checks a repair. Their values are a `CheckOptions`. */
export const withChecks = (command: Command): Command =>
  command
    .optionsGroup("Checks:")
    .option("--test <command>", "a check, run with no network; repeatable (default: the project's tests)", repeated)
    .option("--live <command>", "a check that may use the network; repeatable", repeated)
    .option("--secret <name>", "a variable for the live checks, or NAME:2 for the second alone; repeatable", repeated)
    .option("--fixture <fixture>", "replay this fixture, with the changed copy as its candidate")
    .option("--live-fixture", "the fixture's targets may use the network")
    .option("--timeout <duration>", "for each run of a check (default: 10m)")
    .option("--allow-read <path>", "something more that the checks may read; repeatable", repeated)
    .option("--unsandboxed", "run the checks with your own rights, even code that a model wrote or that was downloaded")
    .optionsGroup("Options:");
