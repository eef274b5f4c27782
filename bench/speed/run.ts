// Times the built CLI and library on each workload, at its usual size and at ten times that. Arguments choose by name.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commands } from "./commands.ts";
import { replays } from "./replays.ts";
import type { Bench, Workload } from "./workload.ts";

const BIN = join(import.meta.dirname, "../../dist/src/bundle/cli.cjs");
const LIBRARY = new URL("../../dist/src/bundle/index.js", import.meta.url).href;
const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

const server = spawn(process.execPath, ["--import", "tsx", join(import.meta.dirname, "server.ts")], {
  stdio: ["pipe", "pipe", "inherit"],
});
const urls: Bench["urls"] = JSON.parse(String((await once(server.stdout, "data"))[0]));

const node = (folder: string, words: string[]) =>
  spawnSync(process.execPath, words, {
    cwd: folder,
    env: { ...process.env, INIT_CWD: folder },
    encoding: "utf8",
    maxBuffer: Infinity,
  });

function timed(folder: string, words: string[], exitCode: number): { seconds: string; mebibytes: number } {
  rmSync(join(folder, "out"), { recursive: true, force: true });
  const started = performance.now();
  const { status, stderr } = node(folder, ["--import", REPORT_MEMORY, ...words]);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  if (status !== exitCode) throw new Error(`${words.join(" ")} exited with ${status}: ${stderr}`);
  return { seconds, mebibytes: Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024) };
}

function measure({ prepare }: Workload, size: number): string {
  const folder = mkdtempSync(join(tmpdir(), "cutover-bench-"));
  try {
    const cutover = (...words: string[]): string => node(folder, [BIN, ...words]).stdout;
    const { words, exitCode, call } = prepare({ folder, urls, cutover }, size);
    const cli = timed(folder, [BIN, ...words], exitCode);
    const program = `await (await import("${LIBRARY}")).${call[0]}(${JSON.stringify(call[1])})`;
    const library = timed(folder, ["--input-type=module", "--eval", program], 0);
    return `${size.toLocaleString("en-US")} | ${cli.seconds} | ${library.seconds} | ${Math.max(cli.mebibytes, library.mebibytes)}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const wanted = process.argv.slice(2);
const chosen = [...replays, ...commands].filter(
  ({ name }) => wanted.length === 0 || wanted.some((word) => name.includes(word)),
);
console.log(`| workload ${"| size | CLI, s | library, s | MiB ".repeat(2)}|\n${"| --- ".repeat(9)}|`);
try {
  for (const workload of chosen)
    console.log(
      `| ${workload.name} | ${measure(workload, workload.size)} | ${measure(workload, workload.size * 10)} |`,
    );
} finally {
  server.stdin.end();
}
