import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { refuseInsidePacket } from "../../packet/replace-file.ts";
import { PacketWriter } from "../../packet/writer.ts";
import { readPlan, repositoryOf } from "../plan/file.ts";
import type { Plan } from "../plan/format.ts";
import { throwIfStopped } from "../sandbox/run.ts";
import { openSandbox, requireSandbox } from "../sandbox/sandbox.ts";
import { planChecks } from "../verdict/checks.ts";
import { refuseOtherThanPatch } from "../workspace/patch-file.ts";
import { gatherApprovals } from "./approval.ts";
import { conclude } from "./conclude.ts";
import type { ApplyOptions, ApplyResult } from "./options.ts";
import { reportFolder } from "./packet.ts";
import { pullRequestOf } from "./proposal.ts";
import { readPlannedFiles, Sources } from "./sources.ts";
import { isApplied, stepsOf } from "./steps.ts";
import { tryPatch } from "./try-patch.ts";

function locateRepository(plan: Plan, planFile: string, given: string | undefined): string {
  const folder = given ?? repositoryOf(plan, planFile);
  if (existsSync(folder) && statSync(folder).isDirectory()) return realpathSync(folder);
  throw new CutoverError("usage", `the plan's repository is not at ${folder}`, {
    mend: "Name its folder with --repo.",
  });
}

/** Applies a plan to a scratch copy, and has the result judged. Bad input is refused before a person is asked. */
export async function applyPlan(options: ApplyOptions): Promise<ApplyResult> {
  const { cwd = process.cwd(), env = process.env, onProgress = () => undefined } = options;
  const planFile = resolve(cwd, options.plan);
  const plan = readPlan(planFile);
  const repository = locateRepository(plan, planFile, options.repo && resolve(cwd, options.repo));
  const sources = new Sources(readPlannedFiles(plan, repository));
  const proposed = stepsOf(plan, sources.texts);
  const sandbox = openSandbox({ unsandboxed: options.unsandboxed, env });
  const checks = await planChecks(repository, sandbox, options);
  const requests = options.pullRequest && (await import("../pull-request/index.ts"));
  const destination = await requests?.preparePullRequest(repository, options.pullRequest ?? {}, env);
  const heading = {
    revision: `migration-${basename(repository)}`,
    startedAt: new Date().toISOString(),
    approvedBy: options.approve === undefined && options.ask ? ("prompt" as const) : ("options" as const),
  };
  const report = reportFolder({ cwd, out: options.out, planFile, repository }, heading);
  const patchFile = options.patch ? resolve(cwd, options.patch) : undefined;
  if (patchFile) refuseOtherThanPatch(patchFile);
  if (report && patchFile) refuseInsidePacket(report, patchFile);

  const approvals = await gatherApprovals(proposed, sources, options);
  if (approvals.rejected !== undefined) {
    const { rejected } = approvals;
    const nothing = { veto: false, patch: "", results: [], checks: [], changes: [], uncertain: [] };
    return { verdict: "inconclusive", reason: `${rejected} was rejected`, rejected, repository, ...nothing };
  }
  const { steps } = approvals;
  if (checks.length > 0 && !options.unsandboxed && steps.some((step) => isApplied(step) && step.origin === "model"))
    requireSandbox(sandbox, "code that a model wrote");
  const attempt = { plan, repository, sources, steps, sandbox, checks, onProgress };
  // A folder that cannot take the report is refused now, and not after the checks.
  if (report && existsSync(report)) new PacketWriter(report).discard();
  const tried = await tryPatch(attempt);
  throwIfStopped(options.signal);

  const { result, record } = conclude(attempt, tried, heading, { report, patchFile });
  if (!requests || !destination || record.verdict !== "pass") return result;
  const pullRequest = await requests
    .openPullRequest(destination, pullRequestOf(plan, record, tried.changes))
    .catch((error) => {
      if (error instanceof CutoverError && result.patchFile)
        error.message += `\nThe patch passed, and is in ${result.patchFile}.`;
      throw error;
    });
  return { ...result, pullRequest };
}
