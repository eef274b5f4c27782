import { decide, type Verdict } from "../decision/decide.ts";
import { permittedScope, type Scope } from "../decision/scope.ts";
import type { Cause, GradeCounts } from "../model/result.ts";
import { listSome, plural } from "../model/words.ts";
import type { GradingRun } from "./grader.ts";
import { checkRun } from "./run-checks.ts";
import { type Latency, measureLatency } from "./tally/latency.ts";
import type { Coverage, OperationRow } from "./tally/operations.ts";
import type { LearnedNoise, Tally } from "./tally/tally.ts";

/** All that follows from a run's evidence, apart from the results of the single cases. */
export interface Assessment extends Verdict {
  /** The count of frozen cases, and their grades. */
  cases: number;
  graders: Record<string, GradeCounts>;
  derived: { cases: number; failed: number };
  /** Worst first. Notes come last. */
  causes: Cause[];
  scope: Scope;
  matrix: OperationRow[];
  /** Of the candidate's contract, if it has one. */
  coverage: Coverage[] | undefined;
  latency: { legacy?: Latency; candidate?: Latency };
  noise: LearnedNoise[];
  /** How many differences each entry of the fixture's lists accounted for. */
  uses: { compare: number[]; exceptions: number[]; declarations: number[] };
  /** What the run did not show, a sentence each. */
  unknown: string[];
}

export function assess(run: GradingRun, tally: Tally): Assessment {
  const { rules } = run;
  const identities = rules.identities.map(({ name }) => name);
  const latency = {
    legacy: measureLatency(tally.latencies.legacy),
    candidate: measureLatency(tally.latencies.candidate),
  };
  for (const finding of [...tally.runFindings.values(), ...checkRun(run, tally, latency)])
    tally.causes.add({ findings: [finding] });
  const causes = tally.causes.list();
  const coverage = tally.operations.coverage(identities);
  const counts = (list: unknown[], uses: Map<number, number>): number[] => list.map((_, index) => uses.get(index) ?? 0);
  return {
    ...decide(causes, run.facts.selection?.shard !== undefined),
    cases: tally.cases,
    graders: tally.graders,
    derived: tally.derived,
    causes,
    scope: permittedScope(tally, causes, identities),
    matrix: tally.operations.rows(),
    coverage,
    latency,
    noise: [...tally.noise].sort(([left], [right]) => (left < right ? -1 : 1)).map(([, noise]) => noise),
    uses: {
      compare: counts(rules.compare, tally.uses.rule),
      exceptions: counts(rules.exceptions, tally.uses.exception),
      declarations: counts(rules.declarations, tally.uses.declaration),
    },
    unknown: unknowns(run, tally, coverage),
  };
}

function unknowns({ facts, rules, contracts }: GradingRun, tally: Tally, coverage: Coverage[] | undefined): string[] {
  const { unavailable } = tally.legacyAnswers;
  const tested = coverage?.filter(({ requests }) => requests > 0) ?? [];
  const listed = (lead: string, items: string[]): string[] =>
    items.length > 0 ? [`${lead}: ${listSome(items, 20)}.`] : [];
  const gaps = (pick: (row: Coverage) => string[]): string[] =>
    tested.filter((row) => pick(row).length > 0).map((row) => `${row.operation} (${pick(row).join(", ")})`);
  return [
    ...(facts.selection ? ["This is a partial run: the other cases were not replayed."] : []),
    ...(coverage ? [] : ["The candidate has no contract, so the operations that no case names are not known."]),
    ...listed(
      "Operations of the contract that were not exercised",
      coverage?.filter(({ requests }) => requests === 0).map(({ operation }) => operation) ?? [],
    ),
    ...listed(
      "Declared statuses that were never seen",
      gaps((row) => row.unseenStatuses),
    ),
    ...listed(
      "Identities that were not tried",
      gaps((row) => row.untriedIdentities),
    ),
    ...listed("Requests that the contract does not describe", [...tally.operations.undeclared].sort()),
    ...(contracts.candidate?.unchecked() ?? []),
    ...(rules.identities.length === 0
      ? ["The fixture has no identities, so access was not compared between callers."]
      : []),
    ...(unavailable > 0
      ? [
          `The legacy answered 429, 502, 503 or 504 to ${plural(unavailable, "request")}, which may not have reached the service.`,
        ]
      : []),
    ...facts.untried,
    "The failure rate in production, behaviour under load, and cost were not measured.",
  ];
}
