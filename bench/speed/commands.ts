import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { contractOf } from "./contracts.ts";
import { reads, replayJob } from "./replays.ts";
import { type Bench, times, type Workload, write } from "./workload.ts";

function writeHar(bench: Bench, entries: number): void {
  const text = JSON.stringify(times(150, (id) => ({ id, name: `Item number ${id}`, cents: id * 7919, open: true })));
  write(bench, "traffic.har", '{"log":{"version":"1.2","entries":[');
  for (let id = 0; id < entries; id++) {
    const request = { method: "GET", url: `https://api.example.test/items?page=${id}`, headers: [] };
    const response = { status: 200, headers: [], content: { mimeType: "application/json", text } };
    appendFileSync(join(bench.folder, "traffic.har"), (id ? "," : "") + JSON.stringify({ request, response }));
  }
  appendFileSync(join(bench.folder, "traffic.har"), "]}}");
}

function writeContracts(bench: Bench, operations: number): { old: string; new: string } {
  write(bench, "old.json", contractOf(operations));
  write(bench, "new.json", contractOf(operations, true));
  return { old: "old.json", new: "new.json" };
}

/** Every fiftieth file names a model. Each caller reads a field that `contractOf` renames. */
function writeClient(bench: Bench, files: number, callsEvery = 10): void {
  for (let id = 0; id < files; id++) {
    const plain = times(
      20,
      (each) => `export function step${each}(value: number) {\n  return value * ${id} + ${each};\n}\n`,
    );
    const call = `export async function total(id: string) {\n  const thing = await (await fetch(\`/things${((id / callsEvery) * 10) % 200}/\${id}\`)).json();\n  return thing.totalCents;\n}\n`;
    const model = `export const settings = { model: "engine-${id}" };\n`;
    const text = plain.join("") + (id % callsEvery ? "" : call) + (id % 50 ? "" : model);
    write(bench, `client/part${id % 50}/file${id}.ts`, text);
  }
}

const impact = (callers: string, callsEvery: number): Workload => ({
  name: `impact: files, ${callers}`,
  size: 500,
  prepare(bench, size) {
    writeClient(bench, size, callsEvery);
    const options = { ...writeContracts(bench, 200), repository: "client" };
    return { words: ["impact", "old.json", "new.json", "client"], exitCode: 1, call: ["impact", options] };
  },
});

export const commands: Workload[] = [
  {
    name: "verify: cases, a tenth differ",
    size: 10_000,
    prepare(bench, size) {
      bench.cutover(...replayJob(bench, { cases: reads("drift", size) }).words.with(-1, "packet"));
      write(bench, "signers", JSON.parse(bench.cutover("keygen", "--out", "key", "--format", "json")).allowedSigner);
      bench.cutover("sign", "packet", "--key", "key", "--decision", "hold");
      return {
        words: ["verify", "packet", "--trust", "signers"],
        exitCode: 0,
        call: ["verify", { packet: "packet", trust: "signers" }],
      };
    },
  },
  {
    name: "merge and report: cases, a tenth differ",
    size: 10_000,
    prepare(bench, size) {
      replayJob(bench, { cases: reads("drift", size) });
      const packets = ["1", "2", "3"];
      for (const index of packets) bench.cutover("replay", "--shard", `${index}/3`, "--out", index);
      return { words: ["merge", ...packets, "--out", "out"], exitCode: 1, call: ["merge", { packets, out: "out" }] };
    },
  },
  {
    name: "import: HAR entries (11 kB each)",
    size: 2000,
    prepare(bench, size) {
      writeHar(bench, size);
      const options = { file: "traffic.har", out: "out/cases.jsonl" };
      return { words: ["import", options.file, "--out", options.out], exitCode: 0, call: ["importCases", options] };
    },
  },
  {
    name: "diff: operations (6.5 kB each)",
    size: 200,
    prepare: (bench, size) => ({
      words: ["diff", "old.json", "new.json"],
      exitCode: 1,
      call: ["diff", writeContracts(bench, size)],
    }),
  },
  impact("a tenth call", 10),
  impact("all call", 1),
  {
    name: "migrate plan: files, all edited by rule",
    size: 500,
    prepare(bench, size) {
      writeClient(bench, size, 1);
      const options = { ...writeContracts(bench, 200), repository: "client", out: "out" };
      const words = ["migrate", "plan", "old.json", "new.json", "client", "--out", "out"];
      return { words, exitCode: 0, call: ["migratePlan", options] };
    },
  },
  {
    name: "heal: cases in YAML, all stale",
    size: 2000,
    prepare(bench, size) {
      write(bench, "contract.json", contractOf(20));
      const cases = reads("same", size, (id) => ({ request: { path: `/v1/same/${id}` }, expect: { status: 200 } }));
      replayJob(bench, { cases, side: { contract: "contract.json" }, inYaml: true });
      return { words: ["heal"], exitCode: 0, call: ["heal", {}] };
    },
  },
  {
    name: "notices: files, with two notices a file",
    size: 500,
    prepare(bench, size) {
      writeClient(bench, size);
      write(
        bench,
        "feed.json",
        times(size * 2, (id) => ({ model_id: `engine-${id}`, shutdown_date: "2020-01-01" })),
      );
      const options = { repositories: ["client"], feeds: ["feed.json"] };
      return { words: ["notices", "client", "--feed", "feed.json"], exitCode: 1, call: ["notices", options] };
    },
  },
];
