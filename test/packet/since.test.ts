import { beforeAll, expect, test } from "vitest";
import { CASES, Project } from "../signing/project.ts";

let earlier: Project;
beforeAll(async () => {
  earlier = await Project.replayed({ faults: "price,open" });
});

async function again(project, faults) {
  project.env.PLANTED = faults;
  const run = await project.run("replay", "--out", "next", "--since", "packet");
  const { decision, since } = project.json("next/decision.json").predicate;
  const cases = ({ first }) => [...new Set(first.map((problem) => problem.case))];
  return {
    ...run,
    decision,
    since,
    fixed: cases(since.fixed),
    fresh: cases(since.new),
    unproven: cases(since.unproven),
  };
}

test("it lists what was fixed and what is new, and the record can be signed", async () => {
  const project = earlier.copy();
  expect(await again(project, "stock")).toMatchObject({
    fixed: ["price", "account"],
    fresh: ["stock"],
    unproven: [],
    since: { loosenedRules: [], underOldRules: { decision: "hold" } },
  });
  expect((await project.run("sign", "next", "--key", "owner", "--decision", "hold")).code).toBe(0);
});

test("a go that is owed to a looser rule says so", async () => {
  const project = earlier
    .copy()
    .edit("fixture.yaml", (fixture) => Object.assign(fixture, { compare: [{ ignore: "$.cents" }], timeout: "9s" }));
  const run = await again(project, "price");
  expect(run).toMatchObject({
    decision: "go",
    fixed: ["account"],
    unproven: ["price"],
    since: { underOldRules: { decision: "hold" } },
  });
  expect(run.since.loosenedRules).toEqual([
    'new comparison rule: {"ignore":"$.cents"}',
    "timeout went from 5000 ms to 9000 ms",
  ]);
  for (const text of [run.stdout, project.read("next/decision.md")])
    expect(text).toContain("Under the old rules: hold");
});

test("neither a dropped case nor a sweep that is turned off counts as a repair", async () => {
  const project = earlier.copy().write("cases.yaml", CASES.slice(1));
  const run = await again(
    project.edit("fixture.yaml", (fixture) => Object.assign(fixture, { sweep: false })),
    "price,open",
  );
  expect(run).toMatchObject({
    decision: "go",
    fixed: [],
    unproven: ["price", "account"],
    since: { droppedCases: { first: ["price"] }, underOldRules: { decision: "reject" } },
  });
  expect(run.since.loosenedRules).toContain("sweep.identities was turned off");
});

test("an earlier packet that was edited is refused", async () => {
  const run = await earlier.copy().write("packet/results.jsonl", "").run("replay", "--since", "packet");
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("results.jsonl has changed") });
});
