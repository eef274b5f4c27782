import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseXml } from "@rgrove/parse-xml";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { markdownText } from "../../src/report/signed/markdown.ts";
import { folder, root } from "../support/cli.ts";
import { CASES, has, PRICE_EXCEPTION, Project } from "./project.ts";

const HOSTILE = 'st<ock>&"]]>|[x](y) {0} @all\u0007';
const OUTPUTS = ["--junit", "junit.xml", "--sarif", "results.sarif", "--markdown", "summary.md"];
const shipped = (name) => readFileSync(join(root, name), "utf8");
const childrenOf = (element) => element.children.filter(({ type }) => type === "element");

let project: Project;
beforeAll(async () => {
  const files = { "my cases.yaml": [CASES[0], { ...CASES[1], id: HOSTILE }, CASES[2]] };
  const fixture = { cases: "my cases.yaml", exceptions: [{ ...PRICE_EXCEPTION, expires: "2999-01-01" }] };
  project = await Project.replayed({ faults: "price,stock,open", files, fixture }, ...OUTPUTS);
});

/** Checks what JUnit's readers rely on, and returns each test's outcome by its name. */
function readJunit(text) {
  const { root: suites } = parseXml(text);
  const outcomes = {};
  const counted = (tests, tag) => String(tests.filter((each) => childrenOf(each)[0]?.name === tag).length);
  for (const suite of childrenOf(suites)) {
    const tests = childrenOf(suite);
    expect(suite).toMatchObject({
      name: "testsuite",
      attributes: {
        tests: String(tests.length),
        failures: counted(tests, "failure"),
        skipped: counted(tests, "skipped"),
        errors: "0",
      },
    });
    for (const each of tests) {
      expect(each).toMatchObject({ name: "testcase", attributes: { classname: suite.attributes.name } });
      expect(outcomes).not.toHaveProperty([each.attributes.name]);
      outcomes[each.attributes.name] = childrenOf(each)[0]?.name ?? "passed";
    }
  }
  const all = childrenOf(suites).flatMap(childrenOf);
  expect(suites).toMatchObject({
    name: "testsuites",
    attributes: { tests: String(all.length), failures: counted(all, "failure") },
  });
  return outcomes;
}

/** Checks what SARIF 2.1.0 and GitHub's code scanning require, and returns the results. */
function readSarif({ version, runs: [{ tool, results }] }) {
  expect([version, tool.driver.name]).toEqual(["2.1.0", "cutover"]);
  expect(new Set(tool.driver.rules.map(({ id }) => id)).size).toBe(tool.driver.rules.length);
  for (const { ruleId, ruleIndex, level, message, locations, partialFingerprints } of results) {
    expect(tool.driver.rules[ruleIndex]).toMatchObject({ id: ruleId, shortDescription: { text: expect.any(String) } });
    expect(["error", "warning", "note"]).toContain(level);
    expect(message.text.replace(/\{\{|\}\}|\\./g, "")).toMatch(/^[^{}[\]]+$/);
    expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/^[\w%.][\w%./-]*$/);
    expect(locations[0].physicalLocation.region.startLine).toBeGreaterThan(0);
    expect(Object.keys(partialFingerprints)).toHaveLength(1);
  }
  return results;
}

test("a replay's JUnit has failed, waived and swept cases as what they are", () => {
  const outcomes = readJunit(project.read("junit.xml"));
  expect(outcomes).toMatchObject({
    price: "skipped",
    [HOSTILE.replace("\u0007", "\\u0007")]: "failure",
    account: "passed",
  });
  expect(Object.entries(outcomes).filter(([name]) => /^account./.test(name))).toContainEqual([
    expect.any(String),
    "failure",
  ]);
});

test("its SARIF points at the line of each case", () => {
  const veto = readSarif(project.json("results.sarif")).find(({ ruleId }) => ruleId === "security/access-opened");
  const { artifactLocation, region } = veto.locations[0].physicalLocation;
  expect(artifactLocation.uri).toBe("my%20cases.yaml");
  expect(project.read("my cases.yaml").split("\n")[region.startLine - 1]).toBe("- id: account");
});

