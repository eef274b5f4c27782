import { stringify } from "yaml";
import { contractOf } from "./contracts.ts";
import { type Bench, type Job, times, type Workload, write } from "./workload.ts";

interface Replay {
  cases: object[];
  settings?: object;
  side?: object;
  inYaml?: boolean;
  holds?: boolean;
}

export const reads = (kind: string, count: number, more: (id: number) => object = () => ({})): object[] =>
  times(count, (id) => ({ id: `${kind}-${id}`, request: { path: `/${kind}/${id}` }, ...more(id) }));

export function replayJob(bench: Bench, { cases, settings, side, inYaml, holds }: Replay): Job {
  const file = inYaml ? "cases.yaml" : "cases.jsonl";
  write(bench, file, inYaml ? stringify(cases) : cases.map((each) => JSON.stringify(each)).join("\n"));
  const [legacy, candidate] = [bench.urls.legacy, bench.urls.candidate].map((url) => ({ url, ...side }));
  write(bench, "fixture.yaml", { legacy, candidate, cases: file, ...settings });
  return { words: ["replay", "--out", "out"], exitCode: holds ? 1 : 0, call: ["replay", { out: "out" }] };
}

const replay = (name: string, size: number, make: (size: number, bench: Bench) => Replay): Workload => ({
  name: `replay: ${name}`,
  size,
  prepare: (bench, count) => replayJob(bench, make(count, bench)),
});

const identities = Object.fromEntries(
  times(10, (id) => [`user-${id}`, { headers: { "x-api-key": `key-of-user-${id}` } }]),
);
const mapping = [{ legacy: "GET /same/{id}", candidate: "GET /moved/{id}", response: { $: "$.data" } }];

export const replays: Workload[] = [
  replay("equal answers", 10_000, (size) => ({ cases: reads("same", size) })),
  replay("a tenth differ", 10_000, (size) => ({ cases: reads("drift", size), holds: true })),
  replay("cases in YAML", 2000, (size) => ({ cases: reads("same", size), inYaml: true })),
  replay("mapped answers", 2000, (size) => ({ cases: reads("same", size), settings: { mapping } })),
  replay("noisy answers", 2000, (size) => ({ cases: reads("noisy", size) })),
  replay("the sweep, ten identities", 100, (size) => ({
    cases: reads("owned", size, (id) => ({ as: `user-${id % 10}` })),
    settings: { identities },
  })),
  replay("noisy 1 MB bodies", 10, (size) => ({
    cases: reads("large", size, () => ({ request: { path: "/large/13000" } })),
    settings: { timeout: "60s" },
  })),
  replay("objects in one shuffled list", 1000, (size) => ({
    cases: [{ id: "list", request: { path: `/shuffled/${size}` } }],
  })),
  replay("operations in the contract (6.5 kB each)", 200, (size, bench) => {
    write(bench, "contract.json", contractOf(size));
    return { cases: reads("same", 100), side: { contract: "contract.json" } };
  }),
];
