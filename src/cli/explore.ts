import { builtInGraders } from "../../graders/index.ts";
import type { ExploreProgress } from "../explore/expedition.ts";
import { exploreWith } from "../explore/explore.ts";
import { renderExploration } from "../explore/terminal.ts";
import { milliseconds } from "../fixture/targets.ts";
import { CutoverError } from "../model/errors.ts";
import { plural } from "../model/words.ts";
import { stopSignal } from "./stop-signal.ts";
import { colorsFor, EXIT_CODES, type Format, printJson, userFolder } from "./terminal.ts";

export interface ExploreFlags {
  out?: string;
  seed?: string | number;
  count?: string | number;
  /** A duration such as `30s`. */
  time?: string;
  format: Format;
}

const numberOf = (flag: string | number | undefined): number | undefined =>
  flag === undefined ? undefined : /^\d+$/.test(String(flag)) ? Number(flag) : Number.NaN;

function durationOf(flag: string | undefined): number | undefined {
  if (flag === undefined) return undefined;
  if (/^\d+(\.\d+)?(ms|s|m|h)$/.test(flag)) return Math.round(milliseconds(flag));
  throw new CutoverError("usage", `--time ${flag} is not a duration`, { mend: "Write it as 30s, 5m or 1h." });
}

export async function exploreCommand(fixture: string | undefined, flags: ExploreFlags): Promise<number> {
  const { stderr } = process;
  const [cwd, signal] = [userFolder(), stopSignal()];
  const limits = { seed: numberOf(flags.seed), count: numberOf(flags.count), timeMs: durationOf(flags.time) };
  let due = performance.now() + 1000;
  const onProgress = ({ phase, done }: ExploreProgress): void => {
    if (performance.now() < due) return;
    due = performance.now() + (stderr.isTTY ? 250 : 3000);
    const text = `${phase}: ${plural(done, "case")} sent`;
    stderr.write(stderr.isTTY ? `\r\u001b[K${text}` : `${text}\n`);
  };
  const options = { fixture, out: flags.out, ...limits, cwd, signal, onProgress };
  const result = await exploreWith(builtInGraders, options).finally(() => stderr.isTTY && stderr.write("\r\u001b[K"));
  if (flags.format === "json") printJson(result);
  else process.stdout.write(renderExploration(result, cwd, colorsFor(process.stdout)));
  return EXIT_CODES[result.decision];
}
