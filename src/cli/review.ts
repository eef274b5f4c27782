import { reviewTemplate } from "../index.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

export function reviewCommand(packet: string | undefined, { format }: { format: Format }): number {
  const template = reviewTemplate({ packet, cwd: userFolder() });
  printResult({ template }, format, template.trimEnd().split("\n"));
  return EXIT_CODES.go;
}
