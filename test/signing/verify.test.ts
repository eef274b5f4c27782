import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { gate, sign, verify } from "../../src/index.ts";
import { failedChecks, Project, problemsOf } from "./project.ts";

let go: Project;
let veto: Project;
beforeAll(async () => {
  [go, veto] = await Promise.all([Project.signed(), Project.replayed({ faults: "open" })]);
  await go.sign({ key: "second" });
});

const filesOf = (project) =>
  readdirSync(project.at("packet"), { recursive: true })
    .filter((name) => statSync(project.at("packet", name)).isFile())
    .sort();
const failures = async (project) => failedChecks(await verify(project.options()));
const dropLines = (project, name, text) =>
  project.write(name, project.read(name).replace(new RegExp(`^.*${text}.*\n`, "gm"), ""));

/** The evidence of a veto under the papers of a go. */
function whitewashed() {
  const project = go.copy();
  cpSync(veto.at("packet/exchanges.jsonl"), project.at("packet/exchanges.jsonl"));
  return project;
}

function editGraders(project, change) {
  project.edit("packet/run.json", (run) => Object.assign(run, { graders: change(run.graders) }));
  return project.edit("packet/decision.json", ({ predicate }) =>
    Object.assign(predicate, { graders: change(predicate.graders) }),
  );
}

test("a sound packet verifies, a signed reject too", async () => {
  expect(await go.verify()).toMatchObject({
    code: 0,
    result: { signed: { decision: "go", signers: [{ principals: ["owner"] }, { principals: ["second"] }] } },
  });
  const rejected = veto.copy();
  expect(await rejected.verify()).toMatchObject({ code: 1, failed: ["envelope"] });
  await rejected.sign({ decision: "reject", review: "" });
  expect(await rejected.verify()).toMatchObject({ code: 0, result: { signed: { decision: "reject" } } });
  expect(await rejected.gate()).toMatchObject({ code: 3, failed: ["decision"] });
});

describe("a packet that was touched", () => {
  const withByteChanged = async (project, name, position, flip) => {
    const file = project.at("packet", name);
    const original = readFileSync(file);
    const changed = Buffer.from(original);
    changed[position % changed.length] ^= flip;
    writeFileSync(file, changed);
    const { ok } = await verify(project.options());
    writeFileSync(file, original);
    return ok;
  };

  test("any one byte changed in any file is refused", async () => {
    const project = go.copy();
    for (const name of filesOf(project)) {
      const property = fc.asyncProperty(
        fc.nat(),
        fc.integer({ min: 1, max: 255 }),
        async (position, flip) => !(await withByteChanged(project, name, position, flip)),
      );
      await fc.assert(property, { seed: 4, numRuns: 25 });
    }
    expect(await failures(project)).toEqual([]);
  });

  test("so is each byte of the envelope that no signature covers", async () => {
    const project = go.copy();
    const text = project.read("packet/decision.dsse.json");
    const [start, end] = [text.indexOf('"payload":') + 12, text.indexOf('","signatures"') - 4];
    for (const position of [...Array(text.length).keys()].filter((index) => index < start || index >= end))
      expect(
        await withByteChanged(project, "decision.dsse.json", position, text[position] === "\n" ? 42 : 1),
        `byte ${position}`,
      ).toBe(false);
  });

  test("any file removed is refused", async () => {
    const project = go.copy();
    for (const name of filesOf(project)) {
      renameSync(project.at("packet", name), project.at("aside"));
      expect(problemsOf(await verify(project.options()))).toContain(name);
      renameSync(project.at("aside"), project.at("packet", name));
    }
  });

  test.each(["notes.txt", ".hidden", "inputs/more.json", "deep/er/file"])(
    "the added file %s is refused",
    async (name) => {
      const project = go.copy();
      if (name.startsWith("deep")) mkdirSync(project.at("packet/deep/er"), { recursive: true });
      expect(problemsOf(await verify(project.write(`packet/${name}`, "").options()))).toBe(`${name} was added`);
    },
  );

  test("a link in place of a file is refused, though it leads to the same bytes", async () => {
    const project = go.copy();
    renameSync(project.at("packet/report.html"), project.at("report.html"));
    symlinkSync("../report.html", project.at("packet/report.html"));
    expect(problemsOf(await verify(project.options()))).toBe("report.html is not a plain file");
  });

  test("converted line endings are named as the cause", async () => {
    const project = go.copy();
    project.write("packet/summary.json", project.read("packet/summary.json").replaceAll("\n", "\r\n"));
    expect((await project.verify()).why).toContain(".gitattributes");
  });
});

describe("signatures", () => {
  test("an untrusted key is refused, and beside a trusted one it does not count", async () => {
    const project = go.copy();
    await project.sign({ key: "stranger" }, "--replace");
    expect(await project.verify()).toMatchObject({ code: 1, failed: ["trust"] });
    await sign(project.options({ key: "owner", decision: "go" }));
    expect((await verify(project.options())).signed.signers.map(({ trusted }) => trusted)).toEqual([false, true]);
  });

  test("one key signing twice is refused", async () => {
    const project = go.copy();
    expect((await project.sign()).why).toContain("signed already");
    project.edit("packet/decision.dsse.json", ({ signatures }) => signatures.push({ sig: signatures[0].sig }));
    expect(problemsOf(await verify(project.options()))).toContain("signed twice");
  });

  test("an envelope with no signature is refused", async () => {
    expect(
      await failures(go.copy().edit("packet/decision.dsse.json", ({ signatures }) => signatures.splice(0))),
    ).toEqual(["signatures"]);
  });

  test("trust cannot come from inside the packet", async () => {
    const project = go.copy().write("packet/allowed_signers", go.read("allowed_signers"));
    await expect(verify(project.options({ trust: "packet/allowed_signers" }))).rejects.toThrow(
      "cannot vouch for itself",
    );
  });
});

