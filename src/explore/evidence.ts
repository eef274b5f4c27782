import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Suite } from "../fixture/suite.ts";
import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { Judge } from "../grading/judge.ts";
import type { Trial } from "../model/evidence.ts";
import type { Fixture } from "../model/fixture.ts";
import { stringifyJson } from "../model/json.ts";
import type { CaseResult } from "../model/result.ts";
import { encodeTrial } from "../model/trial-line.ts";
import type { Setup } from "../replay/stage.ts";
import { writtenCase } from "./draft.ts";
import type { Played } from "./runner.ts";

export interface Grades {
  assessment: Assessment;
  /** The lines of `results.jsonl`. */
  lines: string[];
}

/** Grades trials as a replay does. `folder` takes the judge's spool. */
export function grade(setup: Setup, graders: readonly Grader[], trials: readonly Trial[], folder: string): Grades {
  const { fixture, facts, contracts, redactor } = setup;
  const rules = JSON.parse(redactor.vault.replaceKnown(JSON.stringify(fixture.rules)));
  const lines: string[] = [];
  const judge = new Judge({
    rules,
    facts,
    contracts,
    graders,
    spool: join(folder, "spool"),
    onResult: (line) => lines.push(line),
  });
  try {
    for (const trial of trials) judge.add(trial, encodeTrial(trial));

    return { assessment: judge.finish(), lines };
  } finally {
    judge.close();
  }
}

export const resultsById = ({ lines }: Grades): Map<string, CaseResult> =>
  new Map(lines.map((line): CaseResult => JSON.parse(line)).map((result) => [result.id, result]));

/** Lends out the generated cases as a suite, so that the packet holds them as it would frozen ones. */
export function withSuiteOf<Result>(
  played: readonly Played[],
  fixture: Fixture,
  folder: string,
  use: (suite: Suite) => Result,
): Result {
  const file = join(folder, "generated.jsonl");
  const lines = played.map(({ trial, steps }) => `${stringifyJson(writtenCase(trial.id, trial.class, steps))}\n`);
  writeFileSync(file, lines.join(""), { mode: 0o600 });
  try {
    return use(new Suite({ ...fixture, caseFiles: [file] }));
  } finally {
    rmSync(file);
  }
}
