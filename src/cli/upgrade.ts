import { resolve } from "node:path";
import { replaceFile } from "../packet/replace-file.ts";
import type { UpgradeOptions } from "../repair/upgrade/options.ts";
import { renderUpgrade } from "../repair/upgrade/report/terminal.ts";
import { upgrade } from "../repair/upgrade/upgrade.ts";
import { refuseOtherThanPatch } from "../repair/workspace/patch-file.ts";
import { printable } from "../report/printable.ts";
import { forgeOptions, type PullRequestFlags } from "./declare/pull-request.ts";
import { stopSignal } from "./stop-signal.ts";
import { colorsFor, EXIT_CODES, type Format, printJson, userFolder } from "./terminal.ts";

export interface UpgradeFlags extends Omit<UpgradeOptions, "repo">, PullRequestFlags {
  patch?: string;
  format: Format;
}

export async function upgradeCommand(repo: string, flags: UpgradeFlags): Promise<number> {
  const cwd = userFolder();
  const patchFile = flags.patch && resolve(cwd, flags.patch);
  if (patchFile) refuseOtherThanPatch(patchFile);
  const onProgress = (line: string): void => void process.stderr.write(`${printable(line)}\n`);
  const result = await upgrade({ ...flags, repo, cwd, forge: forgeOptions(flags), signal: stopSignal(), onProgress });
  if (flags.format === "json") printJson(result);
  else process.stdout.write(renderUpgrade(result, colorsFor(process.stdout)));
  if (patchFile) replaceFile(patchFile, [result.patch]);
  if (result.forgeError) onProgress(`error: ${result.forgeError}`);
  if (result.veto) return EXIT_CODES.reject;
  if (result.forgeError) return EXIT_CODES.couldNotRun;
  if (result.verdict === "pass") return EXIT_CODES.go;
  const learnedNothing = result.reports.length + result.upToDate.length + result.trials === 0;
  return learnedNothing ? EXIT_CODES.couldNotRun : EXIT_CODES.hold;
}
