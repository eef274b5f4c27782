import { importCases } from "../capture/import.ts";
import { captureLines } from "../capture/text.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

export interface ImportFlags {
  out: string;
  host?: string[];
  environment?: string[];
  keepAll?: boolean;
  answers?: boolean;
  secrets?: string;
  force?: boolean;
  format: Format;
}

export async function importCommand(
  file: string,
  { host, environment, format, ...flags }: ImportFlags,
): Promise<number> {
  const cwd = userFolder();
  const result = await importCases({ ...flags, file, hosts: host, environments: environment, cwd });
  printResult(result, format, captureLines(result, file, cwd));
  return result.cases > 0 ? EXIT_CODES.go : EXIT_CODES.hold;
}
