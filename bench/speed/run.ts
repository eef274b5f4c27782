// Times the built CLI on each workload, at its usual size and at ten times that. Arguments choose workloads by name.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { type Workload, workloads } from "./workloads.ts";

const BIN = join(import.meta.dirname, "../../dist/src/cli/main.js");
const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

const server = spawn(process.execPath, ["--import", "tsx", join(import.meta.dirname, "server.ts")], {
  stdio: ["pipe", "pipe", "inherit"],
});
const urls: { legacy: string; candidate: string } = JSON.parse(String((await once(server.stdout, "data"))[0]));

function measure({ name, cases, settings, format, decision = "go" }: Workload, size: number): string {
  const folder = mkdtempSync(join(tmpdir(), "cutover-bench-"));
  try {
    const file = `cases.${format ?? "jsonl"}`;
    writeFileSync(
      join(folder, file),
      format
        ? stringify(cases(size))
        : cases(size)
            .map((each) => JSON.stringify(each))
            .join("\n"),
    );
    writeFileSync(
      join(folder, "fixture.yaml"),
      stringify({ legacy: { url: urls.legacy }, candidate: { url: urls.candidate }, cases: file, ...settings }),
    );
    const started = performance.now();
    const { stderr } = spawnSync(
      process.execPath,
      ["--import", REPORT_MEMORY, BIN, "replay", folder, "--out", join(folder, "packet")],
      { encoding: "utf8" },
    );
    const seconds = (performance.now() - started) / 1000;
    const reached = JSON.parse(readFileSync(join(folder, "packet/summary.json"), "utf8")).decision;
    if (reached !== decision) throw new Error(`${name}: expected ${decision}, and got ${reached}`);
    return `${size.toLocaleString("en-US")} | ${seconds.toFixed(1)} s | ${Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024)} MiB`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const chosen = workloads.filter(
  ({ name }) => process.argv.length === 2 || process.argv.slice(2).some((word) => name.includes(word)),
);
console.log("| workload | size | time | memory | size | time | memory |\n| --- | --- | --- | --- | --- | --- | --- |");
for (const workload of chosen)
  console.log(`| ${workload.name} | ${measure(workload, workload.size)} | ${measure(workload, workload.size * 10)} |`);
server.stdin.end();
