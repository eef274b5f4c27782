import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Builds the CLI into a folder of this test run's own, so that tests never run a stale or half-built one. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "cutover-tests-"));
  const home = join(scratch, "package");
  mkdirSync(home);
  cpSync("package.json", join(home, "package.json"));
  symlinkSync(resolve("node_modules"), join(home, "node_modules"));
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts", join(home, "dist")], { stdio: "inherit" });
  process.env.CUTOVER_TEST_BIN = join(home, "dist/src/bundle/cli.cjs");
  process.env.CUTOVER_TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true });
}
