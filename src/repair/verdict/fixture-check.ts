import { realpathSync } from "node:fs";
import { join } from "node:path";
import { builtInGraders } from "../../../graders/index.ts";
import { entryFiles } from "../../candidate/source-files.ts";
import { findFixture } from "../../fixture/find.ts";
import { loadFixture } from "../../fixture/load.ts";
import { CutoverError } from "../../model/errors.ts";
import type { Fixture } from "../../model/fixture.ts";
import { isOpen } from "../../model/result.ts";
import { isInside } from "../../packet/replace-file.ts";
import { replayFixture } from "../../replay/replay.ts";
import type { Access, Place } from "../sandbox/mounts.ts";
import { throwIfStopped } from "../sandbox/run.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { createScratch } from "../workspace/scratch.ts";
import { confinedTarget } from "./confined-target.ts";
import type { CheckRun } from "./evidence.ts";

const CAUSES_KEPT = 50;

/** Reads a fixture from the original, so that no patch can change its cases or rules. Its candidate has to run REPO. */
export function openFixture(given: string, cwd: string, repository: string, sandbox: Sandbox): Fixture {
  const fixture = loadFixture(realpathSync(findFixture(given, cwd)), sandbox.env);
  const origin = realpathSync(repository);
  const refuse = (why: string, mend: string): never => {
    throw new CutoverError("usage", `this fixture would not try the patched copy: ${why}`, {
      position: { file: fixture.file },
      mend,
    });
  };
  const { source } = fixture.candidate;
  if (source.kind === "url")
    refuse("its candidate is a url", "Give the candidate a command, a module or msw handlers.");
  const inside = (path: string): boolean => isInside(origin, path);
  const entries = entryFiles(fixture, fixture.folder);
  if (entries.length > 0 ? !entries.some(inside) : !inside(fixture.folder))
    refuse("its candidate runs nothing of the repository", "Keep the fixture in the repository.");
  // Only the sandbox can show the copy at the original's path.
  const namesOrigin = JSON.stringify([source.kind === "command" && source, fixture.candidate.env]).includes(origin);
  if (!sandbox.confines && (!inside(fixture.folder) || namesOrigin))
    refuse("with no sandbox, its paths lead to the original", "Keep it in the repository, with relative paths.");
  return fixture;
}

export interface ReplayCheckOptions extends Access {
  /** Where a legacy that Cutover starts runs: the copy without the change. */
  legacy: Place;
  candidate: Place;
  /** For a fixture with no legacy: its candidate, run in the legacy's workspace, is the legacy. */
  candidateAsLegacy?: boolean;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/**
 * Replays a fixture with each side in its own workspace and sandbox. The sending and grading stay outside, out of the
 * candidate's reach, and so do the fixture's own graders and mapping module.
 */
export async function replayCheck(fixture: Fixture, options: ReplayCheckOptions): Promise<CheckRun> {
  const { legacy, candidate, timeoutMs } = options;
  const oracle = fixture.legacy ?? (options.candidateAsLegacy ? fixture.candidate : undefined);
  const confined: Fixture = {
    ...fixture,
    legacy: oracle && confinedTarget(oracle, fixture.folder, legacy, options),
    control: fixture.control && confinedTarget(fixture.control, fixture.folder, legacy, options),
    candidate: confinedTarget(fixture.candidate, fixture.folder, candidate, options),
  };
  const limit = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([options.signal, limit].filter((each) => each !== undefined));
  const { PATH, CUTOVER_REDACTION_KEY } = candidate.sandbox.env;
  const started = performance.now();
  const durationMs = (): number => Math.round(performance.now() - started);
  // The packet is not kept: it names the original's revision, and could be signed as a go for code that never ran.
  const scratch = createScratch();
  try {
    const out = join(scratch.folder, "packet");
    const env = { PATH, ...(fixture.legacy?.source.kind === "recorded" && { CUTOVER_REDACTION_KEY }) };
    const { decision, cases, causes } = await replayFixture(builtInGraders, confined, { out, env, signal });
    const open = causes.filter(({ finding }) => isOpen(finding)).slice(0, CAUSES_KEPT);
    return {
      kind: "replay",
      decision,
      cases,
      causes: open.map(({ finding: { grader, rule, level, at, message, operation }, cases: touched, trial }) => ({
        ...{ grader, rule, level, at, message, operation },
        cases: touched.length > 0 || !trial ? touched : [trial],
      })),
      durationMs: durationMs(),
    };
  } catch (error) {
    throwIfStopped(options.signal);
    if (!(error instanceof CutoverError) || !(limit?.aborted || error.code === "target")) throw error;
    if (!limit?.aborted && !error.message.startsWith("the candidate"))
      return { kind: "not-run", reason: error.message };
    const message = limit?.aborted ? "the replay did not end within the time limit" : error.message;
    return { kind: "replay", cases: 0, causes: [], error: message, durationMs: durationMs() };
  } finally {
    scratch.remove();
  }
}
