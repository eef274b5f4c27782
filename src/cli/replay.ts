import { resolve } from "node:path";
import { remarkLines } from "../capture/text.ts";
import { type CiOptions, type DirectOptions, type Progress, replay, replayDirect, writeCiReports } from "../index.ts";
import { CutoverError } from "../model/errors.ts";
import type { Shard } from "../model/selection.ts";
import { plural } from "../model/words.ts";
import { refuseInsidePacket } from "../packet/replace-file.ts";
import { printable } from "../report/printable.ts";
import { renderRun } from "../report/terminal.ts";
import { delayOptimizer, FEW_CASES } from "./optimizer.ts";
import { progressDisplay } from "./progress.ts";
import { stopSignal } from "./stop-signal.ts";
import { colorsFor, EXIT_CODES, type Format, printJson, userFolder } from "./terminal.ts";

export interface ReplayFlags extends CiOptions {
  out?: string;
  since?: string;
  case?: string[];
  class?: string[];
  shard?: Shard;
  format: Format;
  legacy?: string;
  candidate?: string;
  cases?: string;
  writes?: boolean;
  host?: string[];
  environment?: string[];
  keepAll?: boolean;
}

/** What the flags say in place of a fixture, if anything. */
function directOptions(fixture: string | undefined, flags: ReplayFlags): DirectOptions | undefined {
  const { legacy, candidate, cases: file, writes, host: hosts, environment: environments, keepAll } = flags;
  if ([legacy, candidate, file, writes, hosts, environments, keepAll].every((flag) => flag === undefined))
    return undefined;
  if (fixture !== undefined || !legacy || !candidate || !file) {
    const mend = "For example: cutover replay --legacy URL --candidate URL --cases FILE. To choose a case, use --case.";
    throw new CutoverError("usage", "a replay takes either a fixture, or all of --legacy, --candidate and --cases", {
      mend,
    });
  }
  if (flags.sarif) throw new CutoverError("usage", "--sarif points into a fixture's files, and there is no fixture");
  const onImport: DirectOptions["onImport"] = (result) => {
    for (const line of [`Imported ${plural(result.cases, "case")} from ${file}.`, ...remarkLines(result)])
      process.stderr.write(`${printable(line)}\n`);
  };
  return { legacy, candidate, file, writes, hosts, environments, keepAll, onImport };
}

export async function replayCommand(fixture: string | undefined, flags: ReplayFlags): Promise<number> {
  const cwd = userFolder();
  const direct = directOptions(fixture, flags);
  for (const file of [flags.junit, flags.sarif, flags.markdown])
    if (file && flags.out) refuseInsidePacket(resolve(cwd, flags.out), resolve(cwd, file));
  const restoreOptimizer = delayOptimizer();
  const signal = stopSignal();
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
    shard: flags.shard,
    cwd,
    command,
    signal,
    onProgress: (now: Progress) => {
      if (now.total > FEW_CASES) restoreOptimizer();
      progress.update(now);
    },
  };
  const result = await (direct ? replayDirect({ ...options, ...direct }) : replay(options)).finally(progress.end);
  if (flags.format === "json") printJson(result);
  else process.stdout.write(renderRun(result, cwd, colorsFor(process.stdout)));
  await writeCiReports(result, { ...flags, cwd });
  return EXIT_CODES[result.decision];
}
