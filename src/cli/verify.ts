import { verify } from "../index.ts";
import { signerLines, signoffLines } from "../report/signed/sections.ts";
import { printChecked } from "./checks.ts";
import { EXIT_CODES, type Format, userFolder } from "./terminal.ts";

export async function verifyCommand(
  packet: string,
  flags: { trust: string; report?: string; format: Format },
): Promise<number> {
  const result = await verify({ ...flags, packet, cwd: userFolder() });
  const signed = result.signed ?? result.migration;
  const verdict = signed ? `VERIFIED: a signed ${signed.decision} for ${signed.record.revision}.` : "NOT VERIFIED.";
  printChecked(result, flags.format, signed ? [...signoffLines(signed), ...signerLines(signed)] : [], verdict);
  return result.ok ? EXIT_CODES.go : EXIT_CODES.hold;
}
