import { once } from "node:events";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { gate, verify } from "../../src/index.ts";
import { failedChecks, PRICE_EXCEPTION, Project, problemsOf, SERVER } from "./project.ts";

const DAY = 86_400_000;
const inDays = (days) => new Date(Date.now() + days * DAY);
const failures = async (project, more) => failedChecks(await gate(project.options(more)));

let go: Project;
beforeAll(async () => {
  go = await Project.signed({ git: true, files: { ".gitignore": "*.log\n", "lib/util.mjs": "export {};\n" } });
});

describe("the checkout", () => {
  test("still passes once the packet, keys, review, lock and reports are committed", async () => {
    const project = go.copy();
    await project.run("freeze");
    await project.verify("--report", "signed.html");
    const { code, stdout } = await project.gate(
      "--junit",
      "out/junit.xml",
      "--sarif",
      "out/gate.sarif",
      "--markdown",
      "out/gate.md",
    );
    expect(code).toBe(0);
    project
      .write("out/gate.json", stdout)
      .write("out/replay.json", (await project.run("replay", "--format", "json")).stdout);
    project.git("add", "-A");
    project.git("commit", "-qm", "Sign");
    mkdirSync(project.at("node_modules"));
    project.write("node_modules/index.js", "1").write("server.log", "ignored");
    expect(problemsOf(await gate(project.options()))).toBe("");
  });

  test("passes with CRLF, with a rotated secret, and with no secret at all", async () => {
    const project = go.copy();
    for (const name of ["server.mjs", "cases.yaml", "fixture.yaml", "allowed_signers", "review.yaml", "owner"])
      project.write(name, project.read(name).replaceAll("\n", "\r\n"));
    for (const env of [{ ALICE: "another-secret-22" }, {}])
      expect(problemsOf(await gate(project.options({ env })))).toBe("");
  });

  test("a changed candidate is refused, with the file", async () => {
    expect(await go.copy().write("lib/util.mjs", "export const x = 1;\n").gate()).toMatchObject({
      code: 1,
      failed: ["candidate"],
      why: expect.stringContaining("lib/util.mjs (changed)"),
    });
    expect(await failures(go.copy().write("new.mjs", ""))).toEqual(["candidate"]);
    const smaller = go.copy();
    rmSync(smaller.at("lib"), { recursive: true });
    expect(await failures(smaller)).toEqual(["candidate"]);
  });

  test("so is the same source under another setting", async () => {
    expect(problemsOf(await gate(go.options({ env: { PLANTED: "open" } })))).toContain("its command, its env");
  });

  test.each([
    ["cases.yaml", (cases) => cases.splice(1, 1), "1 case dropped: stock"],
    ["cases.yaml", (cases) => cases.push({ id: "more", request: { path: "/price" } }), "1 case added: more"],
    ["fixture.yaml", (fixture) => Object.assign(fixture, { compare: [{ ignore: "$.cents" }] }), "rules added: compare"],
    [
      "fixture.yaml",
      (fixture) => Object.assign(fixture.legacy, { command: "node other.mjs" }),
      '"legacy" in the fixture changed',
    ],
  ])("a changed %s is refused (%#)", async (name, change, why) => {
    const { checks } = await gate(go.copy().edit(name, change).options());
    expect(checks.find((check) => check.name === "fixture").problems).toEqual([`since the replay, ${why}`]);
  });
});

test("the policy's signatures and expiry hold, by today's date", async () => {
  const project = await Project.signed({ fixture: { policy: { signatures: 2, expiresAfter: "7d" } } });
  expect(await project.gate()).toMatchObject({ code: 1, failed: ["signers"] });

  const [first, second] = project.read("allowed_signers").split("\n");
  const twoNames = project.copy().write("allowed_signers", `${first}\n${first.replace("owner", "alias")}\n`);
  await twoNames.sign({ key: "stranger" });
  expect(await failures(twoNames)).toEqual(["signers"]);

  expect((await project.sign({ key: "second" })).code).toBe(0);
  expect((await project.gate()).code).toBe(0);
  expect(await failures(project, { now: inDays(8) })).toEqual(["expiry"]);
  expect(await failures(project, { now: inDays(-1) })).toEqual(["expiry"]);
  expect(await failures(project.copy().reseal(), { now: inDays(8) })).toEqual(["signers", "expiry"]);
  expect(await verify(project.options({ now: inDays(8) }))).toMatchObject({
    ok: true,
    notes: [expect.stringContaining("expired")],
  });

  const retired = `valid-before="${inDays(2).toISOString().slice(0, 10).replaceAll("-", "")}Z",namespaces`;
  project.write("allowed_signers", `${first}\n${second.replace("namespaces", retired)}\n`);
  expect(await failures(project, { now: inDays(3) })).toEqual(["signers"]);
});

test("an exception that has expired since the run shuts the gate, and still verifies", async () => {
  const exceptions = [{ ...PRICE_EXCEPTION, expires: inDays(2).toISOString().slice(0, 10) }];
  const project = await Project.signed({ faults: "price", fixture: { exceptions } });
  expect(await failures(project)).toEqual([]);
  expect(await failures(project, { now: inDays(3) })).toEqual(["exceptions"]);
  expect((await verify(project.options({ now: inDays(3) }))).ok).toBe(true);
});