test("its Markdown keeps users' text as text", () => {
  expect(markdownText(`${HOSTILE}\n# https://x`)).toBe(
    String.raw`st&lt;ock&gt;&amp;"\]\]&gt;\|\[x\](y) {0} @&#8203;all\\u0007\\u000a\# https\://x`,
  );
  expect(project.read("summary.md")).toContain("# Cutover replay of shop-r1: reject");
});

test("a gate that refuses says why in each format, and adds to GitHub's summary", async () => {
  const copy = project.copy().write("step", "earlier\n");
  copy.env.GITHUB_STEP_SUMMARY = copy.at("step");
  expect((await copy.gate(...OUTPUTS)).code).toBe(1);
  expect(readJunit(copy.read("junit.xml"))).toMatchObject({ envelope: "failure", candidate: "skipped" });
  expect(readSarif(copy.json("results.sarif")).map(({ ruleId }) => ruleId)).toEqual(["gate/envelope"]);
  expect(copy.read("step")).toMatch(/^earlier\n.*gate: refused.*not signed/s);
});

test("the GitHub workflow passes actionlint, with the action's inputs", ({ skip }) => {
  skip(!has("actionlint"), "actionlint is not installed");
  const repository = folder({
    ".git/HEAD": "",
    ".github/workflows/cutover.yml": shipped("examples/ci/github.yml"),
    ".github/workflows/shards.yml": shipped("examples/ci/github-shards.yml"),
    "node_modules/cutover/action.yml": shipped("action.yml"),
  });
  expect(spawnSync("actionlint", [], { cwd: repository, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});

/** A project that has Cutover installed, as far as `npx --no cutover` can tell. */
function installed(source) {
  const copy = source.copy();
  mkdirSync(copy.at("node_modules/.bin"), { recursive: true });
  copy
    .write("package.json", "{}")
    .write(
      "node_modules/.bin/cutover",
      `#!/bin/sh\nexec "${process.execPath}" "${process.env.CUTOVER_TEST_BIN}" "$@"\n`,
    );
  chmodSync(copy.at("node_modules/.bin/cutover"), 0o755);
  return copy;
}

const shell = (where, script, env) =>
  spawnSync("bash", ["-eo", "pipefail", "-c", script], {
    cwd: where.path,
    env: { ...process.env, GITHUB_STEP_SUMMARY: "", ...where.env, ...env },
    encoding: "utf8",
  });

test("the action's scripts and the GitLab example's replay and gate", async () => {
  const ready = installed(await Project.signed({ files: { "package.json": "{}" } }));
  const { inputs, runs } = parse(shipped("action.yml"));
  const given = { packet: "packet", trust: "allowed_signers", scope: "tag:pricing\noperation:GET /stock\n" };
  const step = (id, more) => {
    const { run, env } = runs.steps.find((each) => each.id === id);
    const input = (_, name) => ({ ...given, ...more })[name] ?? inputs[name].default;
    const filled = Object.entries(env).map(([name, value]) => [
      name,
      value.replace(/\$\{\{ inputs\.(\S+) \}\}/, input),
    ]);
    const temporary = folder();
    return shell(ready, run, {
      ...Object.fromEntries(filled),
      RUNNER_TEMP: temporary,
      GITHUB_OUTPUT: join(temporary, "output"),
    }).status;
  };
  expect([step("replay"), step("gate"), step("gate", { scope: "tag:x; true" })]).toEqual([0, 0, 1]);

  const gitlab = parse(shipped("examples/ci/gitlab-ci.yml"));
  cpSync(ready.at("packet"), ready.at(gitlab.variables.PACKET), { recursive: true });
  const variables = { ...gitlab.variables, FIXTURE: ".", ALLOWED_SIGNERS: ready.at("allowed_signers") };
  for (const job of [gitlab.replay, gitlab.gate]) {
    expect(shell(ready, job.script.join("\n"), variables).status).toBe(0);
    expect(readJunit(ready.read(job.artifacts.reports.junit)).price).toBe("passed");
  }
});
