import { type Command, InvalidArgumentError, Option } from "commander";
import { CASE_CLASSES } from "../../model/case.ts";
import type { Shard } from "../../model/selection.ts";
import { environment, FIXTURE, format, host, keepAll, PACKET, repeated, withCiReports } from "./options.ts";

function classes(value: string, earlier: string[] = []): string[] {
  const names = value.split(",");
  if (names.every((name) => (CASE_CLASSES as readonly string[]).includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`The classes are ${CASE_CLASSES.join(", ")}.`);
}

function shard(value: string): Shard {
  const [, index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(value) ?? [];
  if (!count) throw new InvalidArgumentError("Write it like 1/3.");
  return { index: Number(index), count: Number(count) };
}

const since = (): Option =>
  new Option("--since <packet>", "list what was fixed, dropped and loosened since an earlier packet");

export function declareReplay(program: Command): void {
  withCiReports(program.command("replay"))
    .description("replay a fixture's cases, grade them, decide, and write the packet")
    .argument("[fixture]", FIXTURE)
    .option("--out <folder>", "where to write the packet (default: a new folder under reports/)")
    .option("--case <id>", "replay only this case; repeatable", repeated)
    .option("--class <class>", "replay only this class; repeatable", classes)
    .option("--shard <I/N>", "replay one share of the cases, such as 1/3; merge joins the shares", shard)
    .addOption(since())
    .optionsGroup("With no fixture:")
    .option("--legacy <target>", "a URL, a command, or a recording")
    .option("--candidate <target>", "a URL or a command")
    .option("--cases <file>", "a case file, or anything that import reads")
    .option("--writes", "a URL off this machine may get the cases' writes")
    .addOption(host())
    .addOption(environment())
    .addOption(keepAll())
    .optionsGroup("Options:")
    .addOption(format())
    .action(async (fixture, flags) => {
      process.exitCode = await (await import("../replay.ts")).replayCommand(fixture, flags);
    });

  withCiReports(program.command("merge"))
    .description("join the packets of replay --shard, and grade them as one run")
    .argument("<packets...>", "the folder of each shard")
    .option("--out <folder>", "where to write the packet (default: a new folder under reports/)")
    .option("--fixture <fixture>", "the fixture that --sarif points into")
    .addOption(since())
    .addOption(format())
    .action(async (packets, flags) => {
      process.exitCode = await (await import("../merge.ts")).mergeCommand(packets, flags);
    });

  program
    .command("show")
    .description("print one case of a packet: its requests, both answers and its findings")
    .argument("<packet>", PACKET)
    .argument("<case>", "the id of a frozen or derived case")
    .addOption(format())
    .action(async (packet, id, flags) => {
      process.exitCode = (await import("../show.ts")).showCommand(packet, id, flags);
    });
}
