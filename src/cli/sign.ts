import { type SignOptions, sign } from "../index.ts";
import { plural } from "../model/words.ts";
import { signoffLines } from "../report/signed/sections.ts";
import { printChecked } from "./checks.ts";
import { askPassphrase } from "./passphrase.ts";
import { EXIT_CODES, type Format, userFolder } from "./terminal.ts";

export async function signCommand(
  packet: string,
  flags: Omit<SignOptions, "packet"> & { format: Format },
): Promise<number> {
  const passphrase = process.stdin.isTTY ? askPassphrase : undefined;
  const result = await sign({ ...flags, packet, passphrase, cwd: userFolder() });
  const { signed } = result;
  const verdict = signed
    ? `SIGNED with ${signed.fingerprint}. The record has ${plural(signed.signatures, "signature")}.`
    : "REFUSED: nothing was signed.";
  printChecked(result, flags.format, signed ? signoffLines(signed) : [], verdict);
  return result.ok ? EXIT_CODES.go : EXIT_CODES.hold;
}
