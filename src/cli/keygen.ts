import { nearPath } from "../report/near-path.ts";
import { printable } from "../report/printable.ts";
import { keygen } from "../signing/keygen.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

export function keygenCommand(flags: { out: string; principal?: string; format: Format }): number {
  const cwd = userFolder();
  const result = keygen({ ...flags, cwd });
  const state = result.encrypted ? "encrypted" : "not encrypted";
  // Only the line itself goes to stdout, so that it can be added to the trust file with >>.
  process.stderr.write(
    `Wrote ${printable(nearPath(cwd, result.key))} (${state}); keep it out of git. Its line for allowed_signers:\n`,
  );
  printResult(result, flags.format, [result.allowedSigner]);
  return EXIT_CODES.go;
}
