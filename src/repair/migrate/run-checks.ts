import { type PlannedCheck, runCheck } from "../verdict/checks.ts";
import type { CheckEvidence, CheckRun } from "../verdict/evidence.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface CheckProgress {
  check: string;
  phase: "before" | "after";
}

async function inFork<Result>(workspace: Workspace, work: (fork: Workspace) => Promise<Result>): Promise<Result> {
  const fork = workspace.fork();
  try {
    return await work(fork);
  } finally {
    fork.dispose();
  }
}

/**
 * The test commands share a copy, so that one may build for the next. A live check gets its own, where a secret that
 * it writes down reaches no other command. So does each side of a replay, which has to start from the same state.
 */
function runAlone(check: PlannedCheck, workspace: Workspace, unpatched: Workspace): Promise<CheckRun> {
  if (check.kind === "test") return runCheck(check, workspace);
  return inFork(workspace, (own) =>
    check.kind === "live" ? runCheck(check, own) : inFork(unpatched, (legacy) => runCheck(check, own, { legacy })),
  );
}

export const withoutRunning = (checks: PlannedCheck[], reason: string): CheckEvidence[] =>
  checks.map(({ kind, name, secrets }) => ({ kind, name, secrets, after: { kind: "not-run", reason } }));

/** Each check on the copy without the patch, and on the copy with it. */
export async function runBeforeAndAfter(
  checks: PlannedCheck[],
  workspaces: Record<CheckProgress["phase"], Workspace>,
  onProgress: (progress: CheckProgress) => void,
): Promise<CheckEvidence[]> {
  const evidence: CheckEvidence[] = [];
  for (const check of checks) {
    const { kind, name, secrets } = check;
    const run = (phase: CheckProgress["phase"]): Promise<CheckRun> => {
      onProgress({ check: `${kind}: ${name}`, phase });
      return runAlone(check, workspaces[phase], workspaces.before);
    };
    evidence.push({ kind, name, secrets, before: await run("before"), after: await run("after") });
  }
  return evidence;
}
