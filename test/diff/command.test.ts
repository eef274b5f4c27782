import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { diffFiles } from "../../src/contract/diff/files.ts";
import { cutover, folder } from "../support/cli.ts";
import { api, integer, object, query, sending, text, withOperation } from "./contracts.ts";

const [before, after] = [5, 3].map((maxLength) =>
  sending(object({ 'a"\\': { enum: [[], {}, "]"] }, name: { ...text, maxLength } })),
);
const lineWith = (content, words) => content.split("\n").findIndex((line) => line.includes(words)) + 1;

test.each([
  ["YAML", stringify],
  ["JSON", (value) => JSON.stringify(value, null, 1)],
  ["JSON with a BOM and CRLF", (value) => `\ufeff${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}`],
])("a change has its line in %s", async (_, write) => {
  const files = { "old é": write(before), "new one": write({ ...after, info: { title: "t" } }) };
  const { changes } = await diffFiles({ old: "old é", new: "new one", cwd: folder(files) });
  const [old, now] = Object.entries(files).map(([file, content]) => ({ file, line: lineWith(content, "maxLength") }));
  expect(changes).toMatchObject([{ source: { old, new: now } }]);
});

test("it exits 1 for a breaking change, 0 for a warning unless strict, and 2 for a bad file", async () => {
  const cwd = folder({
    a: before,
    b: after,
    c: withOperation({ parameters: [query("q")] }),
    d: withOperation({}),
    e: "openapi: [",
  });
  const runs = await Promise.all(
    ["a b", "a a", "c d", "c d --strict", "a e", "a f"].map((words) => cutover(["diff", ...words.split(" ")], { cwd })),
  );
  expect(runs.map(({ code }) => code)).toEqual([1, 0, 0, 1, 2, 2]);
  expect(runs[0].stdout).toContain(
    "Breaking (1)\n  Request field $.name changed maxLength from 5 to 3\n    in POST /orders\n    b:",
  );
  expect([runs[1].stdout, runs[4].stderr, runs[5].stderr]).toEqual([
    "No change.\n",
    expect.stringContaining("e:1"),
    "error: f: no such file\n",
  ]);
});

test("a contract's text stays text in every format", async () => {
  const name = "<img src=x>|[a](b)\u001b[2J";
  const cwd = folder({
    a: withOperation({ parameters: [query(name)] }),
    b: withOperation({ parameters: [query(name, { type: "object" })] }),
  });
  const [plain, json, markdown, sarif] = await Promise.all(
    ["text", "json", "markdown", "sarif"].map(
      async (format) => (await cutover(["diff", "a", "b", "--format", format], { cwd })).stdout,
    ),
  );
  const [change] = JSON.parse(json).changes;
  expect(change).toMatchObject({
    rule: "type-changed",
    level: "breaking",
    operation: "POST /orders",
    at: `query.${name}`,
  });
  expect(plain + markdown).not.toContain("\u001b");
  expect(markdown).toContain("&lt;img src=x&gt;\\|\\[a\\](b)");
  const location = { artifactLocation: { uri: "b" }, region: { startLine: change.source.new.line } };
  expect(JSON.parse(sarif).runs[0].results).toMatchObject([
    { ruleId: "diff/type-changed", level: "error", locations: [{ physicalLocation: location }] },
  ]);
});

test("a new base path is one line for a reader", async () => {
  const at = (url) => api({ "/a": { get: {}, put: {} } }, { servers: [{ url }] });
  const { stdout } = await cutover(["diff", "a", "b"], { cwd: folder({ a: at("/v1"), b: at("/v2") }) });
  expect(stdout).toContain(
    "Breaking (2)\n  2 operations moved with the base path, from /v1 to /v2\n    in GET /a, PUT /a\n",
  );
});

test("a git revision is read with the files that it refers to", async () => {
  const files = {
    "api/openapi.yaml": sending({ $ref: "../common/order.yaml" }),
    "common/order.yaml": object({ id: text }),
    "api/bad.yaml": "a: [",
  };
  const root = folder(files);
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], { cwd: root });
  for (const words of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "First"],
  ])
    git(...words);
  writeFileSync(join(root, "common/order.yaml"), stringify(object({ id: integer })));
  const cwd = join(root, "api");
  for (const old of ["HEAD:api/openapi.yaml", "HEAD:./openapi.yaml"]) {
    const { changes } = await diffFiles({ old, new: "openapi.yaml", cwd });
    expect(changes).toMatchObject([
      { at: "$.id", source: { old: { file: "HEAD:common/order.yaml", line: 4 }, new: { line: 4 } } },
    ]);
  }
  const refusal = (old) => expect(diffFiles({ old, new: "openapi.yaml", cwd })).rejects;
  await refusal("nowhere:openapi.yaml").toThrow('git knows no revision "nowhere"');
  await refusal("HEAD:openapi.yaml").toThrow("HEAD has no file openapi.yaml");
  const { code, stderr } = await cutover(["diff", "HEAD:./bad.yaml", "openapi.yaml"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: HEAD:api\/bad.yaml:1: /)]);
});
