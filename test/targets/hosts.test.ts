import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replay } from "../../src/index.ts";
import { certificate } from "../support/certificates.ts";
import { folder, replayed, root } from "../support/cli.ts";
import { get, post, serve } from "../support/servers.ts";

const fixtureOf = (files, cases, more) =>
  folder({
    "fixture.yaml": { legacy: { module: "old.ts" }, candidate: { module: "new.ts" }, cases: "c.yaml", ...more },
    "c.yaml": cases,
    ...files,
  });
const onBothSides = (source) => ({ "old.ts": source, "new.ts": source });

test("a refused input loads no module, and leaves no process", async () => {
  const source = `import { writeFileSync } from "node:fs";
    writeFileSync("loaded", "");
    export default () => new Response();`;
  const fixture = fixtureOf(onBothSides(source), [{ id: "a", reqest: { path: "/" } }]);
  await expect(replay({ fixture, cwd: fixture })).rejects.toThrow("reqest");
  expect(execFileSync("ps", ["-eww", "-o", "args"], { encoding: "utf8" })).not.toContain(fixture);
  expect(existsSync(join(fixture, "loaded"))).toBe(false);
});

test("a reset hook runs before the module is loaded", async () => {
  const source = `import { readFileSync } from "node:fs";
    const seed = readFileSync("seed", "utf8");
    export default () => Response.json({ seed });`;
  const candidate = { module: "new.ts", reset: { command: "printf fresh > seed" } };
  const cases = [get("a", "/", { expect: { body: { seed: "fresh" } } })];
  expect(
    (await replayed(fixtureOf({ "new.ts": source }, cases, { legacy: undefined, candidate }))).results,
  ).toMatchObject([{ findings: [] }]);
});

test("only a TypeScript module with imports gets the loader", async () => {
  const handler = "export default (): Response => Response.json({ loader: process.sourceMapsEnabled });";
  const files = { "old.ts": handler, "new.ts": `import "node:os"; ${handler}` };
  const { results } = await replayed(fixtureOf(files, [get("a", "/")]));
  expect(results[0].findings).toMatchObject([{ at: "$.loader", legacy: "false", candidate: "true" }]);
});

test("a module that does not parse is shown with the place", async () => {
  const files = { "old.ts": "export default () => new Response();", "new.ts": "\nexport default (: => 1;" };
  const { code, stderr } = await replayed(fixtureOf(files, [get("a", "/")]));
  expect(code).toBe(2);
  expect(stderr).toMatch(/new\.ts did not load.*new\.ts:2:/s);
});

test("a module that never finishes loading says so", async () => {
  const { code, stderr } = await replayed(
    fixtureOf(onBothSides("export default await new Promise(() => {});"), [get("a", "/")]),
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining("did not load: it waits for what never comes")]);
});

test("a module may only pass on another file's handler", async () => {
  const files = {
    ...onBothSides('export { default } from "./app.ts";'),
    "app.ts": "export default () => new Response();",
  };
  expect((await replayed(fixtureOf(files, [get("a", "/")]))).code).toBe(0);
});

test("msw handlers get Cutover's msw, though NODE_PATH leads to one", async () => {
  const handlers = 'import { http } from "msw"; export default [http.get("/", () => new Response())];';
  const sides = { legacy: { msw: "mocks.mjs" }, candidate: { msw: "mocks.mjs" } };
  const fixture = fixtureOf({ "mocks.mjs": handlers }, [get("a", "/")], sides);
  expect((await replayed(fixture, { env: { NODE_PATH: join(root, "node_modules") } })).code).toBe(0);
});

test("a module that calls out trusts the extra certificates of the environment", async () => {
  const ca = certificate("test CA");
  const { port } = await serve(
    () => ({ body: { upstream: true } }),
    (listener) => createServer(certificate("server", ca), listener),
  );
  const source = `export default async () => Response.json(await (await fetch("https://127.0.0.1:${port}")).json());`;
  const cases = [get("a", "/", { expect: { body: { upstream: true } } })];
  const fixture = fixtureOf({ ...onBothSides(source), "ca.pem": ca.cert }, cases);
  expect((await replayed(fixture, { env: { NODE_EXTRA_CA_CERTS: join(fixture, "ca.pem") } })).code).toBe(0);
});

test.each([
  ["its own scope", "const instance = crypto.randomUUID();"],
  ["a global", "const instance = (globalThis.instance ??= crypto.randomUUID());"],
  ["its start", "const instance = 'boot-' + Date.now().toString(36);"],
  ["a prototype", 'const instance = Object.defineProperty(Array.prototype, "id", { value: crypto.randomUUID() }).id;'],
  ["a built-in", "const instance = (Math.id ??= crypto.randomUUID());"],
  ["its process", "const instance = process.pid;"],
])("the second legacy of a stateless module shows the noise of %s, and of its address", async (_, declaration) => {
  const source = (total) => `${declaration}
    export default ({ url }: Request) =>
      Response.json({ instance, mark: 7 * Number(new URL(url).port), total: ${total} });`;
  const files = { "old.ts": source(1), "new.ts": source(2) };
  const { causes } = await replayed(fixtureOf(files, [post("a", "/", {})], { stateless: true }));
  expect(causes).toEqual(["value-changed $.total"]);
});

test("a stateless legacy that spins is restarted, and its second copy with it", async () => {
  const source = `const instance = crypto.randomUUID();
    export default ({ url }: Request) => {
      while (url.endsWith("spin"));
      return Response.json({ instance });
    };`;
  const settings = { stateless: true, timeout: "1s", concurrency: 1 };
  const { grades } = await replayed(
    fixtureOf(onBothSides(source), [get("spin", "/spin"), get("after", "/")], settings),
  );
  expect(grades.after).toBe("skip pass pass pass");
});
