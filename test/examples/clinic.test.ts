import { expect, test } from "vitest";
import { regrade } from "../../src/index.ts";
import { everythingIn, readJson, replayed, root } from "../support/cli.ts";

const { variable, changes } = readJson(root, "bench/ground/clinic/changes.json");

// One of each kind; the benchmark runs them all.
test.each([
  ["none", undefined],
  ["catch-all-page", undefined],
  ["later-id-wrong", "noise-broken $.id"],
  ["seconds-to-milliseconds", "noise-broken $.issuedAt"],
  ["instance-header-lost", "header-changed-everywhere header.x-clinic-instance"],
  ["common-word-of-another", "value-changed $.appointments[1].stage"],
  ["cancel-anothers", "access-opened status"],
  ["names-sent-to-lab", "foreign-data $[0].label"],
])("the clinic with %s", async (change, firstCause) => {
  const { summary, causes, packet, results } = await replayed("bench/ground/clinic", { env: { [variable]: change } });
  expect(changes.find((entry) => entry.change === change).expect).toContain(summary.decision);
  expect(causes[0]).toBe(firstCause);
  expect(everythingIn(packet)).not.toMatch(/fake-(session|lab-key)/);
  const again = [];
  regrade(packet, { onResult: (result) => again.push(result) });
  expect(again).toEqual(results);
});
