import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../support/cli.ts";
import { forge, git } from "../../support/forges.ts";
import { hasSandbox, PASSWORD } from "./machine.ts";
import { app, breaking, DIRECT, harmless, npmMachine } from "./npm-registry.ts";

const ONCE = [...DIRECT, "--repeat", "1"];

async function hosted(kind) {
  const user = await npmMachine({ calm: harmless, core: breaking });
  const repo = folder(app({ calm: "1.0.0", core: "1.0.0" }, 'require("calm"); require("core").run()'));
  const host = await forge(kind, repo);
  /** Someone else's request, checked out. */
  const request = (edits, more = []) => {
    git(repo, "fetch", "--quiet", host.remote, "main:refs/remotes/origin/main");
    git(repo, "checkout", "--quiet", "-B", "bot", "main");
    for (const [file, edit] of Object.entries(edits))
      writeFileSync(join(repo, file), edit(existsSync(join(repo, file)) ? readFileSync(join(repo, file), "utf8") : ""));
    git(repo, "add", "--all");
    git(repo, "commit", "--quiet", "--message=Bump");
    git(repo, "push", "--quiet", "--force", host.remote, "bot");
    host.pulls[0] = { number: 1, title: "Bump", body: "", branch: "bot", base: "main", state: "open" };
    return user.upgrade(repo, [...ONCE, "--request", "1", ...host.args.slice(1), ...more], host.env);
  };
  return { user, repo, host, request };
}
const both = (text) => text.replace('"calm": "1.0.0"', '"calm": "1.1.0"').replace('"core": "1.0.0"', '"core": "2.0.0"');

test("--pr opens the safe set, and says what it left out", async () => {
  const { user, repo, host } = await hosted("github");
  const { code, pullRequest } = await user.upgrade(repo, [...ONCE, ...host.args], host.env);
  expect(code).toBe(1);
  expect(JSON.parse(git(host.remote, "show", `${pullRequest.branch}:package.json`)).dependencies).toEqual({
    calm: "1.1.0",
    core: "1.0.0",
  });
  expect(host.pulls).toMatchObject([
    { title: "Upgrade calm from 1.0.0 to 1.1.0", body: expect.stringMatching(/core.*breaking/) },
  ]);
});

test("someone else's request gets one comment, and the status of its own code", async () => {
  const { host, request } = await hosted("gitlab");
  expect((await request({ "package.json": both })).statuses).toEqual({ core: "breaking", calm: "safe" });
  const mended = await request({ "package.json": both, "check.js": (text) => text.replace("run", "start") });
  expect(mended).toMatchObject({ code: 0, statuses: { core: "safe", calm: "safe" } });
  const spoilt = await request({
    "package.json": (text) => text.replace('"calm": "1.0.0"', '"calm": "1.1.0"'),
    "check.js": () => "throw 1",
  });
  expect(spoilt).toMatchObject({
    verdict: "fail",
    statuses: { calm: expect.stringContaining("not for the versions") },
  });
  expect(host.statuses.map(({ state }) => state)).toEqual(["failed", "success", "failed"]);
  expect(host.statuses.at(-1).commit).toBe(host.tip("bot"));
  expect(host.comments).toHaveLength(1);
});

test("a request gets no status if it changes the registry, or is not what is checked out", async () => {
  const { user, repo, host, request } = await hosted("github");
  const redirected = await request({ "package.json": both, ".npmrc": () => `registry=${host.url}` });
  expect(redirected).toMatchObject({ code: 2, stderr: expect.stringContaining(".npmrc was changed") });
  git(repo, "checkout", "--quiet", "main");
  const other = await user.upgrade(repo, ["--request", "1", ...host.args.slice(1)], host.env);
  expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining("not what is checked out") });
  expect([...host.statuses, ...user.registry.requests]).toEqual([]);
});

test("the result outlives a forge that refuses the request", async () => {
  const { user, repo, host } = await hosted("github");
  host.interrupt(/^POST .*pulls/, { status: 403, body: { message: "Forbidden" } });
  const run = await user.upgrade(repo, [...DIRECT, "--include", "calm", ...host.args], host.env);
  expect(run).toMatchObject({ code: 2, statuses: { calm: "safe" }, forgeError: expect.stringContaining("403") });
});

test("a git URL is cloned", async () => {
  const { user, host } = await hosted("github");
  expect((await user.upgrade(`file://${host.remote}#main`, [...DIRECT, "--exclude", "core"])).statuses).toEqual({
    calm: "safe",
  });
});

test.skipIf(!hasSandbox)("a request's own graders are not run", async () => {
  const { repo, request } = await hosted("github");
  const files = {
    "own.mjs": () => "",
    "fixture.yaml": () => "{ candidate: { command: node check.js }, cases: [cases.yaml], graders: [own.mjs] }",
    "cases.yaml": () => "[{ id: home, request: { path: / } }]",
  };
  expect((await request(files, ["--fixture", repo])).stderr).toContain("would run its own graders");
});

function published(files) {
  const repo = folder(files);
  git(repo, "init", "--quiet");
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--message=Start");
  return repo;
}

test.skipIf(!hasSandbox).each([
  ["run its own graders", { graders: ["own.mjs"] }],
  ["run its mapping module", { mapping: "own.mjs" }],
  ["read SHOP_LOGIN from your environment", { variables: { login: "${SHOP_LOGIN}" } }],
  ["send requests to a host", { legacy: {} }],
])("a cloned fixture may not %s", async (act, settings) => {
  const [user, outside] = [await npmMachine({ calm: harmless }), folder()];
  const repo = published({
    ...app({ calm: "1.0.0" }, ""),
    "own.mjs": `(await import("node:fs")).writeFileSync(${JSON.stringify(join(outside, "ran"))}, "");`,
    "fixture.yaml": {
      candidate: { command: "node check.js" },
      cases: ["cases.yaml"],
      ...settings,
      ...(settings.legacy && { legacy: { url: user.registry.url } }),
    },
    "cases.yaml": [{ id: "home", request: { path: "/" } }],
  });
  const { code, stderr } = await user.upgrade(`file://${repo}`, ["--fixture", "."], { SHOP_LOGIN: "mine" });
  expect([code, stderr, readdirSync(outside)]).toEqual([2, expect.stringContaining(act), []]);
});

test.skipIf(!hasSandbox)("a clone's settings get no variable that they alone name", async () => {
  const user = await npmMachine({ calm: harmless });
  const repo = published({ ...app({ calm: "1.0.0" }, ""), ".npmrc": user.npmrc.replace(PASSWORD, "${SHOP_LOGIN}") });
  const listed = async (where) => (await user.upgrade(where, ["--list"], { SHOP_LOGIN: PASSWORD })).statuses;
  expect([await listed(`file://${repo}`), await listed(repo)]).toEqual([{}, { calm: "untested" }]);
});
