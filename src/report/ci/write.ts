import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { readCases } from "../../fixture/cases.ts";
import { CutoverError, messageOf, type SourcePosition } from "../../model/errors.ts";
import { readResults } from "../../packet/read.ts";
import { refuseInsidePacket, replaceFile } from "../../packet/replace-file.ts";
import { loadOffline } from "../../pins/checkout.ts";
import type { ReplayResult } from "../../replay/replay.ts";
import type { GateResult } from "../../signing/gate.ts";
import { renderMarkdown } from "../signed/markdown.ts";
import { junitPieces } from "./junit.ts";
import { renderSarif } from "./sarif.ts";
import { type CiView, ciView } from "./view.ts";

export interface CiOptions {
  /** The files to write. */
  junit?: string;
  sarif?: string;
  markdown?: string;
  cwd?: string;
  /** Where it has GITHUB_STEP_SUMMARY, the Markdown is added to that file too. */
  env?: NodeJS.ProcessEnv;
}

/** GitHub drops a step's summary that is over 1 MiB. */
const LONGEST_SUMMARY = 300_000;

/** Where the user wrote the case behind each cause, by the cause's trial. */
function casePositions({ evidence, fixture: file }: CiView, env: NodeJS.ProcessEnv): Map<string, SourcePosition> {
  const positions = new Map<string, SourcePosition>();
  const trials = new Set(evidence?.causes.flatMap(({ trial }) => trial ?? []));
  if (!evidence || trials.size === 0) return positions;
  const byCase = new Map<string, string[]>();
  for (const { id, derivedFrom = id } of readResults(evidence.packet))
    if (trials.has(id)) byCase.set(derivedFrom, [...(byCase.get(derivedFrom) ?? []), id]);
  const fixture = loadOffline(file, env);
  for (const caseFile of fixture.caseFiles) {
    for (const { case: each, at } of readCases(caseFile, fixture))
      for (const trial of byCase.get(each.id) ?? []) positions.set(trial, at.position);
  }
  return positions;
}

function addToStepSummary(file: string, markdown: string): void {
  const shown =
    markdown.length > LONGEST_SUMMARY
      ? `${markdown.slice(0, LONGEST_SUMMARY)}\n\nThe rest is in the packet.\n`
      : markdown;
  try {
    appendFileSync(file, `${shown}\n`);
  } catch (error) {
    throw new CutoverError("usage", `GITHUB_STEP_SUMMARY could not be written: ${messageOf(error)}`);
  }
}

/** Writes what a pipeline shows of a replay or of a gate. */
export function writeCiReports(result: ReplayResult | GateResult, options: CiOptions): void {
  const { cwd = process.cwd(), env = process.env } = options;
  const view = ciView(result);
  const write = (name: string | undefined, pieces: () => Iterable<string>): void => {
    if (name === undefined) return;
    refuseInsidePacket(result.packet, resolve(cwd, name));
    replaceFile(resolve(cwd, name), pieces());
  };
  const markdown = renderMarkdown(view.title, view.sections);
  write(options.junit, () => junitPieces(view));
  write(options.sarif, () => [renderSarif(view, casePositions(view, env))]);
  write(options.markdown, () => [markdown]);
  if (env.GITHUB_STEP_SUMMARY) addToStepSummary(env.GITHUB_STEP_SUMMARY, markdown);
}
