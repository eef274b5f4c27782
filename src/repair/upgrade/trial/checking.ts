import { delimiter } from "node:path";
import type { TargetSpec } from "../../../model/fixture.ts";
import { cleanEnvironment } from "../../sandbox/environment.ts";
import { type PlannedCheck, runCheck } from "../../verdict/checks.ts";
import type { CheckRun } from "../../verdict/evidence.ts";
import { type Graded, gradeCheck, gradeRun, isVetoed } from "../../verdict/grade-run.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { ECOSYSTEMS } from "../ecosystems.ts";
import type { Project } from "../project.ts";
import type { Toolbox } from "../tools/toolbox.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { checkComplaint } from "./summary.ts";

/** The projects that are installed together, and the checks that judge them. */
export interface Experiment {
  projects: Project[];
  checks: PlannedCheck[];
}

function accessIn(workspace: Workspace, projects: Project[], toolbox: Toolbox) {
  const parts = projects.map((project) => ECOSYSTEMS[project.ecosystem].forChecks(toolbox.shell(workspace, project)));
  const PATH = [...parts.flatMap(({ path }) => path ?? []), cleanEnvironment(workspace).PATH].join(delimiter);
  return {
    env: Object.assign({ PATH }, ...parts.map(({ env }) => env)) as Record<string, string>,
    readable: parts.flatMap(({ readable = [] }) => readable),
    writable: parts.flatMap(({ writable = [] }) => writable),
  };
}

async function runOne(
  check: PlannedCheck,
  { projects }: Experiment,
  toolbox: Toolbox,
  copy: Workspace,
  old: Workspace,
): Promise<CheckRun> {
  const access = accessIn(copy, projects, toolbox);
  const { fixture } = check;
  if (!fixture) return runCheck(check, copy, access);
  // The legacy starts afresh each time, as the candidate does.
  const legacy = old.fork();
  const placed = (spec: TargetSpec, workspace: Workspace): TargetSpec => ({
    ...spec,
    env: { ...accessIn(workspace, projects, toolbox).env, ...spec.env },
  });
  const sides = {
    legacy: placed(fixture.legacy ?? fixture.candidate, legacy),
    control: fixture.control && placed(fixture.control, legacy),
    candidate: placed(fixture.candidate, copy),
  };
  return runCheck({ ...check, fixture: { ...fixture, ...sides } }, copy, { ...access, legacy }).finally(() =>
    legacy.dispose(),
  );
}

const causesOf = (run: CheckRun | undefined): string[] =>
  run?.kind === "replay" ? run.causes.map(({ rule, at, operation }) => `${rule} ${at} ${operation}`) : [];

/** A doubt that was there without the upgrade does not stop the search. It keeps the result from being safe later. */
function grade(after: CheckRun, before: CheckRun | undefined, projects: Project[]): Graded {
  const graded = gradeCheck({ before, after });
  const text = after.kind === "command" ? after.output : after.kind === "replay" ? (after.error ?? "") : "";
  if (graded.grade === "fail" && projects.some(({ ecosystem }) => ECOSYSTEMS[ecosystem].starved?.test(text)))
    return { grade: "inconclusive", reason: "it needed a download that the install had not made" };
  const isAsBefore =
    (!before || gradeRun(before).grade === "inconclusive") &&
    causesOf(after).every((cause) => !before || causesOf(before).includes(cause));
  return graded.grade === "inconclusive" && isAsBefore ? { ...graded, grade: "pass" } : graded;
}

/** Runs the checks in an installed copy. `old` has the old dependencies, and `before` is how the checks ended there. */
export async function runChecks(
  experiment: Experiment,
  toolbox: Toolbox,
  copy: Workspace,
  old: Workspace,
  before: CheckRun[],
): Promise<Outcome> {
  const runs: CheckRun[] = [];
  let worst = outcomeOf("pass");
  for (const [index, check] of experiment.checks.entries()) {
    // A red test must not hide a veto, so the fixture is replayed whatever came before.
    if (worst.verdict === "fail" && !check.fixture) continue;
    const run = await runOne(check, experiment, toolbox, copy, old);
    runs.push(run);
    const { grade: verdict, reason } = grade(run, before[index], experiment.projects);
    if (verdict === "pass" || (worst.verdict === "fail" && !isVetoed(run))) continue;
    const saysMore = run.kind === "replay" || (run.kind === "command" && run.exitCode !== 0 && !run.timedOut);
    const complaint = saysMore ? checkComplaint(run, before[index]) : "";
    const summary =
      verdict === "fail" && complaint
        ? complaint
        : [`${check.name}: ${reason}`, ...(run.kind === "command" && complaint ? [complaint] : [])].join(": ");
    worst = outcomeOf(verdict, {
      check: check.name,
      summary: toolbox.scrub(summary),
      output: toolbox.scrub(run.kind === "command" ? run.output : run.kind === "replay" ? (run.error ?? "") : ""),
      veto: isVetoed(run),
      causes: run.kind === "replay" ? run.causes : [],
    });
  }
  return { ...worst, runs };
}
