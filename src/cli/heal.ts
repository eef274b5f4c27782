import { dirname } from "node:path";
import { findFixture } from "../fixture/find.ts";
import { heal } from "../library/heal.ts";
import { healLines } from "../repair/heal/terminal.ts";
import { type PullRequestFlags, pullRequestOptions } from "./declare/pull-request.ts";
import { progressDisplay } from "./progress.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

export interface HealFlags extends PullRequestFlags {
  from?: string;
  format: Format;
}

export async function healCommand(given: string | undefined, flags: HealFlags): Promise<number> {
  const [cwd, stop, progress] = [userFolder(), new AbortController(), progressDisplay(process.stderr)];
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  const [fixture, pr] = [findFixture(given, cwd), pullRequestOptions(flags)];
  const options = { fixture, from: flags.from, pr, cwd, signal: stop.signal, onProgress: progress.update };
  const result = await heal(options).finally(progress.end);
  printResult(result, flags.format, healLines(result, dirname(fixture), cwd, pr !== undefined));
  if (result.veto) return EXIT_CODES.reject;
  return result.refused.length === 0 && result.verdict !== "inconclusive" ? EXIT_CODES.go : EXIT_CODES.hold;
}
