#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import { CASE_CLASSES } from "../model/case.ts";
import { VERSION } from "../version.ts";
import { colorsFor, EXIT_CODES, userFolder } from "./terminal.ts";

const format = (): Option =>
  new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text");
const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const FIXTURE = "a fixture.yaml or its folder (default: ./fixture.yaml, or the newest under fixtures/)";
const PACKET = "the packet's folder";
const TRUST = "an OpenSSH allowed_signers file";
const SCOPE = 'tag:NAME, identity:NAME or "operation:GET /path"; repeatable';

const withCiReports = (command: Command): Command =>
  command
    .option("--junit <file>", "write JUnit XML")
    .option("--sarif <file>", "write SARIF")
    .option("--markdown <file>", "write a Markdown summary (also added to GITHUB_STEP_SUMMARY when that is set)");

const host = (): Option =>
  new Option("--host <host>", "keep only the requests to this host; repeatable").argParser(repeated);
const environment = (): Option =>
  new Option("--environment <file>", "a Postman environment; repeatable").argParser(repeated);
const keepAll = (): Option => new Option("--keep-all", "keep pages, page assets and duplicates");

const withCaseOutput = (command: Command): Command =>
  command
    .option("--out <file>", "the case file, .yaml or .jsonl", "cases.yaml")
    .option("--answers", "also write the recorded answers, for a recorded legacy")
    .option("--secrets <file>", "write the secrets' values for a shell to source (default: nowhere)")
    .option("--force", "replace files that are there")
    .addOption(keepAll());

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
  .addHelpText("afterAll", "\nExit codes: 0 go, 1 hold or a failed check, 2 could not run, 3 reject.");

withCiReports(program.command("replay"))
  .description("replay a fixture's cases, grade them, decide, and write the packet")
  .argument("[fixture]", FIXTURE)
  .option("--out <folder>", "where to write the packet (default: a new folder under reports/)")
  .option("--case <id>", "replay only this case; repeatable", repeated)
  .option("--class <class>", "replay only this class; repeatable", classes)
  .option("--since <packet>", "list what was fixed, dropped and loosened since an earlier packet")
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
    process.exitCode = await (await import("./replay.ts")).replayCommand(fixture, flags);
  });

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
    process.exitCode = await (await import("./init.ts")).initCommand(folder, flags);
  });

withCaseOutput(program.command("import"))
  .description("make cases from a HAR, a Postman collection, curl commands, a GoReplay file or an access log")
  .argument("<file>", "its kind is told from its content")
  .addOption(host())
  .addOption(environment())
  .addOption(format())
  .action(async (file, flags) => {
    process.exitCode = await (await import("./import.ts")).importCommand(file, flags);
  });

withCaseOutput(program.command("record"))
  .description("stand in front of the legacy as a proxy, and make cases from the traffic until Ctrl-C")
  .requiredOption("--legacy <url>", "the running legacy")
  .option("--listen <address>", "PORT or HOST:PORT (default: a free port on 127.0.0.1)")
  .addOption(format())
  .action(async (flags) => {
    process.exitCode = await (await import("./record.ts")).recordCommand(flags);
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
    process.exitCode = await (await import("./explore.ts")).exploreCommand(fixture, flags);
  });

program
  .command("show")
  .description("print one case of a packet: its requests, both answers and its findings")
  .argument("<packet>", PACKET)
  .argument("<case>", "the id of a frozen or derived case")
  .addOption(format())
  .action(async (packet, id, flags) => {
    process.exitCode = (await import("./show.ts")).showCommand(packet, id, flags);
  });

program
  .command("freeze")
  .description("pin a revision's cases, contracts and rules in a lock file")
  .argument("[fixture]", FIXTURE)
  .addOption(format())
  .action(async (fixture, flags) => {
    process.exitCode = await (await import("./freeze.ts")).freezeCommand(fixture, flags);
  });

program
  .command("keygen")
  .description("make an Ed25519 signing key, and print its line for allowed_signers")
  .requiredOption("--out <file>", "the private key; CUTOVER_KEY_PASSPHRASE encrypts it")
  .option("--principal <name>", "whose key it is", "owner")
  .addOption(format())
  .action(async (flags) => {
    process.exitCode = (await import("./keygen.ts")).keygenCommand(flags);
  });

program
  .command("review")
  .description("print the checklist for the code review that a go needs")
  .argument("[packet]", "ties the review to this packet's candidate")
  .addOption(format())
  .action(async (packet, flags) => {
    process.exitCode = (await import("./review.ts")).reviewCommand(packet, flags);
  });

program
  .command("sign")
  .description("grade a packet again, and sign the owner's decision")
  .argument("<packet>", PACKET)
  .option("--key <key>", "a PEM or OpenSSH Ed25519 key file, or env:NAME (default: env:CUTOVER_SIGNING_KEY)")
  .addOption(new Option("--decision <decision>", "the owner's").choices(["go", "hold", "reject"]).makeOptionMandatory())
  .option("--review <file>", "the code review; a go needs one that approves")
  .option("--scope <scope>", `narrow a go to ${SCOPE}`, repeated)
  .option("--expires <when>", "a duration such as 14d, or the last day")
  .option("--replace", "drop the signatures that are there")
  .addOption(format())
  .action(async (packet, flags) => {
    process.exitCode = await (await import("./sign.ts")).signCommand(packet, flags);
  });

program
  .command("verify")
  .description("check a packet offline: its signatures, its files, and that the grades follow from the evidence")
  .argument("<packet>", PACKET)
  .requiredOption("--trust <file>", TRUST)
  .option("--report <file>", "write the signed record as a page")
  .addOption(format())
  .action(async (packet, flags) => {
    process.exitCode = await (await import("./verify.ts")).verifyCommand(packet, flags);
  });

withCiReports(program.command("gate"))
  .description("exit 0 only for a verified, trusted, current go for this checkout")
  .argument("<packet>", PACKET)
  .requiredOption("--trust <file>", TRUST)
  .option("--fixture <fixture>", FIXTURE)
  .option("--scope <scope>", `what is about to move: ${SCOPE}`, repeated)
  .addOption(format())
  .action(async (packet, flags) => {
    process.exitCode = await (await import("./gate.ts")).gateCommand(packet, flags);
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
await program
  .parseAsync(
    process.argv.filter((word, index, words) => word !== "--" || (index > 3 && !words[index + 1]?.startsWith("--"))),
  )
  .catch(fail);
// A user's grader or mapping module may have left a timer running.
process.stdout.write("", () => process.exit());
