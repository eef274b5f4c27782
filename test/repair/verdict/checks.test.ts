import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { planChecks, runCheck } from "../../../src/repair/verdict/checks.ts";
import { gradeRun } from "../../../src/repair/verdict/grade-run.ts";
import { usualTestCommands } from "../../../src/repair/verdict/test-command.ts";
import { countTests } from "../../../src/repair/verdict/test-count.ts";
import { folder } from "../../support/cli.ts";
import { bubblewrap, unconfined, workspaceOf } from "../workspace/support.ts";

const scripts = (test, more) => ({ "package.json": JSON.stringify({ scripts: { test }, ...more }) });
const GRADLE = { log: "> Task :test\n", "build/test-results/test/binary/results.bin": "" };
const UNITTEST =
  "import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n    @unittest.skip('')\n    def test_b(self): pass\n";

test.each([
  [scripts("vitest"), "npm test"],
  [{ "package.json": `\ufeff${scripts("jest")["package.json"]}`, "pnpm-lock.yaml": "" }, "pnpm test"],
  [{ ...scripts("jest"), "yarn.lock": "" }, "yarn test"],
  [scripts("jest", { packageManager: "yarn@4.0.0" }), "yarn test"],
  [scripts('echo "Error: no test specified" && exit 1'), undefined],
  [scripts("echo none yet"), undefined],
  [{ "tests/test_a.py": "def test_a(): pass" }, "python3 -m pytest"],
  [{ "tests/test_a.py": UNITTEST }, "python3 -m unittest discover -s tests"],
  [{ "manage.py": "", "shop/tests.py": "" }, "python3 manage.py test"],
  [{ "pyproject.toml": "" }, undefined],
  [{ ...scripts("sh all.sh"), "python/tests/test_a.py": UNITTEST }, "npm test"],
  [{ "go.mod": "" }, "go test -v ./..."],
  [{ "Cargo.toml": "" }, "cargo test"],
  [{ "pom.xml": "" }, "mvn --batch-mode --offline test"],
  [{ "build.gradle.kts": "", gradlew: "" }, "sh gradlew --offline --no-daemon --console=plain cleanTest test"],
])("the usual test command of %j", (files, command) => {
  const found = usualTestCommands(folder(files), { PATH: folder({ pnpm: "", yarn: "" }) });
  expect(found.map((each) => each.command)).toEqual(command ? [command] : []);
});

test.each([
  ["Jest", "Test Suites: 1 failed, 1 total\nTests:       1 failed, 2 skipped, 3 passed, 6 total\n", false, 4],
  ["Jest", "No tests found, exiting with code 0\n", true, 0],
  ["Vitest", " Test Files  1 passed (1)\n      Tests  2 passed | 1 skipped (3)\n", true, 2],
  ["Vitest", " Test Files  1 skipped (1)\n      Tests  3 skipped (3)\n", true, 0],
  ["Mocha", "\n  0 passing (1ms)\n", true, 0],
  ["node:test", "ℹ tests 3\nℹ pass 1\nℹ fail 1\nℹ skipped 1\n", false, 2],
  ["pytest", "===== 1 failed, 2 passed, 1 skipped in 0.12s =====\n", false, 3],
  ["pytest", "no tests ran in 0.01s\n", false, 0],
  ["pytest", "===== 1 error in 0.12s =====\n", false, undefined],
  ["Go", "?   \tshop\t[no test files]\n", true, 0],
  ["Go", "?   \tshop/cmd\t[no test files]\nok  \tshop\t0.003s\n", true, 1],
  ["Go", "?   \tshop/cmd\t[no test files]\nFAIL\tshop [build failed]\n", false, undefined],
  [
    "Cargo",
    "test result: ok. 2 passed; 0 failed; 1 ignored\ntest result: ok. 0 passed; 0 failed; 0 ignored\n",
    true,
    2,
  ],
  [
    "Maven",
    "Tests run: 3, Failures: 0, Errors: 0, Skipped: 1, Time elapsed: 0.1 s\n[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 1\n",
    true,
    2,
  ],
  ["Maven", "[INFO] No tests to run.\n[INFO] BUILD SUCCESS\n", true, 0],
  ["Gradle", "> Task :test NO-SOURCE\n", true, 0],
  ["Gradle", "> Task :test NO-SOURCE\n> Task :app:test\n", true, undefined],
  ["a script", "all good\n", true, undefined],
])("the count of tests from %s: %j", (_, output, succeeded, count) => {
  expect(countTests(output, succeeded)).toBe(count);
});

