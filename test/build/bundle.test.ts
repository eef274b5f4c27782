import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folder, replayed } from "../support/cli.ts";
import { get, serve } from "../support/servers.ts";

const bundle = dirname(process.env.CUTOVER_TEST_BIN);

/** In a new process, since V8 remembers a script that it has compiled. Undefined if there was no bytecode to offer. */
function rejected(home, name) {
  const script = `require("./bytecode.cjs").scriptOf("${name}.script.js").cachedDataRejected`;
  return execFileSync(process.execPath, ["--print", script], { cwd: home, encoding: "utf8" }).trim();
}

test.each(["start", "core"])("the Node that built %s takes its bytecode", (name) => {
  expect(rejected(bundle, name)).toBe("false");
});

test("a script that was patched to the same length goes without its bytecode", () => {
  const copy = folder();
  cpSync(bundle, copy, { recursive: true });
  const file = join(copy, "start.script.js");
  writeFileSync(file, readFileSync(file, "utf8").replace("replay only", "REPLAY ONLY"));
  expect(rejected(copy, "start")).toBe("undefined");
});

test("a grader that imports the library gets the classes of the running CLI", async () => {
  const { url } = await serve(() => ({
    headers: { "content-type": "application/json" },
    body: "[12345678901234567890]",
  }));
  const grader = `import { ExactNumber } from ${JSON.stringify(join(bundle, "index.js"))};
    export default { name: "exact", version: 1, rules: { seen: { level: "fail", summary: "An exact number." } },
      grade: ({ exchanges }) => exchanges[0].comparison.candidate.body[0] instanceof ExactNumber ? [{ rule: "seen", exchange: exchanges[0], at: "$[0]", message: "seen" }] : [] };`;
  const fixture = { legacy: { url }, candidate: { url }, graders: ["exact.mjs"], cases: "c.yaml" };
  const { causes } = await replayed(
    folder({ "fixture.yaml": fixture, "c.yaml": [get("a", "/")], "exact.mjs": grader }),
  );
  expect(causes).toEqual(["seen $[0]"]);
});

test("a command that can never finish is no go", async () => {
  const { url } = await serve(() => ({}));
  const fixture = { legacy: { url }, candidate: { url }, graders: ["stuck.mjs"], cases: "c.yaml" };
  const files = { "fixture.yaml": fixture, "c.yaml": [get("a", "/")], "stuck.mjs": "await new Promise(() => {});" };
  expect(await replayed(folder(files))).toMatchObject({ code: 2, stderr: expect.stringContaining("never comes") });
});

test("every chunk loads on a Node that cannot require an ES module", () => {
  const chunks = readdirSync(bundle).filter((name) => name.endsWith(".cjs") && name !== "cli.cjs");
  const script = `${JSON.stringify(chunks)}.map((name) => require("./" + name)).length`;
  const words = ["--no-experimental-require-module", "--print", script];
  expect(Number(execFileSync(process.execPath, words, { cwd: bundle, encoding: "utf8" }))).toBe(chunks.length);
});