test("a partial run is refused", async () => {
  const project = await Project.replayed({ faults: "price" }, "--case", "stock");
  expect((await project.sign()).result.notes).toEqual(["the gate will refuse this go: the run was partial"]);
  expect(await failures(project)).toEqual(["whole-run"]);
});

test("a custom grader is taken as recorded by verify, and run only by the gate", async () => {
  const grader = `import { writeFileSync } from "node:fs";
import { limit } from "./limit.mjs";
writeFileSync(new URL("loaded.log", import.meta.url), "");
export default { name: "budget", version: 1, rules: { dear: { level: "fail", summary: "Too dear." } },
  grade({ trial, exchanges: [exchange] }, run) {
    if (trial.case === "account") return run.knowledge && "skip";
    const over = trial.case === "price" || process.env.STRICTER;
    return over ? [{ rule: "dear", exchange, at: "$.cents", message: "too dear", legacy: limit, candidate: { a: undefined } }] : [];
  } };`;
  const fixture = { graders: ["budget.mjs"], candidateKeys: { source: "server.mjs" } };
  const project = await Project.replayed({
    fixture,
    files: { "budget.mjs": grader, "limit.mjs": "export const limit = 99;" },
  });
  rmSync(project.at("loaded.log"));
  expect((await project.sign()).failed).toEqual(["decision"]);
  expect((await project.sign({}, "--scope", "warehouse")).code).toBe(0);
  expect(await project.verify()).toMatchObject({
    code: 0,
    result: { notes: [expect.stringContaining("budget are taken as recorded")] },
  });
  expect(existsSync(project.at("loaded.log"))).toBe(false);
  expect((await project.gate("--scope", "warehouse")).code).toBe(0);
  project.env.STRICTER = "yes";
  expect((await project.gate("--scope", "warehouse")).failed).toEqual(["custom-graders"]);
  expect(
    problemsOf(await gate(project.write("limit.mjs", "export const limit = 999;").options({ scope: ["warehouse"] }))),
  ).toContain("code in limit.mjs");
});

test("another recording in the legacy's place is refused", async () => {
  const project = go.copy();
  renameSync(project.at("packet"), project.at("recording"));
  project.edit("fixture.yaml", (fixture) =>
    Object.assign(fixture, { legacy: { recorded: "recording" }, sweep: false }),
  );
  await project.run("replay", "--out", "packet");
  expect(await failures(project.reseal())).toEqual([]);
  project.edit("recording/decision.json", ({ subject }) => subject.pop());
  expect(problemsOf(await gate(project.options()))).toBe('since the replay, "legacy.recorded" in the fixture changed');
});

test("a target is not handed the signing key", async () => {
  const project = Project.create({
    files: { "server.mjs": `if (process.env.CUTOVER_SIGNING_KEY) process.exit(1);\n${SERVER}` },
  });
  project.env.CUTOVER_SIGNING_KEY = go.read("owner");
  expect((await project.run("replay")).code).toBe(0);
});

describe("a url candidate", () => {
  async function running(revision, version = () => "v1", more = {}) {
    const server = createServer(({ url }, response) =>
      response
        .setHeader("content-type", "application/json")
        .end(JSON.stringify(url === "/version" ? { build: version() } : {})),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    return Project.signed({
      fixture: { legacy: { url }, candidate: { url, revision }, identities: {}, ...more },
      files: { "cases.yaml": [{ id: "root", request: { path: "/" } }] },
    });
  }

  test("with no revision still decides, and the gate refuses", async () => {
    const project = await running(undefined);
    expect(project.json("packet/decision.json").predicate).toMatchObject({
      decision: "go",
      candidate: { revision: "unknown" },
    });
    expect(await failures(project)).toEqual(["candidate"]);
  });

  test("that states its revision passes only for that one", async () => {
    const project = await running("${BUILD:-v1}");
    expect([await failures(project), await failures(project, { env: { BUILD: "v2" } })]).toEqual([[], ["candidate"]]);
  });

  test("whose revision is also a secret is recorded by its digest", async () => {
    const project = await running("built-from-1", undefined, { variables: { token: "built-from-1" } });
    expect(project.json("packet/run.json").candidate.revision).toMatch(/^sha256:/);
    expect(await failures(project)).toEqual([]);
  });

  test("is asked at its endpoint, by the replay and by the gate", async () => {
    let build = "v1";
    const project = await running({ path: "/version", at: "$.build" }, () => build);
    expect(await failures(project)).toEqual([]);
    build = "v2";
    expect(problemsOf(await gate(project.options()))).toBe("the packet judged v1, and the candidate here is v2");
  });

  test("that was deployed again during the run is unknown", async () => {
    let asked = 0;
    const project = await running({ path: "/version", at: "$.build" }, () => `v${asked++}`);
    expect(problemsOf(await gate(project.options()))).toContain("another revision at the end of the run");
  });
});
