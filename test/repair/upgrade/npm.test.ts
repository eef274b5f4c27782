import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { everythingIn, folder } from "../../support/cli.ts";
import { git } from "../../support/forges.ts";
import { serveModel } from "../../support/model.ts";
import { serve } from "../../support/servers.ts";
import { hasSandbox, PASSWORD } from "./machine.ts";
import { app, breaking, DIRECT, harmless, npmMachine } from "./npm-registry.ts";

const pinned = (...names) => Object.fromEntries(names.map((name) => [name, "1.0.0"]));
const ONCE = [...DIRECT, "--repeat", "1"];

test("names exactly the two culprits, of which one hides the other, and keeps a pair that must move together", async () => {
  const changelog =
    "# Changelog\n\n## 2.0.0\n\n- Faster start.\n- Removed `parseAll`. Use `parseMany` instead.\n\n## 1.0.0\n\n- Changed `parseAll` to take a list.\n";
  const user = await npmMachine({
    parser: {
      "1.0.0": "exports.parseAll = () => 1",
      "2.0.0": { code: "exports.parseMany = () => 1", files: { "CHANGELOG.md": changelog } },
    },
    view: { "1.0.0": "", "2.0.0": "" },
    calm: harmless,
    hidden: {
      "1.0.0": "exports.total = () => 1",
      "2.0.0": { code: "exports.total = () => 2", files: { "CHANGELOG.md": "## 2.0.0\n- Dropped `other`.\n" } },
    },
    "@acme/quiet": harmless,
    widgets: { "1.0.0": { peerDependencies: { view: "^1.0.0" } }, "2.0.0": { peerDependencies: { view: "^2.0.0" } } },
    current: { "1.0.0": "" },
  });
  const check =
    'require("calm");\nrequire("parser").parseAll();\nif (require("hidden").total() !== 1) throw new Error("wrong sum");\n';
  const repo = folder(
    app(
      {
        ...pinned("parser", "view", "calm", "hidden", "@acme/quiet", "widgets", "current"),
        alias: "npm:current@latest",
      },
      check,
    ),
  );
  await user.run(repo, "npm", "install", "--package-lock-only");
  const before = everythingIn(repo);
  const { code, statuses, report, skipped, upToDate, patch } = await user.upgrade(repo, ONCE);
  expect(statuses).toEqual({
    parser: "breaking",
    hidden: "breaking",
    calm: "safe",
    "@acme/quiet": "safe",
    view: "safe",
    widgets: "safe",
  });
  expect(code).toBe(1);
  expect(report.parser).toMatchObject({
    ...{ from: "1.0.0", to: "2.0.0", breaking: true, file: "package.json", line: 9 },
    errorSummary: "TypeError: require(...).parseAll is not a function",
    changelogCitation: "Removed `parseAll`. Use `parseMany` instead.",
    changelogSource: "parser@2.0.0/CHANGELOG.md:6",
    suggestedFix: expect.stringContaining("Use `parseMany` at check.js:2."),
  });
  expect(report.hidden).toMatchObject({ errorSummary: "Error: wrong sum", changelogCitation: "" });
  expect(report.view).toMatchObject({ breaking: false, movesWith: ["widgets"], confidence: "low" });
  expect(skipped).toMatchObject([{ dependency: "current", reason: 'it follows the tag "latest"' }]);
  expect(upToDate).toMatchObject([{ dependency: "current" }]);
  expect(everythingIn(repo)).toBe(before);
  git(repo, "apply", join(folder({ patch }), "patch"));
  await user.run(repo, "npm", "ci");
  expect(JSON.parse(readFileSync(join(repo, "node_modules/widgets/package.json"), "utf8")).version).toBe("2.0.0");
  await user.run(repo, "node", "check.js");
});

test("an upgrade that cannot be had without a culprit is blocked, and is not called breaking", async () => {
  const plugin = { "1.0.0": { peerDependencies: { core: "*" } }, "2.0.0": { peerDependencies: { core: "^2.0.0" } } };
  const user = await npmMachine({ core: breaking, plugin });
  const { statuses, report } = await user.upgrade(folder(app(pinned("core", "plugin"), 'require("core").run()')), ONCE);
  expect(statuses).toEqual({ core: "breaking", plugin: "blocked" });
  expect(report.plugin).toMatchObject({ breaking: null, movesWith: ["core"] });
});

