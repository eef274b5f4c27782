import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Grader } from "../../grading/grader.ts";
import type { Fixture } from "../../model/fixture.ts";
import { type Finding, isOpen } from "../../model/result.ts";
import { replayFixture } from "../../replay/replay.ts";
import { type Outcome, readOutcomes } from "./outcomes.ts";
import type { HealOptions } from "./types.ts";

export interface Run {
  outcomes: Map<string, Outcome>;
  /** The open findings that belong to no one case. */
  general: Finding[];
  veto: boolean;
}

/** Replays the whole fixture, with these texts in the place of the case files of those paths. */
export type Replayer = (texts?: ReadonlyMap<string, string>) => Promise<Run>;

export function replayer(
  graders: readonly Grader[],
  fixture: Fixture,
  scratch: string,
  options: HealOptions,
): Replayer {
  const { cwd, env, signal, onProgress } = options;
  return async (texts) => {
    const folder = join(scratch, "run");
    const caseFiles = fixture.caseFiles.map((path, index) => {
      const text = texts?.get(path);
      if (text === undefined) return path;
      const copy = join(folder, String(index), basename(path));
      mkdirSync(join(copy, ".."), { recursive: true });
      writeFileSync(copy, text);
      return copy;
    });
    // A new contract or healed cases make another revision, which the lock does not pin.
    const tried = { ...fixture, caseFiles, revision: `${fixture.revision}-healed` };
    try {
      const out = join(folder, "packet");
      const { packet, causes, decision } = await replayFixture(graders, tried, { out, cwd, env, signal, onProgress });
      const general = causes.filter(({ trial, finding }) => !trial && isOpen(finding)).map(({ finding }) => finding);
      return { outcomes: readOutcomes(packet), general, veto: decision === "reject" };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}
