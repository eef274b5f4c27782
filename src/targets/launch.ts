import type { TargetSpec } from "../model/fixture.ts";
import { reservePort } from "./ports.ts";
import { ProcessGroup } from "./process-group.ts";
import type { TargetContext } from "./target.ts";

/** A process that was given a port, and may not listen on it yet. */
export interface Launch {
  group: ProcessGroup;
  port: number;
  /** Ends the port's reservation. */
  release(): void;
  /** For a process that waits to be told. */
  begin?(): Promise<void>;
  /** False while trying the port is known to be in vain. */
  mayListen?(): boolean;
}

export type Surroundings = Pick<TargetContext, "folder" | "environment" | "signal">;

export async function launch(
  command: string,
  spec: TargetSpec,
  { folder, environment, signal }: Surroundings,
  options?: { withChannel: boolean },
): Promise<Launch> {
  const { port, release } = await reservePort();
  try {
    signal.throwIfAborted();
    const own = Object.entries(spec.env).map(([name, value]) => [
      name,
      value.replace(/\$\{PORT(:-[^}]*)?\}/g, String(port)),
    ]);
    const env = { ...environment, ...Object.fromEntries(own), PORT: String(port) };
    return { group: new ProcessGroup(command, folder, env, options), port, release };
  } catch (error) {
    release();
    throw error;
  }
}