describe("nobody is blamed, and nothing is safe", () => {
  test.each([
    ["the check is already red", 'throw new Error("old fault")', DIRECT, /already red.*old fault/],
    ["there is no test to run", "", ["--test", "echo none"], /ran no tests/],
  ])("when %s", async (_, check, args, reason) => {
    const user = await npmMachine({ core: breaking });
    const { code, verdict, reports, patch } = await user.upgrade(folder(app(pinned("core"), check)), args);
    expect({ code, verdict, patch }).toEqual({ code: 1, verdict: "inconclusive", patch: "" });
    expect(reports).toMatchObject([{ breaking: null, errorSummary: expect.stringMatching(reason) }]);
  });

  test("when the check is flaky", async () => {
    const user = await npmMachine({ calm: harmless });
    let runs = 0;
    const coin = await serve(() => ({ status: ++runs % 2 ? 200 : 500 }));
    const repo = folder(app(pinned("calm"), `fetch("${coin.url}").then(({ ok }) => process.exit(ok ? 0 : 1))`));
    const { statuses } = await user.upgrade(repo, [...DIRECT.with(0, "--live"), "--test", "node -v"]);
    expect(statuses).toEqual({ calm: expect.stringMatching(/^inconclusive: .*flaky/) });
  });

  test("when a download fails, or a package is unknown", async () => {
    const user = await npmMachine({ gone: { "1.0.0": "", "2.0.0": { broken: true } }, calm: harmless });
    const repo = folder(app(pinned("gone", "calm"), "", { optionalDependencies: pinned("unknown") }));
    const { verdict, statuses, skipped, upToDate } = await user.upgrade(repo, ONCE);
    expect(statuses).toEqual({ gone: expect.stringMatching(/^inconclusive: the install failed: .*404/), calm: "safe" });
    expect(skipped).toMatchObject([{ dependency: "unknown", failed: true }]);
    expect({ verdict, upToDate }).toEqual({ verdict: "inconclusive", upToDate: [] });
  });

  test("when the registry refuses the login, though an earlier answer is in npm's cache", async () => {
    const user = await npmMachine({ calm: { "1.0.0": "" } });
    const repo = folder(app(pinned("calm"), ""));
    await user.run(repo, "npm", "install");
    writeFileSync(join(user.home, ".npmrc"), user.npmrc.replace(PASSWORD, "expired"));
    const { code, upToDate, skipped } = await user.upgrade(repo);
    expect({ code, upToDate }).toEqual({ code: 2, upToDate: [] });
    expect(skipped).toMatchObject([{ dependency: "calm", failed: true }]);
  });
});

test.skipIf(!hasSandbox)("a check gets neither the network nor a credential, wherever that is kept", async () => {
  const user = await npmMachine({ calm: harmless });
  const check = `const { execSync } = require("child_process");
    const seen = execSync("env; cat .npmrc ~/.npmrc ~/.yarnrc.yml; grep -r . node_modules; true", { stdio: "pipe" });
    if (seen.includes(${JSON.stringify([...PASSWORD])}.join("")) || !seen.includes("registry=")) throw new Error("leak");
    fetch("${user.registry.url}").then(() => { throw new Error("online") }, () => {});`;
  for (const [npmrc, env] of [
    [user.npmrc, {}],
    [user.npmrc.replace(PASSWORD, "${SHOP_LOGIN}"), { SHOP_LOGIN: PASSWORD }],
  ]) {
    const repo = folder({ ...app(pinned("calm"), check), ".npmrc": npmrc, ".gitignore": ".npmrc" });
    expect((await user.upgrade(repo, DIRECT, env)).statuses).toEqual({ calm: "safe" });
  }
});

