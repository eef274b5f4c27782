import { plural } from "../../model/words.ts";
import type { CheckEvidence, CheckRun, CommandRun, ReplayRun, Verdict } from "./evidence.ts";

export interface Graded {
  grade: Verdict;
  reason: string;
}

/** What runners exit with when they find no test: 1 for Jest, Vitest and Mocha, 2 for Jasmine, 5 for pytest and unittest. */
const FOUND_NOTHING = [0, 1, 2, 5];

function gradeCommand({ exitCode, timedOut, tests }: CommandRun): Graded {
  if (timedOut) return { grade: "fail", reason: "it did not end within the time limit" };
  if (exitCode === null) return { grade: "fail", reason: "it was ended by a signal" };
  if (tests === 0 && FOUND_NOTHING.includes(exitCode)) return { grade: "inconclusive", reason: "it ran no tests" };
  if (exitCode === 127) return { grade: "fail", reason: "it exited with code 127: a program was not found" };
  if (exitCode !== 0) return { grade: "fail", reason: `it exited with code ${exitCode}` };
  return { grade: "pass", reason: tests === undefined ? "it exited with code 0" : `${plural(tests, "test")} passed` };
}

export const isVetoed = (run: CheckRun): boolean =>
  run.kind === "replay" && (run.decision === "reject" || run.causes.some(({ level }) => level === "veto"));

function gradeReplay(run: ReplayRun): Graded {
  const { decision, cases, causes, error } = run;
  const first = causes[0] ? `${causes[0].rule}: ${causes[0].message}` : "no cause was given";
  if (isVetoed(run)) return { grade: "fail", reason: `a security veto (${first})` };
  if (decision === undefined) return { grade: "fail", reason: error ?? "the replay did not end" };
  if (causes.some(({ level }) => level === "fail")) return { grade: "fail", reason: `the replay failed (${first})` };
  if (decision !== "go" || cases === 0) return { grade: "inconclusive", reason: `the replay is on hold (${first})` };
  return { grade: "pass", reason: `the replay of ${plural(cases, "case")} is a go` };
}

/** One run by itself. */
export function gradeRun(run: CheckRun): Graded {
  if (run.kind === "not-run") return { grade: "inconclusive", reason: run.reason };
  return run.kind === "command" ? gradeCommand(run) : gradeReplay(run);
}

/** Red after the patch is a fail, whatever it was before. So is a green that was bought with fewer tests. */
export function gradeCheck({ before, after }: Pick<CheckEvidence, "before" | "after">): Graded {
  const graded = gradeRun(after);
  const [earlier, later] = [before, after].map((run) => (run?.kind === "command" ? run.tests : undefined));
  if (graded.grade === "fail" || !earlier || after.kind !== "command") return graded;
  if (later === undefined)
    return { grade: "inconclusive", reason: "it reported its tests before the patch, and not after" };
  if (later >= earlier) return graded;
  return { grade: "fail", reason: `it ran ${plural(earlier, "test")} before the patch, and ${later} after` };
}
