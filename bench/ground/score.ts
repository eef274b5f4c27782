// Replays the clinic once for each of its changes, and checks each decision against the change's label.
// Usage: node --import tsx bench/ground/score.ts [GROUP_OR_CHANGE...]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

type Decision = "go" | "hold" | "reject";

interface Change {
  change: string;
  group: string;
  command: string;
  expect: Decision[];
  /** Part of the place that the first finding should name. */
  at?: string;
  what: string;
}

interface Finding {
  grader: string;
  at?: string;
}

type Run = { decision: Decision; place: string | undefined } | { failure: string };

const GROUND = fileURLToPath(new URL("clinic", import.meta.url));
const CLI = fileURLToPath(new URL("../../dist/src/bundle/cli.cjs", import.meta.url));
const EXIT_CODES: Record<Decision, number> = { go: 0, hold: 1, reject: 3 };
const PARALLEL_RUNS = 2;
const RUN_LIMIT_MS = 120_000;

const readJson = <T>(file: string): T => JSON.parse(readFileSync(file, "utf8"));
const { variable, changes } = readJson<{ variable: string; changes: Change[] }>(join(GROUND, "changes.json"));

/** The place of the packet's first finding or, for a reject, of its first security finding. */
function firstPlace(packet: string, decision: Decision): string | undefined {
  return readFileSync(join(packet, "results.jsonl"), "utf8")
    .split("\n")
    .filter(Boolean)
    .flatMap((line): Finding[] => JSON.parse(line).findings ?? [])
    .find(({ grader }) => decision !== "reject" || grader === "security")?.at;
}

async function replay({ change, command }: Change): Promise<Run> {
  const folder = await mkdtemp(join(tmpdir(), "cutover-clinic-"));
  const packet = join(folder, "packet");
  try {
    const child = spawn(process.execPath, [CLI, command, GROUND, "--out", packet], {
      env: { ...process.env, [variable]: change },
      stdio: ["ignore", "ignore", "pipe"],
      timeout: RUN_LIMIT_MS,
    });
    let progress = "";
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      progress += chunk;
    });
    await once(child, "close");
    const ending = child.signalCode ?? `exit code ${child.exitCode}`;
    const summary = join(packet, "summary.json");
    if (!existsSync(summary)) return { failure: `${ending} and no packet: ${progress.trimEnd().split("\n").pop()}` };
    const { decision } = readJson<{ decision: Decision }>(summary);
    if (child.exitCode !== EXIT_CODES[decision]) return { failure: `${decision} but ${ending}` };
    return { decision, place: firstPlace(packet, decision) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Prints what is wrong with a run and says whether its decision is right. An unexpected place is only noted. */
function judge({ change, expect, at, what }: Change, run: Run): boolean {
  if ("failure" in run || !expect.includes(run.decision)) {
    console.log(
      `MISS ${change} (${what}): wanted ${expect.join(" or ")}, got ${"failure" in run ? run.failure : run.decision}`,
    );
    return false;
  }
  if (at && run.decision !== "go" && !run.place?.toLowerCase().includes(at.toLowerCase())) {
    console.log(`note ${change}: wanted a first finding at "${at}", got ${run.place ?? "none in results.jsonl"}`);
  }
  return true;
}

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

const names = process.argv.slice(2);
const isNamed = (entry: Change, name: string) => entry.change === name || entry.group === name;
const unknown = names.filter((name) => !changes.some((entry) => isNamed(entry, name)));
if (unknown.length > 0) stop(`No such group or change: ${unknown.join(", ")}`);
if (!existsSync(CLI)) stop("The CLI is not built. Run pnpm build first.");

const selected = names.length > 0 ? changes.filter((entry) => names.some((name) => isNamed(entry, name))) : changes;
const missed = new Set<Change>();
const pending = selected.values();
await Promise.all(
  Array.from({ length: PARALLEL_RUNS }, async () => {
    for (const entry of pending) if (!judge(entry, await replay(entry))) missed.add(entry);
  }),
);

for (const group of new Set(selected.map((entry) => entry.group))) {
  const members = selected.filter((entry) => entry.group === group);
  console.log(`${group.padEnd(14)}${members.filter((entry) => !missed.has(entry)).length} of ${members.length}`);
}
process.exitCode = missed.size > 0 ? 1 : 0;
