import { isatty } from "node:tty";
import { CutoverError } from "../model/errors.ts";
import { applyPlan } from "../repair/migrate/apply.ts";
import type { ApplyOptions } from "../repair/migrate/options.ts";
import { renderResult } from "../repair/migrate/terminal.ts";
import type { CheckOptions } from "../repair/verdict/checks.ts";
import { printable } from "../report/printable.ts";
import { terminalPrompt } from "./approval-prompt.ts";
import { type PullRequestFlags, pullRequestOptions } from "./declare/pull-request.ts";
import { stopSignal } from "./stop-signal.ts";
import { colorsFor, EXIT_CODES, type Format, printJson, userFolder } from "./terminal.ts";

interface ApplyFlags extends CheckOptions, PullRequestFlags, Pick<ApplyOptions, "dismiss" | "repo" | "out" | "patch"> {
  approve?: string[];
  answer?: string[];
  format: Format;
}

function readAnswers(given: string[]): Record<string, string> {
  const answers = new Map<string, string>();
  for (const text of given) {
    const [, id, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!id) throw new CutoverError("usage", "an answer is written ID=VALUE", { mend: "For example: --answer q1=EUR" });
    if (answers.has(id)) throw new CutoverError("usage", `${id} is answered twice`);
    answers.set(id, value);
  }
  return Object.fromEntries(answers);
}

export async function migrateApplyCommand(plan: string, flags: ApplyFlags): Promise<number> {
  const [cwd, signal] = [userFolder(), stopSignal()];
  const answers = readAnswers(flags.answer ?? []);
  // A prompt that goes to a file or a pipe would be waited on by nobody.
  const terminal = !flags.approve && isatty(0) && isatty(2) ? terminalPrompt(signal) : undefined;
  const result = await applyPlan({
    ...{ ...flags, plan, cwd, signal, answers },
    approve: flags.approve?.some((id) => id.toLowerCase() === "all") ? "all" : flags.approve,
    ask: terminal?.ask,
    pullRequest: pullRequestOptions(flags),
    onProgress: ({ check, phase }) => process.stderr.write(`${printable(`Running ${check}, ${phase} the patch`)}\n`),
  }).finally(terminal?.close);
  if (flags.format === "json") printJson(result);
  else process.stdout.write(renderResult(result, cwd, colorsFor(process.stdout)));
  if (flags.pr && flags.format === "text") {
    const { pullRequestLine } = await import("../repair/pull-request/index.ts");
    const line = result.pullRequest
      ? pullRequestLine(result.pullRequest)
      : "No request was opened: only a pass gets one.";
    process.stdout.write(`${printable(line)}\n`);
  }
  return result.veto ? EXIT_CODES.reject : result.verdict === "pass" ? EXIT_CODES.go : EXIT_CODES.hold;
}