test("install scripts run only when they are allowed, and their absence blames nobody", async () => {
  const built = { code: 'require("./built.js")', scripts: { postinstall: "touch built.js" } };
  const user = await npmMachine({ native: { "1.0.0": "", "2.0.0": built } });
  const repo = folder(app(pinned("native"), 'require("native")'));
  expect((await user.upgrade(repo, ONCE)).statuses.native).toMatch(/^inconclusive: .*--allow-scripts/);
  expect((await user.upgrade(repo, [...ONCE, "--allow-scripts"])).statuses).toEqual({ native: "safe" });
});

test("the options choose the versions, and a cap holds in the install too", async () => {
  const versions = Object.fromEntries(
    ["1.0.0", "1.1.0", "1.2.0", "2.0.0", "3.0.0-rc.1"].map((version) => [version, ""]),
  );
  const user = await npmMachine({ one: versions, two: versions });
  const lock = { lockfileVersion: 3, packages: { "node_modules/one": { version: "1.0.0" } } };
  const repo = folder({ ...app({ one: "^1.0.0", two: "^1.0.0" }, ""), "package-lock.json": JSON.stringify(lock) });
  const listed = async (...args) =>
    (await user.upgrade(repo, ["--list", ...args])).reports.map(
      ({ dependency, from, to }) => `${dependency} ${from} ${to}`,
    );
  expect(await listed()).toEqual(["one 1.0.0 2.0.0", "two 1.2.0 2.0.0"]);
  expect(await listed("--compatible")).toEqual(["one 1.0.0 1.2.0"]);
  expect(await listed("--pre", "--exclude", "o*")).toEqual(["two 1.2.0 3.0.0-rc.1"]);
  expect(await user.upgrade(repo, ["--exclude", "onee"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "one"?'),
  });
  const { code, patch } = await user.upgrade(repo, [...DIRECT, "--include", "one", "--max", "one@1.1"]);
  expect(code).toBe(0);
  expect(patch).toContain('+    "one": "~1.1.0",');
});

test("cites the releases of a package that ships no changelog, and a model changes only the fix", async () => {
  const release = (tag_name, body) => ({ tag_name, body, html_url: `https://forge.example/releases/${tag_name}` });
  const forge = await serve(() => ({
    body: [
      release("other@2.0.0", "* Removed `run` too"),
      release("v2.0.0", "## Breaking\r\n* `run` is gone \u001b[2J\r\n"),
    ],
  }));
  const user = await npmMachine({ core: { ...breaking, "2.0.0": { repository: `git+${forge.url}/acme/core.git` } } });
  const model = await serveModel({ fix: "Call start." });
  const repo = folder(app(pinned("core"), 'require("core").run()'));
  const env = { ...model.env, GITHUB_SERVER_URL: forge.url };
  const { report } = await user.upgrade(repo, [...ONCE, ...model.args], env);
  expect(report.core).toMatchObject({
    breaking: true,
    suggestedFix: "Call start.",
    model: { model: "local:test-model" },
  });
  expect(report.core.citations).toMatchObject([
    { text: "`run` is gone \u001b[2J", source: "https://forge.example/releases/v2.0.0" },
  ]);
  expect(model.prompts[0].evidence).toContain("run is not a function");
  expect(forge.requests.map(({ path }) => path)).toEqual(["/api/v3/repos/acme/core/releases"]);
  const { stdout } = await user.upgrade(repo, [...ONCE, "--format", "text"], env);
  expect(stdout).toContain('changelog: "`run` is gone \\u001b[2J"');
  expect((await user.upgrade(repo, [...ONCE, "--no-release-notes"], env)).report.core.changelogCitation).toBe("");
  expect(forge.requests).toHaveLength(2);
});

test("a fixture rejects an upgrade that keeps the tests green and opens a hole", async () => {
  const history =
    "2.0.0 / 2024-01-01\n===\n\n  * remove:\n    - `app.static`\n    - `app.guard(prefix, test)` signature - use `app.guard({ prefix, test })`\n";
  const router = (guard) => `const guards = [], routes = {};
    exports.guard = ${guard};
    exports.get = (path, body) => { routes[path] = body };
    exports.listen = (port) => require("http").createServer((request, response) => {
      const refused = guards.some(({ prefix, test }) => request.url === prefix && !test(request));
      response.writeHead(refused ? 403 : routes[request.url] ? 200 : 404).end(refused ? "no" : routes[request.url]);
    }).listen(port, "127.0.0.1");`;
  const changed = router("(guard) => guards.push(guard)");
  const user = await npmMachine({
    router: {
      "1.0.0": { code: router("(prefix, test) => guards.push({ prefix, test })"), files: { "History.md": "old" } },
      "2.0.0": { code: changed, files: { "History.md": history } },
      "2.1.0": changed,
    },
  });
  const repo = folder({
    ...app(pinned("router"), 'require("router")'),
    "server.js":
      'const app = require("router");\napp.guard("/admin", (request) => request.headers["x-key"] === "key-of-root");\napp.get("/admin", "the payroll");\napp.listen(process.env.PORT);\n',
    "fixture.yaml": {
      candidate: { command: "node server.js" },
      legacy: { command: "node server.js" },
      identities: { root: { headers: { "x-key": "key-of-root" } } },
      cases: ["cases.yaml"],
    },
    "cases.yaml": [
      { id: "admin", as: "root", request: { path: "/admin" } },
      { id: "stranger", request: { path: "/admin" } },
    ],
  });
  expect((await user.upgrade(repo, ONCE)).statuses).toEqual({ router: "safe" });
  const { code, veto, report } = await user.upgrade(repo, [...ONCE, "--fixture", repo]);
  expect({ code, veto }).toEqual({ code: 3, veto: true });
  expect(report.router).toMatchObject({
    ...{ to: "2.1.0", breaking: true, errorSummary: expect.stringMatching(/^security veto: .*GET \/admin/) },
    changelogCitation: "`app.guard(prefix, test)` signature - use `app.guard({ prefix, test })`",
    changelogSource: "router@2.0.0/History.md:6",
  });
  expect(readdirSync(repo)).not.toContain("node_modules");
});

test("a project that the named check does not need is not called safe", async () => {
  const user = await npmMachine({ calm: harmless, core: breaking });
  const repo = folder({
    "web/package.json": app(pinned("calm"), "")["package.json"],
    "web/check.js": 'require("calm")',
    "admin/package.json": app(pinned("core"), "")["package.json"],
  });
  const { statuses } = await user.upgrade(repo, ["--test", "node web/check.js"]);
  expect(statuses).toEqual({ calm: "safe", core: expect.stringMatching(/pass without admin\/package.json/) });
});

test("one npm looks up all the packages, each at the registry of its scope", async () => {
  const [user, other] = [await npmMachine({ calm: harmless }), await npmMachine({ "@acme/core": breaking })];
  const scoped = other.npmrc.replace("registry=", "@acme:registry=");
  const repo = folder({ ...app(pinned("calm", "@acme/core"), ""), ".npmrc": scoped });
  expect((await user.upgrade(repo, ["--list"])).statuses).toEqual({ calm: "untested", "@acme/core": "untested" });
  // `npm view` would name itself in a header.
  const requests = [...user.registry.requests, ...other.registry.requests];
  expect(requests.map(({ headers }) => headers["npm-command"])).toEqual([undefined, undefined]);
});

test("neither a linked folder of settings nor a slip in --patch costs the user a file", async () => {
  const user = await npmMachine({ calm: harmless });
  const shared = folder({ "settings.xml": "<password>of-another-project</password>" });
  const repo = folder(app(pinned("calm"), ""));
  symlinkSync(shared, join(repo, ".mvn"));
  const before = [everythingIn(shared), readFileSync(join(repo, "package.json"), "utf8")];
  expect((await user.upgrade(repo, DIRECT)).statuses).toEqual({ calm: "safe" });
  expect((await user.upgrade(repo, ["--patch", join(repo, "package.json")])).stderr).toContain("is not a patch");
  expect([everythingIn(shared), readFileSync(join(repo, "package.json"), "utf8")]).toEqual(before);
});
