import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";
import { join } from "node:path";

const out = process.argv[2] ?? "dist";
for (const built of ["src", "graders"]) rmSync(join(out, built), { recursive: true, force: true });
execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json", "--outDir", out],
  { stdio: "inherit" },
);
cpSync("src/report/templates", join(out, "src/report/templates"), { recursive: true });
chmodSync(join(out, "src/cli/main.js"), 0o755);
