import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { CutoverError } from "../model/errors.ts";
import { type Answer, outcomeOf, type SentRequest } from "../model/evidence.ts";
import type { TargetSpec } from "../model/fixture.ts";
import { serialize } from "../replay/serialize.ts";
import { ProcessGroup, within } from "./process-group.ts";
import type { TargetContext } from "./target.ts";

/** Asks until the answer is yes or the time is up, quickly at first. */
export async function poll(timeoutMs: number, signal: AbortSignal, ask: () => Promise<boolean>): Promise<boolean> {
  const started = performance.now();
  while (!(await ask())) {
    const waited = performance.now() - started;
    if (waited > timeoutMs) return false;
    await sleep(Math.min(4 + waited / 40, 250), undefined, { signal });
  }
  return true;
}

export const readyRequest = (path: string): SentRequest => ({ method: "GET", path, headers: {} });

export const withOutput = (message: string, { output }: ProcessGroup): string =>
  output ? `${message}. It printed:\n${output.replace(/^/gm, "    ")}` : `${message}, and printed nothing`;

export async function runResetCommand(
  { reset, env, startTimeoutMs }: TargetSpec,
  { role, folder, environment, signal }: TargetContext,
): Promise<void> {
  if (!reset || !("command" in reset)) return;
  const group = new ProcessGroup(reset.command, folder, { ...environment, ...env });
  const ended = await within(Math.max(startTimeoutMs, 60_000), Promise.race([group.exited, once(signal, "abort")]));
  await group.stop();
  signal.throwIfAborted();
  if (!ended || !group.succeeded)
    throw new CutoverError(
      "target",
      withOutput(`the ${role}'s reset command ${ended ? group.ending : "did not end"}`, group),
    );
}

export async function sendResetRequest(
  { reset }: TargetSpec,
  { role }: TargetContext,
  send: (request: SentRequest) => Promise<Answer>,
): Promise<void> {
  if (!reset || !("request" in reset)) return;
  const answer = await send(serialize(reset.request));
  if (answer.failure || answer.status >= 300)
    throw new CutoverError("target", `the ${role}'s reset request gave ${outcomeOf(answer)}`);
}
