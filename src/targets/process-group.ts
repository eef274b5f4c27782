import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

const OUTPUT_KEPT = 32_768;
const GRACE_MS = 2000;
/** The descriptor on which a command with a channel is talked to. The watcher has 3. */
export const CHANNEL = 4;

/**
 * Leaves a watcher in the group that ends it once our end of stdin closes. So the group goes when Cutover does, even
 * if Cutover is killed outright, and when its own leader exits.
 */
export const WATCHED = `exec 3<&0 </dev/null
(trap '' TERM; read _ <&3; kill -TERM 0; sleep ${GRACE_MS / 1000}; kill -KILL 0) >/dev/null 2>&1 ${CHANNEL}<&- &
exec /bin/sh -c "$1" 3<&-`;

/** Waits for a promise, but no longer than this. True if it settled. */
export async function within(milliseconds: number, promise: Promise<unknown>): Promise<boolean> {
  const timer = new AbortController();
  try {
    return await Promise.race([promise.then(() => true), sleep(milliseconds, false, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}

/** A shell command and everything that it starts. */
export class ProcessGroup {
  readonly exited: Promise<unknown>;
  readonly channel: Duplex | undefined;
  readonly #closed: Promise<unknown>;
  readonly #child: ChildProcess;
  #output = "";
  #stopped: Promise<void> | undefined;

  constructor(command: string, cwd: string, env: NodeJS.ProcessEnv, { withChannel = false } = {}) {
    const stdio: StdioOptions = withChannel ? ["pipe", "pipe", "pipe", "ignore", "pipe"] : "pipe";
    this.#child = spawn("/bin/sh", ["-c", WATCHED, "sh", command], { cwd, env, detached: true, stdio });
    // What is written to a process that has died is lost, and its exit says so.
    this.channel = (this.#child.stdio?.[CHANNEL] as Duplex | undefined)?.on("error", () => undefined);
    const note = (text: unknown): void => {
      this.#output = (this.#output + text).slice(-OUTPUT_KEPT);
    };
    for (const stream of [this.#child.stdout, this.#child.stderr]) stream?.setEncoding("utf8").on("data", note);
    this.exited = once(this.#child, "exit").catch(note);
    this.#closed = once(this.#child, "close").catch(() => undefined);
  }

  get alive(): boolean {
    return this.#child.pid !== undefined && this.#child.exitCode === null && this.#child.signalCode === null;
  }

  get succeeded(): boolean {
    return this.#child.exitCode === 0;
  }

  get ending(): string {
    return this.#child.signalCode
      ? `was ended by ${this.#child.signalCode}`
      : `exited with code ${this.#child.exitCode}`;
  }

  /** The end of what it printed, on either stream. Where it was cut it may hold half a secret, which is left out. */
  get output(): string {
    const whole = this.#output.length === OUTPUT_KEPT ? this.#output.replace(/^[^\n]{0,4096}/, "…") : this.#output;
    return whole.trimEnd().split("\n").slice(-30).join("\n");
  }

  stop(): Promise<void> {
    this.#stopped ??= (async () => {
      this.#signal("SIGTERM");
      await within(GRACE_MS, this.#closed);
      this.#signal("SIGKILL");
      await this.exited;
      for (const stream of this.#child.stdio) stream?.destroy();
    })();
    return this.#stopped;
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (this.#child.pid !== undefined) process.kill(-this.#child.pid, signal);
    } catch {
      // The group is already gone.
    }
  }
}