describe("a validly signed record", () => {
  test("passes when another tool sealed it honestly", async () => {
    expect(await failures(go.copy().reseal())).toEqual([]);
  });

  test("whose grades do not follow from its exchanges is refused, and cannot be signed", async () => {
    const project = whitewashed().reseal();
    expect(await project.verify()).toMatchObject({
      code: 1,
      failed: ["grades"],
      why: expect.stringContaining("the exchanges give reject"),
    });
    expect(await project.sign({}, "--replace")).toMatchObject({ code: 1, failed: ["grades"] });
  });

  test("with one grade altered in the results is refused", async () => {
    const project = go
      .copy()
      .write("packet/results.jsonl", go.read("packet/results.jsonl").replace('"contract":"skip"', '"contract":"pass"'));
    expect(problemsOf(await verify(project.reseal().options()))).toBe(
      "price: contract gives skip, and the record says pass",
    );
  });

  test("with a dropped case is refused", async () => {
    const project = dropLines(go.copy(), "packet/exchanges.jsonl", '"case":"stock"');
    expect(await project.reseal().verify()).toMatchObject({
      code: 1,
      failed: ["cases"],
      why: "the case stock has no exchanges",
    });
    for (const name of ["inputs/cases.jsonl", "inputs/case-digests.jsonl"])
      dropLines(project, `packet/${name}`, '"stock"');
    expect(await failures(project.reseal())).toEqual(["record"]);
  });

  test("that disagrees with the summary, or with decision.json, is refused", async () => {
    expect(
      await failures(
        go
          .copy()
          .edit("packet/summary.json", (summary) => Object.assign(summary, { cases: 300 }))
          .reseal(),
      ),
    ).toEqual(["record"]);
    expect(await failures(go.copy().reseal(({ predicate }) => Object.assign(predicate, { unknown: [] })))).toEqual([
      "record",
    ]);
  });

  test("whose subjects lead outside the packet, or leave the evidence out, is refused", async () => {
    const outside = go.copy();
    cpSync(outside.at("packet/summary.json"), outside.at("summary.json"));
    outside.reseal(({ subject }) =>
      subject.push({ ...subject.find(({ name }) => name === "summary.json"), name: "../summary.json" }),
    );
    expect(await failures(outside)).toEqual(["files"]);
    const hollow = go.copy();
    rmSync(hollow.at("packet/exchanges.jsonl"));
    expect(await failures(hollow.reseal())).toEqual(["files"]);
  });

  test("that is more lenient than its grades, or has no review, is refused", async () => {
    expect(await failures(veto.copy().reseal())).toEqual(["signoff"]);
    expect(
      await failures(go.copy().reseal(({ predicate }) => Object.assign(predicate.signoff, { review: null }))),
    ).toEqual(["signoff"]);
  });

  test("that calls the security grader custom, or leaves it out, is refused", async () => {
    const custom = (graders) => graders.map((each) => ({ ...each, builtIn: each.name !== "security" }));
    const without = (graders) => graders.filter(({ name }) => name !== "security");
    for (const change of [custom, without])
      expect(await failures(editGraders(whitewashed(), change).reseal())).toEqual(["graders"]);
  });

  test("from other graders verifies with what would now differ, and passes neither gate nor sign", async () => {
    const project = editGraders(whitewashed(), (graders) => graders.map((each) => ({ ...each, version: 0 }))).reseal();
    const { ok, today } = await verify(project.options());
    expect({ ok, decision: today.decision }).toEqual({ ok: true, decision: "reject" });
    expect(today.differences.first).toContainEqual(
      expect.objectContaining({ grader: "security", now: expect.stringContaining("access-opened") }),
    );
    expect(await project.gate()).toMatchObject({ code: 3, failed: ["todays-graders"] });
    expect(
      failedChecks(await sign(project.options({ key: "owner", decision: "go", review: "review.yaml", replace: true }))),
    ).toEqual(["decision"]);
  });

  test("that was graded by other rules than it pins does not pass the gate", async () => {
    const project = go.copy().edit("packet/run.json", ({ rules }) => Object.assign(rules, { clockToleranceMs: 1e9 }));
    expect(problemsOf(await gate(project.reseal().options()))).toBe(
      "the packet was graded by other rules than the fixture's",
    );
  });
});

test("--report shows signers, review, scope and expiry as text, and never lands in the packet", async () => {
  const project = go
    .copy()
    .write("review.yaml", { reviewer: "<script>alert(1)</script>", verdict: "approve", findings: ["a & b"] });
  await project.sign({}, "--replace", "--scope", "pricing", "--expires", "2099-01-31");
  expect((await project.verify("--report", "signed.html")).code).toBe(0);
  const page = project.read("signed.html");
  for (const text of [
    "Signed by owner",
    "&lt;script&gt;",
    "a &amp; b",
    "Scope: tag:pricing",
    "Expires: 2099-02-01T00:00",
  ])
    expect(page).toContain(text);
  expect(page).not.toContain("<script");
  expect((await project.verify("--report", "packet/signed.html")).code).toBe(2);
  await verify(project.write("packet/extra", "").options({ report: "signed.html" }));
  expect(project.read("signed.html")).toContain("did not verify");
  expect(project.read("signed.html")).not.toContain("Signed by");
});
