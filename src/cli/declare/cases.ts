import type { Command } from "commander";
import { environment, FIXTURE, format, host, keepAll } from "./options.ts";

const withCaseOutput = (command: Command): Command =>
  command
    .option("--out <file>", "the case file, .yaml or .jsonl", "cases.yaml")
    .option("--answers", "also write the recorded answers, for a recorded legacy")
    .option("--secrets <file>", "write the secrets' values for a shell to source (default: nowhere)")
    .option("--force", "replace files that are there")
    .addOption(keepAll());

export function declareCases(program: Command): void {
  program
    .command("init")
    .description("write a fixture, with identities, starter cases and a mapping if there are contracts")
    .argument("[folder]", "where to write it (default: here)")
    .option("--legacy <target>", "a URL or a command")
    .option("--candidate <target>", "a URL or a command")
    .option("--legacy-contract <file>", "the legacy's OpenAPI or Swagger file")
    .option("--candidate-contract <file>", "the candidate's")
    .option("--contract <file>", "one contract for both")
    .option("--force", "replace files that are there")
    .addOption(format())
    .action(async (folder, flags) => {
      process.exitCode = await (await import("../init.ts")).initCommand(folder, flags);
    });

  withCaseOutput(program.command("import"))
    .description("make cases from a HAR, a Postman collection, curl commands, a GoReplay file or an access log")
    .argument("<file>", "its kind is told from its content")
    .addOption(host())
    .addOption(environment())
    .addOption(format())
    .action(async (file, flags) => {
      process.exitCode = await (await import("../import.ts")).importCommand(file, flags);
    });

  withCaseOutput(program.command("record"))
    .description("stand in front of the legacy as a proxy, and make cases from the traffic until Ctrl-C")
    .requiredOption("--legacy <url>", "the running legacy")
    .option("--listen <address>", "PORT or HOST:PORT (default: a free port on 127.0.0.1)")
    .addOption(format())
    .action(async (flags) => {
      process.exitCode = await (await import("../record.ts")).recordCommand(flags);
    });

  program
    .command("explore")
    .description("generate requests from the contract, and shrink each difference to a case")
    .argument("[fixture]", FIXTURE)
    .option("--out <folder>", "where to write the packet (default: a new folder under reports/)")
    .option("--seed <n>", "generate the same requests again")
    .option("--count <n>", "stop after this many requests")
    .option("--time <duration>", "stop after this long, such as 30s")
    .addOption(format())
    .action(async (fixture, flags) => {
      process.exitCode = await (await import("../explore.ts")).exploreCommand(fixture, flags);
    });
}
