import { type CiOptions, type GateOptions, gate, writeCiReports } from "../index.ts";
import { signerLines, signoffLines } from "../report/signed/sections.ts";
import { printChecked } from "./checks.ts";
import { EXIT_CODES, type Format, userFolder } from "./terminal.ts";

export async function gateCommand(
  packet: string,
  flags: Omit<GateOptions, "packet"> & CiOptions & { format: Format },
): Promise<number> {
  const options = { ...flags, packet, cwd: userFolder() };
  const result = await gate(options);
  await writeCiReports(result, options);
  const { ok, signed, rejected } = result;
  const verdict = ok ? "PASSED: a trusted, current go for this checkout." : "REFUSED.";
  printChecked(result, flags.format, signed ? [...signoffLines(signed), ...signerLines(signed)] : [], verdict);
  return ok ? EXIT_CODES.go : rejected ? EXIT_CODES.reject : EXIT_CODES.hold;
}
