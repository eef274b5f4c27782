import { findFixture } from "../fixture/find.ts";
import { type CiOptions, merge, writeCiReports } from "../index.ts";
import { renderRun } from "../report/terminal.ts";
import { colorsFor, EXIT_CODES, type Format, printJson, userFolder } from "./terminal.ts";

interface MergeFlags extends CiOptions {
  out?: string;
  since?: string;
  fixture?: string;
  format: Format;
}

export async function mergeCommand(packets: string[], flags: MergeFlags): Promise<number> {
  const cwd = userFolder();
  const fixture = flags.sarif ? findFixture(flags.fixture, cwd) : "";
  const result = await merge({ packets, out: flags.out, since: flags.since, cwd });
  if (flags.format === "json") printJson(result);
  else process.stdout.write(renderRun(result, cwd, colorsFor(process.stdout)));
  await writeCiReports({ ...result, fixture }, { ...flags, cwd });
  return EXIT_CODES[result.decision];
}
