import { spawnSync } from "node:child_process";
import { CutoverError } from "../../model/errors.ts";
import { ISOLATION } from "./mounts.ts";
import { findProgram } from "./toolchain.ts";

/** How commands are run on this machine. */
export interface Sandbox {
  /** False if they run with the user's own rights. */
  confines: boolean;
  /** Whether a folder can be lent so that writes to it vanish. Older bubblewraps and kernels cannot. */
  overlays: boolean;
  /** The path of bubblewrap. */
  program?: string;
  /** Why there is no sandbox. */
  absence?: string;
  /** The environment that commands get a few settings from. */
  env: NodeJS.ProcessEnv;
}

export interface SandboxOptions {
  /** The user's `--unsandboxed`. */
  unsandboxed?: boolean;
  /** What will run that the user did not write, as in "code that a model wrote". It needs a sandbox, or the flag. */
  untrusted?: string;
  env?: NodeJS.ProcessEnv;
}

function probe(env: NodeJS.ProcessEnv): Omit<Sandbox, "env"> {
  const program = findProgram("bwrap", env);
  if (!program) return { confines: false, overlays: false, absence: "bubblewrap is not installed" };
  const refusal = (...mounts: string[]): string | undefined => {
    const words = [...ISOLATION, "--ro-bind", "/", "/", "--proc", "/proc", ...mounts, "/bin/sh", "-c", ":"];
    const { status, stderr } = spawnSync(program, words, { env: {}, encoding: "utf8", timeout: 20_000 });
    return status === 0 ? undefined : (stderr ?? "").trim();
  };
  if (refusal("--overlay-src", "/usr/bin", "--tmp-overlay", "/usr/bin") === undefined)
    return { confines: true, overlays: true, program };
  const reason = refusal();
  if (reason === undefined) return { confines: true, overlays: false, program };
  return { confines: false, overlays: false, absence: `bubblewrap does not work here (${reason})` };
}

/** Bubblewrap where it works. Without it, the user's own code still runs, and untrusted code only with the flag. */
export function openSandbox({ unsandboxed, untrusted, env = process.env }: SandboxOptions = {}): Sandbox {
  if (unsandboxed) return { confines: false, overlays: false, absence: "--unsandboxed was given", env };
  const sandbox = { ...probe(env), env };
  if (untrusted !== undefined) requireSandbox(sandbox, untrusted);
  return sandbox;
}

export function requireSandbox(sandbox: Sandbox, untrusted: string): void {
  if (sandbox.confines) return;
  throw new CutoverError("usage", `the checks would run ${untrusted}, and there is no sandbox: ${sandbox.absence}`, {
    mend: "Install bubblewrap (Linux), or give --unsandboxed to run it with your own rights.",
  });
}
