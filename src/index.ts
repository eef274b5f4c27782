import { resolve } from "node:path";
import { builtInGraders } from "../graders/index.ts";
import type { DirectOptions } from "./capture/direct.ts";
import type { ImportOptions, ImportResult } from "./capture/import.ts";
import type { Recording, RecordOptions } from "./capture/record.ts";
import type { ExploreOptions, ExploreResult } from "./explore/explore.ts";
import type { Assessment } from "./grading/assessment.ts";
import type { Grader } from "./grading/grader.ts";
import type { InitOptions, InitResult } from "./init/init.ts";
import type { CaseResult } from "./model/result.ts";
import type { MergeOptions, MergeResult } from "./packet/merge/merge.ts";
import { readAnyRun } from "./packet/read.ts";
import { regradeWith } from "./packet/regrade.ts";
import { refuseInsidePacket, replaceFile } from "./packet/replace-file.ts";
import type { FreezeOptions, FreezeResult } from "./pins/freeze.ts";
import { type ReplayOptions, type ReplayResult, replayWith } from "./replay/replay.ts";
import type { CiOptions } from "./report/ci/write.ts";
import type { GateOptions, GateResult } from "./signing/gate.ts";
import { checklistFor } from "./signing/review.ts";
import type { SignOptions, SignResult } from "./signing/sign.ts";
import type { VerifyOptions, VerifyResult } from "./signing/verify.ts";

export type { CaptureResult } from "./capture/summary.ts";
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
export * from "./library/diff.ts";
export * from "./library/heal.ts";
export * from "./library/impact.ts";
export * from "./library/migrate-apply.ts";
export * from "./library/migrate-plan.ts";
export * from "./library/notices.ts";
export * from "./library/upgrade.ts";
export type { CaseRequest } from "./model/case.ts";
export { CutoverError } from "./model/errors.ts";
export type { Answer, Exchange, Trial } from "./model/evidence.ts";
export { ExactNumber, type Json } from "./model/json.ts";
export type { CaseResult, Cause, Decision, Finding, Grade } from "./model/result.ts";
export type { DecisionRecord } from "./packet/decision-record.ts";
export type { Summary } from "./packet/format.ts";
export type { Since } from "./packet/since/since.ts";
export type { Progress } from "./replay/passes.ts";
export type { MappedAnswer, MappingModule } from "./replay/translator.ts";
export type { CheckResult } from "./signing/checks/check.ts";
export { type KeygenOptions, type KeygenResult, keygen } from "./signing/keygen.ts";
export type { Review } from "./signing/review.ts";
export type { Signoff } from "./signing/signoff.ts";
export type {
  CiOptions,
  DirectOptions,
  ExploreOptions,
  ExploreResult,
  FreezeOptions,
  FreezeResult,
  GateOptions,
  GateResult,
  ImportOptions,
  ImportResult,
  InitOptions,
  InitResult,
  MergeOptions,
  MergeResult,
  Recording,
  RecordOptions,
  SignOptions,
  SignResult,
  VerifyOptions,
  VerifyResult,
};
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

/** The YAML of an empty code review. With a packet, it is tied to the candidate that the packet judged. */
export const reviewTemplate = ({ packet, cwd = process.cwd() }: { packet?: string; cwd?: string } = {}): string =>
  checklistFor(packet === undefined ? undefined : readAnyRun(resolve(cwd, packet)).candidate.revision);

// The rest is loaded when it is first called, so that a replay starts quickly. A refusal is a result, not an error.

/** Replays a file of cases, or anything that can be imported, against two URLs or commands, with no fixture. */
export const replayDirect = async (options: DirectOptions): Promise<ReplayResult> =>
  (await import("./capture/direct.ts")).replayDirectWith(builtInGraders, options);

/** Joins the packets of a run's shards, and grades them as one run. It refuses a missing, doubled or foreign one. */
export const merge = async (options: MergeOptions): Promise<MergeResult> =>
  (await import("./packet/merge/merge.ts")).mergeWith(builtInGraders, options);

/** Writes a fixture, with identities, starter cases and a mapping if there are contracts. */
export const init = async (options: InitOptions = {}): Promise<InitResult> =>
  (await import("./init/init.ts")).init(options);

/** Generates requests from the contract, and shrinks each difference to a case. */
export const explore = async (options: ExploreOptions = {}): Promise<ExploreResult> =>
  (await import("./explore/explore.ts")).exploreWith(builtInGraders, options);

/** Makes cases from a HAR, a Postman collection, curl commands, a GoReplay file or an access log. It sends nothing. */
export const importCases = async (options: ImportOptions): Promise<ImportResult> =>
  (await import("./capture/import.ts")).importCases(options);

/** Starts a reverse proxy in front of the legacy, which writes the traffic as cases until it is stopped. */
export const record = async (options: RecordOptions): Promise<Recording> =>
  (await import("./capture/record.ts")).record(options);

/** Pins a revision's cases, contracts and rules in a lock file beside the fixture. */
export const freeze = async (options: FreezeOptions = {}): Promise<FreezeResult> =>
  (await import("./pins/freeze.ts")).freeze(options);

/** Grades a packet again and, if the grades permit the decision, signs it. */
export const sign = async (options: SignOptions): Promise<SignResult> =>
  (await import("./signing/sign.ts")).signWith(builtInGraders, options);

/** Checks a signed packet offline. `report` names a file for the signed record as a page. */
export async function verify(options: VerifyOptions & { report?: string }): Promise<VerifyResult> {
  const { cwd = process.cwd() } = options;
  const page = options.report === undefined ? undefined : resolve(cwd, options.report);
  if (page) refuseInsidePacket(resolve(cwd, options.packet), page);
  const result = await (await import("./signing/verify.ts")).verifyWith(builtInGraders, options);
  if (page) replaceFile(page, [(await import("./report/signed/page.ts")).renderSignedPage(result)]);
  return result;
}

/** `ok` only for a verified, trusted, current go of a whole run, for the fixture and the candidate in this checkout. */
export const gate = async (options: GateOptions): Promise<GateResult> =>
  (await import("./signing/gate.ts")).gateWith(builtInGraders, options);

/** Writes JUnit, SARIF and a Markdown summary of a replay or a gate. */
export async function writeCiReports(result: ReplayResult | GateResult, options: CiOptions): Promise<void> {
  const { junit, sarif, markdown, env = process.env } = options;
  if (junit || sarif || markdown || env.GITHUB_STEP_SUMMARY)
    (await import("./report/ci/write.ts")).writeCiReports(result, options);
}
