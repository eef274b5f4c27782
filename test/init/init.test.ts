import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { body, contract, operation, parameter } from "../explore/support.ts";
import { cutover, folder, replayed, root } from "../support/cli.ts";
import { serve } from "../support/servers.ts";

const read = (...path) => parse(readFileSync(join(...path), "utf8"));

async function served(module) {
  const { default: handle } = await import(join(root, "fixtures/quotes", module));
  return serve(async ({ method, url, headers, text }) => {
    const response = await handle(new Request(`http://quotes${url}`, { method, headers, body: text || undefined }));
    return { status: response.status, body: await response.json() };
  });
}

test("from two contracts it writes identities, a mapping and cases of each class that replay to a go", async () => {
  const cwd = folder({ "package.json": "{}" });
  for (const name of ["legacy", "target"])
    cpSync(join(root, `fixtures/quotes/${name}.openapi.yaml`), join(cwd, `${name}.yaml`));
  const [legacy, candidate] = [await served("legacy.ts"), await served("r2/adapter.ts")];
  const sides = ["--legacy", legacy.url, "--candidate", candidate.url];
  const contracts = ["--legacy-contract", "legacy.yaml", "--candidate-contract", "target.yaml"];
  const { code, stdout } = await cutover(["init", "quotes", ...sides, ...contracts], { cwd });
  expect([code, legacy.requests]).toEqual([0, []]);
  expect(stdout).toContain("Set USER_KEY, USER_TOKEN");

  const { mapping } = read(cwd, "quotes/fixture.yaml");
  expect(mapping[0].request).toEqual({ "$.amountCents": "$.amount.value", "$.currency": "$.amount.currency" });
  expect(new Set(read(cwd, "quotes/cases.yaml").map((each) => each.class)).size).toBe(6);
  const env = { USER_KEY: "example-key-retail", USER_TOKEN: "example-token-retail" };
  const [withKeys, without] = [await replayed(join(cwd, "quotes"), { env }), await replayed(join(cwd, "quotes"))];
  expect([withKeys.code, withKeys.causes]).toEqual([0, []]);
  expect(without.causes).toEqual(["identity-never-accepted identities.user"]);
});

test("with no contract it writes a fixture that replays, and never overwrites unasked", async () => {
  const cwd = folder({ "cases.yaml": "mine" });
  const { url } = await serve(() => ({ body: "home" }));
  const args = ["init", "--legacy", url, "--candidate", url];
  const refused = await cutover(args, { cwd });
  expect([refused.code, read(cwd, "cases.yaml"), existsSync(join(cwd, "fixture.yaml"))]).toEqual([2, "mine", false]);
  expect(refused.stderr).toContain("cases.yaml is already there");
  expect((await cutover([...args, "--force"], { cwd })).code).toBe(0);
  expect((await replayed(cwd)).code).toBe(0);
});

test("a contract's text stays text, in the files and on the wire", async () => {
  const awkward = "a\n- id: x # {{name}} $" + "{HOME} \u001b[2J \u2028";
  const api = contract({
    "/notes/{id}": {
      post: operation({
        operationId: awkward,
        parameters: [{ ...parameter("path", "id", { type: "string" }), example: "../a b" }],
        ...body({ text: { examples: [awkward] }, zip: { examples: ["010"] } }, ["text", "zip"]),
      }),
    },
  });
  const cwd = folder({ "api.json": JSON.stringify(api) });
  const [legacy, candidate] = [await serve(() => ({ body: "ok" })), await serve(() => ({ body: "ok" }))];
  await cutover(["init", "--legacy", legacy.url, "--candidate", candidate.url, "--contract", "api.json"], { cwd });
  expect(readFileSync(join(cwd, "cases.yaml"), "utf8")).not.toMatch(/[^\n -~]/);
  expect((await replayed(cwd)).code).toBe(0);
  const sent = legacy.requests.find(({ method }) => method === "POST");
  expect(sent.path).toBe("/notes/..%2Fa%20b");
  expect(JSON.parse(sent.text)).toEqual({ text: awkward.replace("{{name}}", "{name}"), zip: "010" });
});

test.each([
  [["--legacy", "localhost:3000"], "--legacy has no scheme"],
  [["--candidate", "http://user:hunter2@127.0.0.1"], "no credentials and no query"],
  [["--contract", "missing.yaml"], "there is no missing.yaml"],
  [["--contract", "notes.yaml"], "this is not an OpenAPI contract"],
])("bad input %j is named, and nothing is written", async (args, message) => {
  const cwd = folder({ "notes.yaml": "title: Notes\n" });
  const { code, stderr } = await cutover(["init", ...args], { cwd });
  expect([code, existsSync(join(cwd, "cases.yaml"))]).toEqual([2, false]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("hunter2");
});
