import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { replaceSecrets } from "../../redact/patterns.ts";
import { WATCHED, within } from "../../targets/process-group.ts";
import { certificatesOf, cleanEnvironment } from "./environment.ts";
import { type Access, confinement, type Place } from "./mounts.ts";
import { BoundedOutput, Scrubber } from "./output.ts";

export const DEFAULT_TIME_LIMIT_MS = 600_000;
const DEFAULT_OUTPUT_LIMIT = 1 << 20;
const DRAIN_MS = 1000;

export interface RunOptions extends Access {
  /** From the root of the copy. */
  cwd?: string;
  /** Added to the clean environment. */
  env?: Record<string, string>;
  /** Variables for this command alone. Their values are scrubbed from what it prints. */
  secrets?: Record<string, string>;
  timeoutMs?: number;
  /** In characters. Past it, the middle of the output is left out. */
  outputLimit?: number;
  /** Ends the command, and throws. */
  signal?: AbortSignal;
}

export interface RunResult {
  /** Null if a signal or the time limit ended it. */
  exitCode: number | null;
  timedOut: boolean;
  /** Both streams, fit for a log: without the named secrets, or any that show by their form. */
  output: string;
  /** For parsing: without the named secrets only. */
  stdout: string;
  truncated: boolean;
  durationMs: number;
}

export function throwIfStopped(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new CutoverError("interrupted", "the run was stopped, and changed nothing");
}

/** The program and arguments that run a shell command in the copy. */
export function launcher(place: Place, command: string, access: Access, cwd: string): [string, ...string[]] {
  const { program, env } = place.sandbox;
  if (!program) return ["/bin/sh", "-c", WATCHED, "sh", command];
  const readable = [...(access.readable ?? []), ...(access.network ? certificatesOf(env) : [])];
  return [program, ...confinement(place, { ...access, readable }, cwd), "/bin/sh", "-c", `exec </dev/null\n${command}`];
}

/** Runs a shell command in a workspace. Nothing that it starts outlives it. */
export async function runIn(place: Place, command: string, options: RunOptions = {}): Promise<RunResult> {
  const { cwd = ".", secrets = {}, timeoutMs = DEFAULT_TIME_LIMIT_MS, outputLimit = DEFAULT_OUTPUT_LIMIT } = options;
  throwIfStopped(options.signal);
  const started = performance.now();
  const [program, ...words] = launcher(place, command, options, cwd);
  const child = spawn(program, words, {
    cwd: place.sandbox.confines ? "/" : join(place.root, cwd),
    env: { ...cleanEnvironment(place, options.network), ...options.env, ...secrets },
    detached: true,
  });
  const [output, stdout] = [new BoundedOutput(outputLimit), new BoundedOutput(outputLimit)];
  child.stdout.setEncoding("utf8").on("data", (text: string) => stdout.add(text));
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => output.add(text));
  const exited = once(child, "exit");
  const closed = once(child, "close").catch(() => undefined);
  const kill = (): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group is already gone.
    }
  };
  options.signal?.addEventListener("abort", kill);
  const ended = await within(timeoutMs, exited).finally(() => {
    options.signal?.removeEventListener("abort", kill);
    kill();
  });
  await exited;
  await within(DRAIN_MS, closed);
  for (const stream of child.stdio) stream?.destroy();
  throwIfStopped(options.signal);
  const scrubber = new Scrubber(secrets);
  const text = replaceSecrets(output.text(scrubber), (value) => (value.startsWith("[secret") ? value : "[secret]"));
  if (place.sandbox.confines && child.exitCode === 1 && /^bwrap: .*\n$/.test(text))
    throw new CutoverError("target", `the sandbox did not start: ${text.trim()}`);
  return {
    exitCode: ended ? child.exitCode : null,
    timedOut: !ended,
    output: text,
    stdout: stdout.text(scrubber),
    truncated: output.isCut,
    durationMs: Math.round(performance.now() - started),
  };
}
