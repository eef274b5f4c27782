import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { everythingIn, folder, start } from "../../support/cli.ts";
import { serve } from "../../support/servers.ts";
import { ALL, CURRENCY, FILES, gradeOf, MOVE, project, RENAME, TEST } from "./project.ts";

test("approved edits and an answer go from red to green, and the report follows each change", async () => {
  const saved = `\ufeff// é\r\n${FILES["client.js"].replace("\n", "\r\n")}`;
  const { apply, repository } = project([RENAME, MOVE, CURRENCY], { "client.js": saved });
  const result = await apply([...ALL, ...TEST, "--answer", "q1=EUR"]);
  expect(result).toMatchObject({ code: 0, verdict: "pass", uncertain: [] });
  expect(result.checks).toMatchObject([{ before: { exitCode: 1, tests: 2 }, after: { exitCode: 0, tests: 2 } }]);
  expect(
    result.changes.map(({ id, steps: [step] }) => [
      id,
      step.usages[0].line,
      step.approval,
      step.edits.length,
      step.result,
    ]),
  ).toEqual([
    ["change-a1", 2, "approved", 1, "patched"],
    ["change-a2", 2, "approved", 1, "patched"],
    ["change-q1", 2, "answered", 1, "patched"],
  ]);
  expect(result.checks[0].before.output).toContain("(client.test.js:2:");
  execFileSync("git", ["apply", "--whitespace=nowarn", result.patchFile], { cwd: repository });
  expect(readFileSync(join(repository, "client.js"), "utf8")).toBe(
    saved.replace("v1", "v2").replace("{ amount }", '{ total: amount, currency: "EUR" }'),
  );
});

test("what is left undone keeps the verdict inconclusive, unless it is dismissed or only a warning", async () => {
  const { apply } = project([RENAME, MOVE, CURRENCY, { ...CURRENCY, id: "q2", level: "warning" }]);
  const partial = await apply(["--approve", "a1", ...TEST]);
  expect(partial).toMatchObject({
    code: 1,
    verdict: "inconclusive",
    reason: expect.stringMatching(/a2 was not approved.*q1 has no answer/),
  });
  expect(partial.patch).toContain('+exports.charge = (amount) => ({ path: "/v1/charges", body: { total: amount } });');
  const dismissed = await apply([...ALL, "--dismiss", "a2,q1", ...TEST]);
  expect(dismissed).toMatchObject({ code: 0, patch: partial.patch });
  expect(dismissed.uncertain.join()).toMatch(/q2 has no answer.*a2 was dismissed/);
});

test("with no tests it is inconclusive, and run from inside the repository it writes nothing there", async () => {
  const { apply, repository, cwd } = project();
  const result = await apply(ALL, { cwd: repository });
  expect(result).toMatchObject({ code: 1, verdict: "inconclusive" });
  expect(dirname(result.report)).toBe(join(cwd, "reports"));
});

test.each([
  ["syntax", [{ ...RENAME, after: "total: (" }]],
  ["old-identifiers", [{ ...RENAME, after: "amount, total: amount" }]],
  ["test", [{ ...RENAME, after: "sum: amount" }]],
  [
    "tests-kept",
    [{ id: "m1", origin: "model", file: "client.test.js", before: FILES["client.test.js"].split("\n")[1], after: "" }],
  ],
])("a patch fails by the check %s", async (name, steps) => {
  const result = await project(steps).apply([...ALL, ...TEST]);
  expect([result.code, result.verdict, gradeOf(result, name)]).toEqual([1, "fail", "fail"]);
});

test("a check that rewrites a patched file proves nothing", async () => {
  const generator = `echo 'exports.charge = (total) => ({ body: { total } })' > client.js && ${TEST[1]}`;
  expect(await project().apply([...ALL, "--test", generator])).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringContaining("rewrote client.js"),
  });
});

const renamed = (to) => (plan) =>
  Object.assign(plan, JSON.parse(JSON.stringify(plan).replaceAll('"client.js"', JSON.stringify(to))));

test.each([
  ["a path that escapes", renamed("../client.js"), ALL, "not a plain path"],
  ["an invented file", renamed("invented.js"), ALL, "invented.js is gone"],
  [
    "an edit outside its action",
    (plan) => plan.actions[0].edits.push(plan.actions[1].edits[0]),
    ALL,
    "a1 edits other.js, where it has no usage",
  ],
  [
    "text that is not there",
    (plan) => Object.assign(plan.actions[0].edits[0], { before: "amounT" }),
    ALL,
    "not what the plan replaces",
  ],
  [
    "edits that overlap",
    (plan) => plan.actions[0].edits.push({ ...plan.actions[0].edits[0], after: "x" }),
    ALL,
    "overlap",
  ],
  ["no approval", undefined, [], "need approval"],
  ["an unknown id", undefined, ["--approve", "a11"], 'Did you mean "a1"'],
  ["an answer that does not fit", undefined, [...ALL, "--answer", "q1=GBP"], 'cannot be "GBP"'],
])("%s is refused before anything runs", async (_, edit, args, message) => {
  const other = { id: "a2", file: "other.js", before: "a", after: "b" };
  const { apply, cwd } = project([RENAME, other, CURRENCY], { "other.js": "a" }, edit);
  const result = await apply([...args, ...TEST]);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect([result.stderr.includes("Running"), readdirSync(cwd)]).toEqual([false, ["plan.json"]]);
});

