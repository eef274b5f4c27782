import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openSandbox } from "../../../src/repair/sandbox/sandbox.ts";
import { Workspace } from "../../../src/repair/workspace/workspace.ts";

/** Real bubblewrap. It throws where there is none, so that no guard test passes by running unconfined. */
export const bubblewrap = (env = {}) => openSandbox({ untrusted: "a test", env: { ...process.env, ...env } });
export const unconfined = (env = {}) => openSandbox({ unsandboxed: true, env: { ...process.env, ...env } });

export function workspaceOf(repository, sandbox = bubblewrap(), dependencies = undefined) {
  const workspace = new Workspace(repository, sandbox, dependencies);
  onTestFinished(() => workspace.dispose());
  return workspace;
}

/** Every entry under a folder, with its bytes, mode and time. */
export const snapshot = (root) =>
  readdirSync(root, { recursive: true })
    .sort()
    .map((name) => {
      const stats = lstatSync(join(root, name));
      const content = stats.isFile() ? readFileSync(join(root, name), "base64") : "";
      return [name, stats.mode, stats.mtimeMs, stats.isSymbolicLink() ? readlinkSync(join(root, name)) : content];
    });
