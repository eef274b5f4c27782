import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, keygen, migrateApply, reviewTemplate, sign, verify } from "../../../src/index.ts";
import { sha256 } from "../../../src/model/hash.ts";
import { readJson, root } from "../../support/cli.ts";
import { project, TEST } from "./project.ts";

async function report(command = TEST[1]) {
  const { cwd, run } = project();
  const { report: packet, verdict } = await migrateApply({ cwd, plan: "plan.json", approve: "all", test: [command] });
  writeFileSync(join(cwd, "signers"), keygen({ cwd, out: "key", env: {} }).allowedSigner);
  const review = reviewTemplate({ packet }).replace('verdict: ""', "verdict: approve").replaceAll('""', "checked");
  writeFileSync(join(cwd, "review.yaml"), review);
  const options = { cwd, packet, key: "key", trust: "signers", review: "review.yaml" };
  return { cwd, run, packet, verdict, options, signAs: (decision, more) => sign({ ...options, decision, ...more }) };
}

const problems = ({ checks }) => checks.flatMap((check) => check.problems).join("\n");

/** Changes files of an unsigned packet, and mends their digests as a forger would. */
function rewrite(packet, edits) {
  const edited = (name) => edits[name](readFileSync(join(packet, name), "utf8"));
  const statement = JSON.parse(edited("decision.json"));
  for (const subject of statement.subject.filter(({ name }) => edits[name])) {
    const text = edited(subject.name);
    writeFileSync(join(packet, subject.name), text);
    subject.digest.sha256 = sha256(text);
  }
  writeFileSync(join(packet, "decision.json"), JSON.stringify(statement));
}

test("a pass is signed as a go and verifies, but opens no gate, and a changed patch is seen", async () => {
  const { cwd, run, packet, options, signAs } = await report();
  expect(problems(await signAs("go", { review: undefined }))).toContain("needs an approving code review");
  expect((await run(["sign", packet, "--key", "key", "--decision", "go", "--review", "review.yaml"])).code).toBe(0);
  const verified = await run(["verify", packet, "--trust", "signers", "--report", "signed.html"]);
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining("VERIFIED: a signed go for migration-") });
  expect(readFileSync(join(cwd, "signed.html"), "utf8")).toContain("the change behind a1");

  const gated = await gate({ ...options, fixture: join(root, "fixtures/quotes/r2") });
  expect([gated.ok, gated.signed, problems(gated)]).toEqual([
    false,
    undefined,
    expect.stringContaining("report of a migration"),
  ]);
  appendFileSync(join(packet, "patch.diff"), "\n");
  expect(problems(await verify(options))).toBe("patch.diff has changed");
});

test.each([
  ["fail", "exit 1"],
  ["inconclusive", "true"],
])("on %s a hold can be signed, and a go cannot", async (expected, command) => {
  const { verdict, options, signAs } = await report(command);
  expect(verdict).toBe(expected);
  expect(problems(await signAs("go"))).toContain(`the verdict is ${expected}`);
  expect((await signAs("go", { scope: ["tag:any"] })).ok).toBe(false);
  expect((await signAs("hold")).ok).toBe(true);
  const { signed, migration } = await verify(options);
  expect([signed, migration]).toMatchObject([undefined, { decision: "hold", record: { verdict: expected } }]);
});

test("a verdict that does not follow from the evidence is not signed", async () => {
  const { packet, signAs } = await report("exit 1");
  const passing = (text) => text.replace('"verdict": "fail"', '"verdict": "pass"').replace('"hold"', '"go"');
  rewrite(packet, { "decision.json": passing, "summary.json": passing });
  expect(readJson(packet, "decision.json").predicate.decision).toBe("go");
  expect(problems(await signAs("go"))).toBe("the evidence gives fail, and the record says pass");
});

test("another patch cannot take the place of the one that was tried", async () => {
  const { packet, signAs } = await report();
  rewrite(packet, { "decision.json": String, "patch.diff": (text) => text.replace("total:", "other:") });
  expect(problems(await signAs("go"))).toBe("patch.diff is not the patch that was tried");
});

// If this fails, the change has broken reports that users hold. Mend the code, not the report.
test("a signed report of format 1 verifies", async () => {
  const result = await verify({
    cwd: join(import.meta.dirname, "stored/format-1"),
    packet: "packet",
    trust: "allowed_signers",
  });
  expect([problems(result), result.migration?.decision]).toEqual(["", "go"]);
});

test("a command that needs a replay's packet says that this is a migration's report", async () => {
  const { run, packet } = await report();
  for (const words of [
    ["show", packet, "a1"],
    ["replay", join(root, "fixtures/quotes/r2"), "--since", packet],
  ])
    expect(await run(words)).toMatchObject({ code: 2, stderr: expect.stringContaining("report of a migration") });
});