test("a stale hash and a symbolic link are refused", async () => {
  const [stale, linked, outside] = [project(), project(), join(folder(), "client.js")];
  appendFileSync(join(stale.repository, "client.js"), "\n");
  renameSync(join(linked.repository, "client.js"), outside);
  symlinkSync(outside, join(linked.repository, "client.js"));
  expect(await stale.apply(ALL)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("stale, so nothing was applied: client.js has changed"),
  });
  expect(await linked.apply(ALL)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("client.js is a symbolic link"),
  });
  expect(readFileSync(outside, "utf8")).toBe(FILES["client.js"]);
});

test("with no sandbox, a model's code runs only with the flag, and a rule's runs with a doubt", async () => {
  const env = { PATH: folder() };
  symlinkSync(process.execPath, join(env.PATH, "node"));
  const { apply } = project([{ ...RENAME, origin: "model" }]);
  expect(await apply([...ALL, ...TEST], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error.*a model wrote.*--unsandboxed/s),
  });
  expect(await apply([...ALL, ...TEST, "--unsandboxed"], { env })).toMatchObject({ code: 0 });
  expect(await project().apply([...ALL, ...TEST], { env })).toMatchObject({
    code: 0,
    uncertain: [expect.stringContaining("no sandbox")],
  });
});

test("a live check alone gets the network and the secret, which shows nowhere", async () => {
  const [value, site] = ["plain words 7", await serve(() => ({ status: 204 }))];
  const live = `const { PAY } = process.env; console.log("using", PAY); require("fs").writeFileSync("kept", PAY);
    fetch("${site.url}", { headers: { pay: PAY } })`;
  const { apply, cwd } = project([RENAME], { "live.js": live });
  const args = [
    ...ALL,
    "--test",
    `test -z "$PAY" && ${TEST[1]}`,
    "--live",
    "node live.js",
    "--live",
    'test ! -e kept -a -z "$PAY"',
    "--secret",
    "PAY:1",
  ];
  const result = await apply(args, { env: { PAY: value } });
  expect(result.verdict).toBe("pass");
  expect(site.requests.map(({ headers }) => headers.pay)).toEqual([value, value]);
  expect(result.checks[1].after.output).toBe("using [secret PAY]\n");
  expect(result.stdout + result.stderr + everythingIn(cwd)).not.toContain(value);
  expect(await apply(args)).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringContaining("PAY is not set"),
  });
});

test("a key in the source stays out of the report, and the exact patch lies beside it", async () => {
  const key = `sk_live_${"a1B2".repeat(6)}`;
  const { apply } = project([RENAME], { "client.js": `const key = "${key}"; ${FILES["client.js"]}` });
  const result = await apply([...ALL, ...TEST]);
  expect(result.verdict).toBe("pass");
  expect(everythingIn(result.report)).not.toContain(key);
  expect(readFileSync(result.patchFile, "utf8")).toBe(result.patch);
  expect(result.patch).toContain(key);
});

test("a security veto in the fixture is a fail with exit code 3, though the tests are green", async () => {
  const handler =
    'export default (request) => new Response("orders", { status: request.headers.has("x-key") ? 200 : 401 });\n';
  const { apply, repository } = project(
    [RENAME, { id: "m1", origin: "model", file: "app.mjs", before: "401", after: "200" }],
    {
      "app.mjs": handler,
      "fixture.yaml": { legacy: { module: "app.mjs" }, candidate: { module: "app.mjs" }, cases: "cases.yaml" },
      "cases.yaml": [
        { id: "keyed", request: { path: "/", headers: { "x-key": "1" } } },
        { id: "anonymous", request: { path: "/" } },
      ],
    },
  );
  const result = await apply([...ALL, ...TEST, "--fixture", repository]);
  expect(result).toMatchObject({
    code: 3,
    verdict: "fail",
    checks: [{ after: { exitCode: 0 } }, { before: { decision: "go" }, after: { decision: "reject" } }],
  });
});

test("Ctrl-C ends the check, and leaves no workspace and no report", async () => {
  const { cwd, temporary, untouched } = project();
  const args = ["migrate", "apply", "plan.json", ...ALL, "--test", "touch started; sleep 60"];
  const { code } = await untouched(async () => {
    const { child, done } = start(args, { cwd, env: { TMPDIR: temporary } });
    await vi.waitFor(() => expect(readdirSync(temporary, { recursive: true }).join()).toContain("started"), 30_000);
    child.kill("SIGINT");
    return done;
  });
  expect([code, existsSync(join(cwd, "reports"))]).toEqual([2, false]);
});

test("--patch replaces an earlier patch, and no other file", async () => {
  const { apply, repository } = project();
  const saving = (file) => apply([...ALL, ...TEST, "--patch", file]);
  expect([(await saving("saved.diff")).code, (await saving("saved.diff")).code]).toEqual([0, 0]);
  expect((await saving(join(repository, "client.js"))).stderr).toContain("is not a patch");
});
