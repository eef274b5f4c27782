import type { NoiseKind } from "../../compare/noise/context.ts";
import { generalPlace } from "../../compare/noise/ids.ts";
import type { Contract } from "../../model/contract.ts";
import { ANONYMOUS } from "../../model/evidence.ts";
import { ensure, increment } from "../../model/maps.ts";
import { type Finding, type GradeCounts, isOpen } from "../../model/result.ts";
import type { Graded } from "../grade-trial.ts";
import type { GradedCase } from "../grader.ts";
import { Causes } from "./causes.ts";
import { Operations } from "./operations.ts";

export interface LearnedNoise {
  at: string;
  kind: NoiseKind;
  absorbed: number;
}

/** What a gateway or a limiter answers in place of the service. */
const UNAVAILABLE = new Set([429, 502, 503, 504]);

const noGrades = (): GradeCounts => ({ pass: 0, fail: 0, inconclusive: 0, skip: 0, waived: 0 });

/** Everything that is counted as the results go by. */
export class Tally {
  cases = 0;
  readonly derived = { cases: 0, failed: 0 };
  readonly graders: Record<string, GradeCounts>;
  readonly causes = new Causes();
  readonly operations: Operations;
  readonly noise = new Map<string, LearnedNoise>();
  /** By index in the fixture. */
  readonly uses = {
    rule: new Map<number, number>(),
    exception: new Map<number, number>(),
    declaration: new Map<number, number>(),
  };
  readonly latencies = { legacy: [] as number[], candidate: [] as number[] };
  readonly runFindings = new Map<string, Finding>();
  /** Whether each passed everything. */
  readonly identities = new Map<string, boolean>();
  readonly tags = new Map<string, boolean>();
  readonly frozenCallers = new Set<string>();
  /** Frozen requests that the legacy answered, and those for which it knew no such path or, unexpectedly, had no capacity. */
  readonly legacyAnswers = { all: 0, notFound: 0, unavailable: 0 };

  constructor(graders: readonly string[], contract: Contract | undefined) {
    this.graders = Object.fromEntries(graders.map((name) => [name, noGrades()]));
    this.operations = new Operations(contract);
  }

  add({ trial, exchanges }: GradedCase, { result, ofRun }: Graded): void {
    const passed = !result.findings.some(isOpen);
    if (trial.kind === "frozen") {
      this.cases++;
      for (const name in result.grades) (this.graders[name] as GradeCounts)[result.grades[name] as keyof GradeCounts]++;
    } else {
      this.derived.cases++;
      if (!passed) this.derived.failed++;
    }
    for (const tag of trial.tags ?? []) this.tags.set(tag, passed && this.tags.get(tag) !== false);
    for (const { waivedBy } of [...result.findings, ...ofRun])
      if (waivedBy) increment(this.uses[waivedBy.kind], waivedBy.index);
    for (const finding of ofRun)
      ensure(this.runFindings, `${finding.rule} ${finding.at} ${finding.legacy} ${finding.candidate}`, () => finding);
    if (result.findings.length > 0) this.causes.add(result);
    this.operations.add(trial, result);

    for (const { comparison, absorbed } of exchanges) {
      for (const each of absorbed) {
        if ("rule" in each) increment(this.uses.rule, each.rule);
        else {
          const at = generalPlace(each.difference.path);
          ensure(this.noise, `${each.noise} ${at}`, () => ({ at, kind: each.noise, absorbed: 0 })).absorbed++;
        }
      }
      const { legacy, candidate, caller, observes, expect } = comparison.exchange;
      if (observes) continue;
      this.identities.set(caller, passed && this.identities.get(caller) !== false);
      if (trial.kind !== "frozen") continue;
      if (caller !== ANONYMOUS) this.frozenCallers.add(caller);
      if (!candidate.failure) this.latencies.candidate.push(candidate.ms);
      if (!legacy || legacy.failure) continue;
      this.latencies.legacy.push(legacy.ms);
      this.legacyAnswers.all++;
      if (legacy.status === 404) this.legacyAnswers.notFound++;
      else if (UNAVAILABLE.has(legacy.status) && expect?.status !== legacy.status && trial.class !== "timeout")
        this.legacyAnswers.unavailable++;
    }
  }
}
