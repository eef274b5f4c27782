import { rmSync } from "node:fs";
import { LineWriter, readLines } from "../io/lines.ts";
import type { Trial } from "../model/evidence.ts";
import { decodeTrial } from "../model/trial-line.ts";
import { type Assessment, assess } from "./assessment.ts";
import { explainTrial, type Graded, gradeTrial } from "./grade-trial.ts";
import type { GradedCase, Grader, GradingRun } from "./grader.ts";
import { Knowledge } from "./knowledge/knowledge.ts";
import { Tally } from "./tally/tally.ts";
import { Waivers } from "./waivers.ts";

export interface JudgeSetup extends Omit<GradingRun, "knowledge"> {
  graders: readonly Grader[];
  /** A file that the judge may create, and removes. */
  spool: string;
  /** Gets the lines of `results.jsonl`, in the order of the trials. */
  onResult(line: string): void;
}

/**
 * Grades a stream of trials, live or from a packet. A trial whose grades need nothing from the rest of the run is graded
 * as it comes; the others wait on disk until all is known. The graders are the same for both.
 */
export class Judge {
  readonly #setup: JudgeSetup;
  readonly #knowledge: Knowledge;
  readonly #run: GradingRun;
  readonly #waivers: Waivers;
  readonly #tally: Tally;
  /** Opened for the first trial that has to wait. The results after it wait there too. */
  #spool: LineWriter | undefined;
  #knowledgeWasRead = false;
  #moment = 0;

  constructor(setup: JudgeSetup) {
    const { rules, facts, contracts, graders } = setup;
    const read = (): Knowledge => {
      this.#knowledgeWasRead = true;
      return this.#knowledge;
    };
    this.#setup = setup;
    this.#knowledge = new Knowledge(rules, facts);
    this.#run = {
      rules,
      facts,
      contracts,
      get knowledge() {
        return read();
      },
    };
    this.#waivers = new Waivers(rules, Date.parse(facts.startedAt));
    this.#tally = new Tally(
      graders.map(({ name }) => name),
      contracts.candidate,
    );
  }

  /** `line` is the trial as the packet holds it. */
  add(trial: Trial, line: string): void {
    const firstMoment = this.#moment;
    const comparisons = trial.exchanges.map((exchange) => this.#knowledge.comparer.open(exchange));
    for (const comparison of comparisons) this.#knowledge.learn(trial, comparison, this.#moment++);
    if (comparisons.every(({ identical }) => identical)) {
      if (trial.kind === "context") return;
      this.#knowledgeWasRead = false;
      const explained = explainTrial(trial, comparisons, this.#knowledge.comparer, firstMoment);
      const graded = gradeTrial(explained, this.#setup.graders, this.#run, this.#waivers);
      if (!this.#knowledgeWasRead) {
        const result = this.#count(explained, graded);
        if (result && this.#spool) this.#spool.write(result);
        else if (result) this.#setup.onResult(result);
        return;
      }
    }
    this.#spool ??= new LineWriter(this.#setup.spool, { scratch: true });
    this.#spool.write(`${firstMoment} ${line}`);
  }

  finish(): Assessment {
    this.#spool?.finish();
    for (const line of this.#spool ? readLines(this.#setup.spool) : []) {
      const result = line.startsWith("{") ? line : this.#gradeWaiting(line);
      if (result) this.#setup.onResult(result);
    }
    this.close();
    return assess(this.#run, this.#tally);
  }

  close(): void {
    this.#spool?.close();
    rmSync(this.#setup.spool, { force: true });
  }

  #gradeWaiting(line: string): string | undefined {
    const space = line.indexOf(" ");
    const trial = decodeTrial(line.slice(space + 1));
    const { comparer } = this.#knowledge;
    // A context trial is explained too, for the ids that it pairs.
    const explained = explainTrial(
      trial,
      trial.exchanges.map((exchange) => comparer.open(exchange)),
      comparer,
      Number(line.slice(0, space)),
    );
    if (trial.kind === "context") return undefined;
    const graded = gradeTrial(explained, this.#setup.graders, this.#run, this.#waivers);

    return this.#count(explained, graded);
  }

  #count(explained: GradedCase, graded: Graded): string | undefined {
    this.#tally.add(explained, graded);
    const { result } = graded;
    const quiet =
      result.derivedFrom && Object.values(result.grades).every((grade) => grade === "pass" || grade === "skip");
    return quiet ? undefined : JSON.stringify(result);
  }
}
