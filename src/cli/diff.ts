import { diff } from "../contract/diff/run.ts";
import { changesAsMarkdown, changesAsSarif, changesAsText } from "../report/changes/formats.ts";
import { colorsFor, EXIT_CODES, type Format, printJson, userFolder } from "./terminal.ts";

interface Flags {
  format: Format | "markdown" | "sarif";
  packet?: string;
  strict?: boolean;
}

export async function diffCommand(old: string, now: string, { format, packet, strict }: Flags): Promise<number> {
  const cwd = userFolder();
  const result = await diff({ old, new: now, packet, cwd });
  if (format === "json") printJson(result);
  else if (format === "markdown") process.stdout.write(changesAsMarkdown(result));
  else if (format === "sarif") process.stdout.write(changesAsSarif(result, cwd));
  else process.stdout.write(changesAsText(result, colorsFor(process.stdout)));
  const { breaking, warning } = result.counts;
  return breaking > 0 || (strict && warning > 0) ? EXIT_CODES.hold : EXIT_CODES.go;
}
