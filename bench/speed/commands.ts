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

/** Every tenth file calls the service, and every fiftieth names a model. */
function writeClient(bench: Bench, files: number): void {
  for (let id = 0; id < files; id++) {
    const plain = times(
      20,
      (each) => `export function step${each}(value: number) {\n  return value * ${id} + ${each};\n}\n`,
    );
    const call = `export async function total(id: string) {\n  const thing = await (await fetch(\`/things${id % 200}/\${id}\`)).json();\n  return thing.totalCents;\n}\n`;
    const model = `export const settings = { model: "engine-${id}" };\n`;
    write(bench, `client/part${id % 50}/file${id}.ts`, plain.join("") + (id % 10 ? "" : call) + (id % 50 ? "" : model));
  }
}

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
  {
    name: "impact: files",
    size: 500,
    prepare(bench, size) {
      writeClient(bench, size);
      const options = { ...writeContracts(bench, 200), repository: "client" };
      return { words: ["impact", "old.json", "new.json", "client"], exitCode: 1, call: ["impact", options] };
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
