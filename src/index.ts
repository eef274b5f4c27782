import { builtInGraders } from "../graders/index.ts";
import type { Assessment } from "./grading/assessment.ts";
import type { Grader } from "./grading/grader.ts";
import type { CaseResult } from "./model/result.ts";
import { regradeWith } from "./packet/regrade.ts";
import { type ReplayOptions, type ReplayResult, replayWith } from "./replay/replay.ts";

export type { View } from "./compare/view.ts";
export type { Assessment } from "./grading/assessment.ts";
export {
  defineGrader,
  type GradedCase,
  type GradedExchange,
  type Grader,
  type GradingRun,
  type Observation,
  type RuleDefinition,
} from "./grading/grader.ts";
export type { CaseRequest } from "./model/case.ts";
export { CutoverError } from "./model/errors.ts";
export type { Answer, Exchange, Trial } from "./model/evidence.ts";
export { ExactNumber, type Json } from "./model/json.ts";
export type { CaseResult, Cause, Decision, Finding, Grade } from "./model/result.ts";
export type { Summary } from "./packet/format.ts";
export type { Progress } from "./replay/passes.ts";
export type { MappedAnswer, MappingModule } from "./replay/translator.ts";
export { builtInGraders, type ReplayOptions, type ReplayResult };

/** Replays a fixture, grades it, decides, and writes the packet. It throws a CutoverError if it cannot run. */
export const replay = (options: ReplayOptions = {}): Promise<ReplayResult> => replayWith(builtInGraders, options);

/** Grades a packet's exchanges again, offline. */
export function regrade(
  packet: string,
  options: { graders?: Grader[]; onResult?: (result: CaseResult) => void } = {},
): Assessment {
  const { graders = [], onResult } = options;
  return regradeWith([...builtInGraders, ...graders], packet, (line) => onResult?.(JSON.parse(line)));
}