test.each([
  [{ ...scripts("node --test"), "a.test.js": 'require("node:test")("a", () => {})' }, {}, "pass: 1 test passed"],
  [scripts("node --test"), {}, "inconclusive: it ran no tests"],
  [{ "tests/test_a.py": UNITTEST }, {}, "pass: 1 test passed"],
  [{ a: "" }, { test: ["echo ok && exit 0"] }, "inconclusive: it ran no tests"],
  [
    { ...GRADLE, "build/test-results/test/TEST-A.xml": '<testsuite name="A" tests="3" skipped="1">' },
    { test: ["cat log"] },
    "pass: 2 tests passed",
  ],
  [GRADLE, { test: ["cat log"] }, "inconclusive: it ran no tests"],
  [{ a: "" }, { test: ["no-such-runner"] }, "fail: it exited with code 127: a program was not found"],
  [scripts("echo none yet"), { test: ["npm test"] }, "inconclusive: it ran no tests"],
  [
    { "package.json": '{"scripts":{"test":"npm run unit","unit":"exit 0"}}' },
    { test: ["npm t"] },
    "inconclusive: it ran no tests",
  ],
  [{ ...scripts("node test.js"), "test.js": "" }, { test: ["npm test"] }, "pass: it exited with code 0"],
  [{ "check.py": "assert 1" }, { test: ["python3 check.py"] }, "pass: it exited with code 0"],
  [{ a: "" }, { live: ["env"], secret: ["NOT_SET_ANYWHERE"] }, "inconclusive: the secret NOT_SET_ANYWHERE is not set"],
])("%j with %j, run for real", async (files, options, expected) => {
  const workspace = workspaceOf(folder(files));
  const [check] = await planChecks(workspace.origin, workspace.sandbox, options);
  const { grade, reason } = gradeRun(await runCheck(check, workspace));
  expect(`${grade}: ${reason}`).toBe(expected);
});

test("a secret goes to the live checks that it is named for, and bad options are refused", async () => {
  const plan = (options) => planChecks(folder(), bubblewrap(), options);
  const checks = await plan({ test: ["t"], live: ["one", "two"], secret: ["BOTH", "SECOND:2"] });
  expect(checks.map(({ secrets }) => secrets)).toEqual([undefined, ["BOTH"], ["BOTH", "SECOND"]]);
  await expect(plan({ live: ["a"], secret: ["KEY=value"] })).rejects.toThrow(/^--secret takes the name[^=]*$/);
  await expect(plan({ live: ["a"], secret: ["CUTOVER_SIGNING_KEY"] })).rejects.toThrow("no check may have it");
  await expect(plan({ secret: ["KEY"] })).rejects.toThrow("was not named");
  await expect(plan({ timeout: "soon" })).rejects.toThrow("not a duration");
});

test("with no sandbox, a command that names the repository's path still runs the copy", async () => {
  const workspace = workspaceOf(folder({ state: "old" }), unconfined());
  const { origin, sandbox } = workspace;
  workspace.write([["state", "new"]]);
  const [check] = await planChecks(origin, sandbox, { test: [`cd "${origin}" && touch made && cat ${origin}/state`] });
  expect([(await runCheck(check, workspace)).output, readdirSync(origin)]).toEqual(["new", ["state"]]);
});
