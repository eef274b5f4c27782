import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A check may leave folders that cannot be written, as Go's module cache does. Neither command follows a link. */
const REMOVE = 'rm -rf "$1" 2>/dev/null || { chmod -R u+rwx "$1"; rm -rf "$1"; }';

export interface Scratch {
  folder: string;
  remove(): void;
}

export const scratchParent = (): string => realpathSync(tmpdir());

/** A private temporary folder. A watcher removes it once our end of its stdin closes, so even if Cutover is killed. */
export function createScratch(): Scratch {
  const folder = mkdtempSync(join(scratchParent(), "cutover-work-"));
  const options = { cwd: "/", env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } };
  // The second try is for what a dying check wrote during the first.
  const watch = `read _; ${REMOVE}; sleep 3; ${REMOVE}`;
  const watcher = spawn("/bin/sh", ["-c", watch, "sh", folder], {
    ...options,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watcher.unref();
  (watcher.stdin as Socket).unref();
  return {
    folder,
    remove() {
      spawnSync("/bin/sh", ["-c", REMOVE, "sh", folder], options);
      watcher.kill("SIGKILL");
    },
  };
}
