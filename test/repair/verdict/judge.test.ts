import fc from "fast-check";
import { expect, test } from "vitest";
import { judge } from "../../../src/repair/verdict/judge.ts";
import { unifiedDiff } from "../../../src/repair/workspace/patch.ts";

const ran = (exitCode, tests, more) => ({
  kind: "command",
  exitCode,
  tests,
  timedOut: false,
  output: "",
  durationMs: 1,
  ...more,
});
const replay = (decision, ...levels) => ({
  ...{ kind: "replay", decision, cases: 3, durationMs: 1 },
  causes: levels.map((level) => ({ grader: "g", rule: "r", level, at: "status", message: "m", cases: [] })),
});
const check = (before, after, kind = "test") => ({ kind, name: "it", before, after });
const MENDED = check(ran(1, 2), ran(0, 2));
const editing = (file, before, after) => ({ patch: unifiedDiff([{ file, before, after }]), allowedFiles: [file] });
const evidence = (more) => ({ checks: [MENDED], ...editing("a.js", "old\n", "new\n"), ...more });
const checks = (...list) => ({ checks: list });
const TEST = 'test("a", () => {\n  assert.equal(a.amount, 1);\n});\n';

test.each([
  ["red to green", {}, "pass"],
  ["green to green", checks(check(ran(0, 2), ran(0, 2))), "pass"],
  ["a fixture and no tests", checks(check(replay("hold", "fail"), replay("go"), "fixture")), "pass"],
  ["a renamed field in a test", editing("a.test.js", TEST, TEST.replace("amount", "total")), "pass"],
  ["a usage with no edit, red to green", { unplanned: ["a.js:9"] }, "pass"],
  [
    "a usage with no edit, green to green",
    { unplanned: ["a.js:9"], ...checks(check(ran(0, 2), ran(0, 2))) },
    "inconclusive",
  ],
  ["no check", checks(), "inconclusive"],
  ["a runner that ran nothing", checks(check(ran(0, 0), ran(0, 0))), "inconclusive"],
  ["pytest with nothing to collect", checks(check(ran(5, 0), ran(5, 0))), "inconclusive"],
  ["a runner that stopped before its summary", checks(check(ran(1, 2), ran(0, undefined))), "inconclusive"],
  ["a missing secret", checks(MENDED, check(undefined, { kind: "not-run", reason: "no KEY" }, "live")), "inconclusive"],
  [
    "a replay that could not tell",
    checks(MENDED, check(undefined, replay("hold", "inconclusive"), "fixture")),
    "inconclusive",
  ],
  ["an empty patch", { patch: "" }, "inconclusive"],
  ["an open question", { unresolved: ["q1 has no answer"] }, "inconclusive"],
  [
    "a model that edits a test",
    { ...editing("a.test.js", TEST, TEST.replace("1", "2")), modelEdited: ["a.test.js"] },
    "inconclusive",
  ],
  ["red to red", checks(check(ran(1, 2), ran(1, 2))), "fail"],
  ["a time limit", checks(check(ran(0, 2), ran(null, undefined, { timedOut: true }))), "fail"],
  ["fewer tests", checks(check(ran(1, 2), ran(0, 1))), "fail"],
  ["no tests left", checks(check(ran(1, 2), ran(0, 0))), "fail"],
  ["a failed replay", checks(MENDED, check(replay("hold", "fail"), replay("hold", "fail"), "fixture")), "fail"],
  ["a file that is not allowed", { allowedFiles: ["b.js"] }, "fail"],
  ["a file that no longer parses", { parsed: [{ file: "a.js", parses: false }] }, "fail"],
  ["an old name", { usages: [{ file: "a.js", line: 1, identifier: "old", remains: true }] }, "fail"],
  ["a deleted test", editing("a.test.js", TEST, undefined), "fail"],
  ["a skipped test", editing("a.test.js", TEST, TEST.replace("test(", "test.skip(")), "fail"],
  ["an assertion made a comment", editing("tests/test_a.py", "assert a == 1\n", "# assert a == 1\n"), "fail"],
])("%s", (_, more, verdict) => {
  expect(judge(evidence(more))).toMatchObject({ verdict, veto: false });
});

test("a security veto is a fail, and a check that does not apply is skipped", () => {
  const vetoed = judge(evidence(checks(MENDED, check(replay("reject", "veto"), replay("reject", "veto"), "fixture"))));
  expect(vetoed).toMatchObject({ verdict: "fail", veto: true });
  expect(vetoed.results).toContainEqual({ check: "live", grade: "skip", reason: "no live check was named" });
});

test("checks that were green all along leave a doubt", () => {
  expect(judge(evidence()).uncertain).toEqual([]);
  expect(judge(evidence(checks(check(ran(0, 2), ran(0, 2))))).uncertain).toEqual([
    expect.stringContaining("red to green"),
  ]);
});

test("no further evidence lifts a fail", () => {
  const run = fc
    .record({ code: fc.constantFrom(0, 1, 5, null), tests: fc.constantFrom(undefined, 0, 1, 9) })
    .map(({ code, tests }) => ran(code, tests));
  const others = fc.array(fc.tuple(run, run).map(([before, after]) => check(before, after)));
  const holds = (list, before) => judge(evidence(checks(...list, check(before, ran(1, 3))))).verdict === "fail";
  fc.assert(fc.property(others, run, holds), { seed: 9 });
});
