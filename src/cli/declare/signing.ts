import { type Command, Option } from "commander";
import { FIXTURE, format, PACKET, repeated, SCOPE, TRUST, withCiReports } from "./options.ts";

export function declareSigning(program: Command): void {
  program
    .command("freeze")
    .description("pin a revision's cases, contracts and rules in a lock file")
    .argument("[fixture]", FIXTURE)
    .addOption(format())
    .action(async (fixture, flags) => {
      process.exitCode = await (await import("../freeze.ts")).freezeCommand(fixture, flags);
    });

  program
    .command("keygen")
    .description("make an Ed25519 signing key, and print its line for allowed_signers")
    .requiredOption("--out <file>", "the private key; CUTOVER_KEY_PASSPHRASE encrypts it")
    .option("--principal <name>", "whose key it is", "owner")
    .addOption(format())
    .action(async (flags) => {
      process.exitCode = (await import("../keygen.ts")).keygenCommand(flags);
    });

  program
    .command("review")
    .description("print the checklist for the code review that a go needs")
    .argument("[packet]", "ties the review to this packet's candidate")
    .addOption(format())
    .action(async (packet, flags) => {
      process.exitCode = (await import("../review.ts")).reviewCommand(packet, flags);
    });

  program
    .command("sign")
    .description("grade a packet again, and sign the owner's decision")
    .argument("<packet>", PACKET)
    .option("--key <key>", "a PEM or OpenSSH Ed25519 key file, or env:NAME (default: env:CUTOVER_SIGNING_KEY)")
    .addOption(
      new Option("--decision <decision>", "the owner's").choices(["go", "hold", "reject"]).makeOptionMandatory(),
    )
    .option("--review <file>", "the code review; a go needs one that approves")
    .option("--scope <scope>", `narrow a go to ${SCOPE}`, repeated)
    .option("--expires <when>", "a duration such as 14d, or the last day")
    .option("--replace", "drop the signatures that are there")
    .addOption(format())
    .action(async (packet, flags) => {
      process.exitCode = await (await import("../sign.ts")).signCommand(packet, flags);
    });

  program
    .command("verify")
    .description("check a packet offline: its signatures, its files, and that the grades follow from the evidence")
    .argument("<packet>", PACKET)
    .requiredOption("--trust <file>", TRUST)
    .option("--report <file>", "write the signed record as a page")
    .addOption(format())
    .action(async (packet, flags) => {
      process.exitCode = await (await import("../verify.ts")).verifyCommand(packet, flags);
    });

  withCiReports(program.command("gate"))
    .description("exit 0 only for a verified, trusted, current go for this checkout")
    .argument("<packet>", PACKET)
    .requiredOption("--trust <file>", TRUST)
    .option("--fixture <fixture>", FIXTURE)
    .option("--scope <scope>", `what is about to move: ${SCOPE}`, repeated)
    .addOption(format())
    .action(async (packet, flags) => {
      process.exitCode = await (await import("../gate.ts")).gateCommand(packet, flags);
    });
}
