import { resolve } from "node:path";
import { type CiOptions, replay, writeCiReports } from "../index.ts";
import { refuseInsidePacket } from "../packet/replace-file.ts";
import { renderRun } from "../report/terminal.ts";
import { progressDisplay } from "./progress.ts";
import { colorsFor, EXIT_CODES, type Format, printJson, userFolder } from "./terminal.ts";

export interface ReplayFlags extends CiOptions {
  out?: string;
  since?: string;
  case?: string[];
  class?: string[];
  format: Format;
}

export async function replayCommand(fixture: string | undefined, flags: ReplayFlags): Promise<number> {
  const cwd = userFolder();
  for (const file of [flags.junit, flags.sarif, flags.markdown])
    if (file && flags.out) refuseInsidePacket(resolve(cwd, flags.out), resolve(cwd, file));
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  const progress = progressDisplay(process.stderr);
  const command =
    process.env.npm_lifecycle_event === "replay" && process.env.npm_package_name === "cutover"
      ? "pnpm replay"
      : undefined;
  const options = {
    fixture,
    out: flags.out,
    since: flags.since,
    cases: flags.case,
    classes: flags.class,
    cwd,
    command,
    signal: stop.signal,
    onProgress: progress.update,
  };
  const result = await replay(options).finally(progress.end);
  if (flags.format === "json") printJson(result);
  else process.stdout.write(renderRun(result, cwd, colorsFor(process.stdout)));
  await writeCiReports(result, { ...flags, cwd });
  return EXIT_CODES[result.decision];
}
