import type { Endpoint } from "../contract/generate/endpoints.ts";
import type { Grader } from "../grading/grader.ts";
import type { Contract } from "../model/contract.ts";
import { succeeded, type Trial } from "../model/evidence.ts";
import { type Setup, Stage } from "../replay/stage.ts";
import { acceptanceOf } from "./acceptance.ts";
import { Budget, type Limits } from "./budget.ts";
import { type Difference, distinctDifferences } from "./differences.ts";
import { type Grades, grade, resultsById } from "./evidence.ts";
import { frozenDrafts } from "./frozen-drafts.ts";
import { type Played, Runner } from "./runner.ts";
import { Scout } from "./scout.ts";
import { search } from "./search.ts";
import { Shrinker } from "./shrinker.ts";

export interface ExploreProgress {
  phase: "starting" | "exploring" | "shrinking" | "grading";
  /** The cases sent so far. */
  done: number;
}

export interface Plan extends Limits {
  seed: number;
  endpoints: Endpoint[];
  contract: Contract;
  graders: readonly Grader[];
  /** A folder for passing files. */
  scratch: string;
  onProgress: (progress: ExploreProgress) => void;
}

export interface Findings {
  played: Played[];
  trials: Trial[];
  differences: Difference[];
  /** Of these trials, if they have been graded. */
  grades?: Grades;
}

/** Starts the targets, searches, shrinks, and stops them. What it could not try goes into the run's facts. */
export async function expedition(setup: Setup, plan: Plan): Promise<Findings> {
  const { fixture, facts, suite } = setup;
  const stage = new Stage(setup);
  let phase: ExploreProgress["phase"] = "exploring";
  const runner: Runner = new Runner(setup, stage, () => plan.onProgress({ phase, done: runner.played.length }));
  const gradeTrials = (trials: readonly Trial[]): Grades => grade(setup, plan.graders, trials, plan.scratch);
  const [untried, budget] = [[...facts.untried], new Budget(plan)];
  const noteFacts = (): void => {
    facts.writesRepeated = stage.hasControl || fixture.stateless || runner.writeBar !== undefined;
    facts.strayCrashes = {
      legacy: stage.legacy?.target.strayCrashes ?? 0,
      candidate: stage.candidate.target.strayCrashes,
    };
    const unchecked = "No read showed a write, so it is not known whether the instances share their state.";
    facts.untried = [...untried, ...(runner.isStateUnchecked ? [unchecked] : []), ...runner.gaps.sentences()];
  };
  try {
    plan.onProgress({ phase: "starting", done: 0 });
    await stage.start();
    const scout = new Scout(setup, runner, budget.take);
    await search(
      { setup, runner, scout, budget },
      plan.endpoints,
      frozenDrafts(suite, plan.endpoints, plan.contract),
      plan.seed,
    );
    const { unaccepted, onlyKnown } = acceptanceOf(runner.played, fixture.rules.identities, (each) =>
      scout.isServed(each),
    );
    for (const draft of onlyKnown) await runner.contrast(draft);
    untried.push(...facts.untried.filter((sentence) => !untried.includes(sentence)));
    noteFacts();
    plan.onProgress({ phase: "grading", done: runner.played.length });
    const grades = gradeTrials(runner.trials);
    if (scout.served.size === 0 && grades.assessment.decision === "go") {
      // Two services that refuse everything agree, and that proves nothing.
      facts.untried.push("The legacy served no generated request, so none of them counts as a case.");
      return { played: [], trials: [], differences: [] };
    }
    const results = resultsById(grades);
    const seen = distinctDifferences(runner.played, results);
    const searched = { played: [...runner.played], trials: [...runner.trials], grades };
    const gradedFacts = JSON.stringify(facts);
    phase = "shrinking";
    const known = new Set(seen.flatMap(({ symptoms }) => symptoms));
    const shrinker = new Shrinker(runner, (some) => resultsById(gradeTrials(some)));
    const differences = seen.length > 0 ? await shrinker.shrink(seen) : [];
    noteFacts();
    // Shrinking mostly shows the same again. Only if it showed more does all have to be graded anew, with its trials.
    const isNews =
      [...shrinker.symptoms].some((symptom) => !known.has(symptom)) || JSON.stringify(facts) !== gradedFacts;
    if (!isNews && unaccepted.length === 0) return { ...searched, differences };
    // What the legacy would show to anyone says nothing of credentials that it never accepted.
    const counts = ({ id, kind, exchanges }: Trial): boolean =>
      (kind === "frozen" && results.get(id)?.findings.length !== 0) ||
      !exchanges.some(({ caller, legacy }) => unaccepted.includes(caller) && legacy && succeeded(legacy));
    return {
      played: runner.played.filter(({ trial }) => counts(trial)),
      trials: runner.trials.filter(counts),
      differences,
    };
  } finally {
    await stage.stop();
  }
}
