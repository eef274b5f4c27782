import type { Decision } from "../../src/model/result.ts";

export interface Workload {
  name: string;
  /** The usual size. Each workload also runs at ten times that. */
  size: number;
  cases(size: number): object[];
  settings?: object;
  format?: "yaml";
  decision?: Decision;
}

const reads =
  (kind: string, more: (id: number) => object = () => ({})) =>
  (size: number): object[] =>
    Array.from({ length: size }, (_, id) => ({
      id: `${kind}-${id}`,
      request: { path: `/${kind}/${id}` },
      ...more(id),
    }));

const identities = Object.fromEntries(
  Array.from({ length: 10 }, (_, id) => [`user-${id}`, { headers: { "x-api-key": `key-of-user-${id}` } }]),
);

export const workloads: Workload[] = [
  { name: "equal answers", size: 5000, cases: reads("same") },
  { name: "a tenth differ", size: 5000, cases: reads("drift"), decision: "hold" },
  { name: "cases in YAML", size: 2000, cases: reads("same"), format: "yaml" },
  {
    name: "mapped answers",
    size: 2000,
    cases: reads("same"),
    settings: { mapping: [{ legacy: "GET /same/{id}", candidate: "GET /moved/{id}", response: { $: "$.data" } }] },
  },
  { name: "noisy answers", size: 2000, cases: reads("noisy") },
  {
    name: "the sweep, ten identities",
    size: 100,
    cases: reads("owned", (id) => ({ as: `user-${id % 10}` })),
    settings: { identities },
  },
  {
    name: "noisy 1 MB bodies",
    size: 3,
    cases: (size) => reads("large", () => ({ request: { path: "/large/13000" } }))(size),
    settings: { timeout: "60s" },
  },
  {
    name: "rows of one shuffled list",
    size: 1000,
    cases: (size) => [{ id: "list", request: { path: `/shuffled/${size}` } }],
  },
];
