import { replay } from "../index.ts";
import { renderRun } from "../report/terminal.ts";
import { progressDisplay } from "./progress.ts";
import { colorsFor, EXIT_CODES, printJson, userFolder } from "./terminal.ts";

export interface ReplayFlags {
  out?: string;
  case?: string[];
  class?: string[];
  format: "text" | "json";
}

export async function replayCommand(fixture: string | undefined, flags: ReplayFlags): Promise<number> {
  const cwd = userFolder();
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
  return EXIT_CODES[result.decision];
}
