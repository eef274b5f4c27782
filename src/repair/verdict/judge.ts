import { listSome, plural } from "../../model/words.ts";
import { type PatchedFile, patchedFiles } from "../workspace/patch.ts";
import type { CheckEvidence, CheckGrade, Evidence, Judgement } from "./evidence.ts";
import { gradeCheck, gradeRun, isVetoed } from "./grade-run.ts";
import { isTestFile, weakenedTests } from "./weakened-tests.ts";

type Result = Judgement["results"][number];

const result = (check: string, grade: CheckGrade, reason: string): Result => ({ check, grade, reason });
const unless = (check: string, faults: string[], otherwise: string): Result =>
  faults.length > 0 ? result(check, "fail", listSome(faults)) : result(check, "pass", otherwise);

function checkResults(checks: CheckEvidence[]): Result[] {
  const ofKind = (kind: CheckEvidence["kind"], missing: Result): Result[] => {
    const given = checks.filter((check) => check.kind === kind);
    return given.length > 0
      ? given.map((each) => ({ check: `${kind}: ${each.name}`, ...gradeCheck(each) }))
      : [missing];
  };
  const noTests = checks.length > 0 ? "skip" : "inconclusive";
  return [
    ...ofKind("test", result("test", noTests, "the project has no test command that is known, and none was named")),
    ...ofKind("live", result("live", "skip", "no live check was named")),
    ...ofKind("fixture", result("fixture", "skip", "no fixture was named")),
  ];
}

function patchResults(
  { allowedFiles, parsed = [], usages = [], unresolved }: Evidence,
  files: PatchedFile[],
): Result[] {
  const allowed = new Set(allowedFiles);
  const strays = files.filter(({ file }) => !allowed.has(file)).map(({ file }) => `${file} may not be changed`);
  const broken = parsed.filter(({ parses }) => !parses).map(({ file }) => `${file} no longer parses`);
  const left = usages.filter(({ remains }) => remains).map((at) => `${at.identifier} remains at ${at.file}:${at.line}`);
  return [
    files.length === 0
      ? result("allowed-files", "inconclusive", "the patch is empty")
      : unless("allowed-files", strays, `the patch changes ${plural(files.length, "file")}, and no other is touched`),
    parsed.length === 0
      ? result("syntax", "skip", "no patched file is in a language that Cutover parses")
      : unless("syntax", broken, "each patched source file parses"),
    unless("tests-kept", weakenedTests(files), "no test or assertion is removed or switched off"),
    usages.length === 0
      ? result("old-identifiers", "skip", "no identifier was planned to go")
      : unless("old-identifiers", left, `gone from ${plural(usages.length, "planned usage")}`),
    ...(unresolved?.length ? [result("complete", "inconclusive", listSome(unresolved))] : []),
  ];
}

const showsRepair = (checks: CheckEvidence[]): boolean =>
  checks.some(({ before, after }) => before && gradeRun(before).grade === "fail" && gradeRun(after).grade === "pass");

/** Checks that were green all along did not notice the break, so they cannot clear a usage that was left. */
function coverage({ unplanned = [], checks }: Evidence): Result[] {
  if (unplanned.length === 0 || showsRepair(checks)) return [];
  const reason = `no edit mends ${listSome(unplanned)}, and no check shows that it notices the change`;
  return [result("unplanned-usages", "inconclusive", reason)];
}

/** Nothing that proposes a change may also judge it. A replay's cases are out of a patch's reach. */
function independence({ modelEdited = [], checks }: Evidence): Result[] {
  const tests = modelEdited.filter(isTestFile);
  if (tests.length === 0 || checks.some(({ kind }) => kind === "fixture")) return [];
  return [result("independent", "inconclusive", `a model edited tests that judge its own patch: ${listSome(tests)}`)];
}

function uncertainties({ checks, unsandboxed, unresolved = [] }: Evidence, files: PatchedFile[]): string[] {
  const green = checks.filter(({ after }) => gradeRun(after).grade === "pass");
  const uncounted = green.filter(({ after }) => after.kind === "command" && after.tests === undefined);
  const editedTests = files.map(({ file }) => file).filter(isTestFile);
  return [
    ...unresolved,
    ...(green.length > 0 && !showsRepair(checks)
      ? ["No check went from red to green, so the checks may not reach the changed code."]
      : []),
    ...uncounted.map(({ name }) => `The output of "${name}" does not say how many tests it ran.`),
    ...(editedTests.length > 0 ? [`The patch edits tests that also judge it: ${listSome(editedTests)}.`] : []),
    ...(unsandboxed && checks.length > 0 ? [`The checks ran with no sandbox: ${unsandboxed}.`] : []),
  ];
}

/** The verdict on a repair. It reads nothing but the evidence, and nothing overrides it. */
export function judge(evidence: Evidence): Judgement {
  const files = patchedFiles(evidence.patch);
  const results = [
    ...checkResults(evidence.checks),
    ...patchResults(evidence, files),
    ...coverage(evidence),
    ...independence(evidence),
  ];
  const worst = (["fail", "inconclusive"] as const).find((grade) => results.some((each) => each.grade === grade));
  return {
    verdict: worst ?? "pass",
    veto: evidence.checks.some(({ after }) => isVetoed(after)),
    results,
    uncertain: uncertainties(evidence, files),
  };
}
