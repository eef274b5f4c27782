import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { caseYaml } from "../../src/capture/case-yaml.ts";
import { importCases } from "../../src/capture/import.ts";
import { ArrayCuts } from "../../src/capture/sources/array-cuts.ts";
import { toYaml } from "../../src/capture/yaml.ts";
import { cutover, folder, readJsonLines } from "../support/cli.ts";

const entry = (method, path, answer) => ({
  request: { method, url: `https://api.example${path}`, headers: [] },
  response: { status: 200, content: { mimeType: "application/json", text: JSON.stringify(answer) } },
});
const orderId = (index) => `7f3a9c1e-0000-4000-8000-${String(index).padStart(12, "0")}`;
const created = Array.from({ length: 2000 }, (_, index) =>
  entry("POST", "/orders", { id: orderId(index), note: 'é "],{\\' }),
);
const TEXT = JSON.stringify({ log: { entries: [...created, entry("GET", `/orders/${orderId(3)}`, {})] } }, null, 1);

async function imported(content) {
  const cwd = folder({ "in.har": content });
  await importCases({ file: "in.har", out: "cases.jsonl", cwd });
  return readJsonLines(cwd, "cases.jsonl");
}

it.each([
  ["plain", TEXT],
  ["gzipped, with a byte-order mark", gzipSync(`\ufeff${TEXT}`)],
])("links the last entry of a long HAR to an early one: %s", async (_, content) => {
  const cases = await imported(content);
  expect(cases).toHaveLength(2001);
  expect(cases.flatMap(({ capture }, index) => (capture ? [[index, capture]] : []))).toEqual([
    [3, { order_id: "$.id" }],
  ]);
  expect(cases.at(-1).request.path).toBe("/orders/{{order_id}}");
});

it("names the line of a fault far into the file, and a cut", async () => {
  const at = TEXT.indexOf('"status": 200,', TEXT.length / 2) + '"status": 200'.length;
  const line = TEXT.slice(0, at).split("\n").length + 1;
  await expect(imported(TEXT.slice(0, at) + TEXT.slice(at + 1))).rejects.toMatchObject({ position: { line } });
  await expect(imported(TEXT.slice(0, at))).rejects.toThrow("not valid JSON");
  await expect(imported(gzipSync(TEXT).subarray(0, 3000))).rejects.toThrow("unexpected end of file");
});

it("imports a HAR that is larger than its heap", async () => {
  const entries = Array.from({ length: 600 }, (_, index) =>
    entry("GET", `/pages/${index}`, { text: "a b ".repeat(25_000) }),
  );
  const cwd = folder({ "in.har": gzipSync(JSON.stringify({ log: { entries } }), { level: 1 }) });
  const env = { NODE_OPTIONS: "--max-old-space-size=40" };
  expect((await cutover(["import", "in.har", "--out", "cases.jsonl"], { cwd, env })).code).toBe(0);
  expect(readFileSync(join(cwd, "cases.jsonl"), "utf8").split("\n")).toHaveLength(601);
});

it("cuts an array only between members, wherever its chunks end", () => {
  const awkward = fc.string({ unit: fc.constantFrom('"', "\\", ",", "]", "{", "é", "x".repeat(127)) });
  const property = fc.property(
    fc.array(fc.oneof(awkward, fc.array(awkward))),
    fc.integer({ min: 1, max: 400 }),
    (members, size) => {
      const bytes = Buffer.from(`${JSON.stringify(members).slice(1)},"after",1`);
      const commas = members
        .slice(1)
        .map((_, index) => Buffer.byteLength(JSON.stringify(members.slice(0, index + 1))) - 2);
      const cuts = new ArrayCuts();
      for (let start = 0; start < bytes.length; start += size) {
        const last = commas.findLast((at) => at >= start && at < start + size);
        expect(cuts.lastIn(bytes.subarray(start, start + size))).toBe(last === undefined ? -1 : last - start);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("writes a case exactly as the YAML library does", () => {
  const text = fc.string({ unit: fc.constantFrom(..."/ab-e5.=&?%:# \n'\0", "no", "---") });
  const value = fc.oneof(text, fc.jsonValue(), fc.dictionary(text, fc.array(text)));
  const property = fc.property(fc.dictionary(text, value), (written) => {
    expect(caseYaml(written)).toBe(toYaml([written]));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
