import { dirname, join, relative, resolve } from "node:path";
import { findFixture } from "../fixture/find.ts";
import { loadFixture } from "../fixture/load.ts";
import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { Judge } from "../grading/judge.ts";
import { CutoverError } from "../model/errors.ts";
import type { Trial } from "../model/evidence.ts";
import { encodeTrial } from "../model/trial-line.ts";
import { shellWord } from "../model/words.ts";
import { decisionRecord, summaryOf } from "../packet/decision-record.ts";
import { FILES, PACKET_FORMAT, type RunRecord, type Summary } from "../packet/format.ts";
import { writeInputs } from "../packet/inputs.ts";
import { PacketWriter, unusedName } from "../packet/writer.ts";
import { redactorFor } from "../redact/fixture-secrets.ts";
import { renderReport } from "../report/html.ts";
import { VERSION } from "../version.ts";
import { Passes, type Progress } from "./passes.ts";
import { allGraders, type Prepared, prepare } from "./prepare.ts";
import { Stage } from "./stage.ts";

export interface ReplayOptions {
  /** A `fixture.yaml` or its folder. By default the one in `cwd`, or else the newest revision under `fixtures/`. */
  fixture?: string;
  /** The packet's folder. By default a new one under `reports/`. */
  out?: string;
  /** Replay only these cases, or these classes. The record then says that it is partial. */
  cases?: string[];
  classes?: string[];
  /** Beside the built-in graders and the fixture's. */
  graders?: Grader[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Stops the run and its processes, and leaves no packet. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** How the findings tell a person to start a replay. */
  command?: string;
}

export interface ReplayResult extends Summary, Assessment {
  /** The packet's folder. */
  packet: string;
  /** Where an earlier packet in that folder was moved to. */
  movedAside?: string;
}

export async function replayWith(builtIn: readonly Grader[], options: ReplayOptions): Promise<ReplayResult> {
  const {
    cwd = process.cwd(),
    env: environment = process.env,
    signal = new AbortController().signal,
    cases = [],
    classes = [],
  } = options;
  const fixture = loadFixture(findFixture(options.fixture, cwd), environment);
  const redactor = redactorFor(fixture, environment);
  const where = relative(cwd, fixture.file.endsWith("/fixture.yaml") ? dirname(fixture.file) : fixture.file);
  const command = `${options.command ?? "cutover replay"} ${shellWord(where || ".")}`;
  let packet: PacketWriter | undefined;
  try {
    const selection = cases.length + classes.length > 0 ? { cases, classes } : undefined;
    const prepared = await prepare(fixture, redactor, { command, selection, environment, signal });
    const graders = await allGraders(builtIn, fixture, options.graders ?? []);
    const stamp = prepared.facts.startedAt.replace(/[-:]|\.\d+/g, "");
    const destination = options.out
      ? resolve(cwd, options.out)
      : unusedName(join(cwd, "reports", `${fixture.revision.replace(/[^\w.-]+/g, "-")}-${stamp}`));
    packet = new PacketWriter(destination);
    const assessment = await replayInto(packet, prepared, graders, options.onProgress ?? (() => undefined));
    const run = runRecord(prepared, graders, builtIn);
    const summary = finishPacket(packet, prepared, run, assessment);
    signal.throwIfAborted();
    return { ...summary, ...assessment, packet: destination, movedAside: packet.commit() };
  } catch (error) {
    packet?.discard();
    if (signal.aborted) throw new CutoverError("interrupted", "the run was stopped, and left no packet");
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (syscall && /^(write|open|mkdir|rename|fsync)$/.test(syscall))
      throw new CutoverError("packet", `the packet could not be written: ${message}`);
    if (error instanceof Error)
      [error.message, error.stack] = [redactor.text(error.message), redactor.text(error.stack ?? "")];
    throw error;
  }
}

async function replayInto(
  packet: PacketWriter,
  setup: Prepared,
  graders: Grader[],
  onProgress: (progress: Progress) => void,
): Promise<Assessment> {
  const { fixture, suite, facts, contracts } = setup;
  const exchanges = packet.lines(FILES.exchanges);
  const judge = new Judge({ rules: fixture.rules, facts, contracts, graders, spool: join(packet.staging, "spool") });
  const onTrial = (trial: Trial): void => {
    const line = encodeTrial(trial);
    exchanges.write(line);
    judge.add(trial, line);
  };
  const stage = new Stage(setup);
  try {
    try {
      onProgress({ phase: "starting", done: 0, total: suite.size });
      await stage.start();
      const repeatsOnLegacy = fixture.stateless && fixture.legacy?.disposable === true && !suite.hasWriteFlows;
      if (!setup.recording) facts.writesRepeated = !suite.firstWrite || stage.hasControl || repeatsOnLegacy;
      await new Passes(setup, stage, onTrial, onProgress).run();
      facts.strayCrashes = {
        legacy: stage.legacy?.target.strayCrashes ?? 0,
        candidate: stage.candidate.target.strayCrashes,
      };
    } finally {
      await stage.stop();
    }
    onProgress({ phase: "grading", done: suite.size, total: suite.size });
    const results = packet.lines(FILES.results);
    return judge.finish((line) => results.write(line));
  } finally {
    judge.close();
  }
}

function runRecord({ fixture, redactor, facts }: Prepared, graders: Grader[], builtIn: readonly Grader[]): RunRecord {
  return {
    format: PACKET_FORMAT,
    cutover: VERSION,
    revision: fixture.revision,
    owner: fixture.owner,
    provenance: JSON.parse(redactor.written(JSON.stringify(fixture.provenance), true)),
    targets: { legacy: fixture.legacy?.source.kind, candidate: fixture.candidate.source.kind },
    redactionKeyId: redactor.vault.keyId,
    graders: graders.map((grader) => ({
      name: grader.name,
      version: grader.version,
      builtIn: builtIn.includes(grader),
      rules: grader.rules,
    })),
    rules: JSON.parse(redactor.vault.replaceKnown(JSON.stringify(fixture.rules))),
    facts,
  };
}

function finishPacket(
  packet: PacketWriter,
  { fixture, suite, contractSources, redactor }: Prepared,
  run: RunRecord,
  assessment: Assessment,
): Summary {
  const summary = summaryOf(run, assessment);
  writeInputs(packet, fixture, suite, contractSources, redactor);
  packet.finishLines();
  packet.writeJson(FILES.run, run);
  packet.writeJson(FILES.assessment, assessment);
  packet.writeJson(FILES.summary, summary);
  packet.write(FILES.report, renderReport(packet.staging));
  packet.writeJson(FILES.decision, decisionRecord(run, assessment, packet.digests));
  return summary;
}
