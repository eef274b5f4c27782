import { dirname, join, relative, resolve } from "node:path";
import { type Candidate, identifyCandidate } from "../candidate/revision.ts";
import { findFixture } from "../fixture/find.ts";
import { loadFixture } from "../fixture/load.ts";
import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { Judge } from "../grading/judge.ts";
import type { Trial } from "../model/evidence.ts";
import type { Fixture } from "../model/fixture.ts";
import type { Shard } from "../model/selection.ts";
import { encodeTrial } from "../model/trial-line.ts";
import { shellWord } from "../model/words.ts";
import { contractComparison } from "../packet/contract-changes.ts";
import { finishPacket } from "../packet/finish.ts";
import { type CandidateRecord, FILES, type Summary } from "../packet/format.ts";
import { writeInputs } from "../packet/inputs.ts";
import { writeSecretMarks } from "../packet/merge/secret-marks.ts";
import { failureOfRun, packetFolder, withObservations } from "../packet/run-packet.ts";
import type { Since } from "../packet/since/since.ts";
import { PacketWriter } from "../packet/writer.ts";
import { redactorFor } from "../redact/fixture-secrets.ts";
import { withoutSigningSecrets } from "../signing/variables.ts";
import { Passes, type Progress } from "./passes.ts";
import { allGraders, type Prepared, prepare } from "./prepare.ts";
import { Stage } from "./stage.ts";
import { Standby } from "./standby.ts";

export interface ReplayOptions {
  /** A `fixture.yaml` or its folder. By default the one in `cwd`, or else the newest revision under `fixtures/`. */
  fixture?: string;
  /** The packet's folder. By default a new one under `reports/`. */
  out?: string;
  /** Replay only these cases, or these classes. The record then says that it is partial. */
  cases?: string[];
  classes?: string[];
  /** Grade only this share of the cases. `merge` joins the shares. */
  shard?: Shard;
  /** An earlier packet, against which the record lists what was fixed, dropped and loosened. */
  since?: string;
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
  /** The fixture's file. */
  fixture: string;
  candidate: CandidateRecord;
  since?: Since;
  /** Where an earlier packet in that folder was moved to. */
  movedAside?: string;
}

export async function replayWith(builtIn: readonly Grader[], options: ReplayOptions): Promise<ReplayResult> {
  const file = findFixture(options.fixture, options.cwd ?? process.cwd());
  return replayFixture(builtIn, loadFixture(file, options.env ?? process.env), options);
}

/** For a fixture that is already loaded, or that no file holds. */
export async function replayFixture(
  builtIn: readonly Grader[],
  fixture: Fixture,
  options: ReplayOptions,
): Promise<ReplayResult> {
  const {
    cwd = process.cwd(),
    env: environment = process.env,
    signal = new AbortController().signal,
    cases = [],
    classes = [],
    shard,
  } = options;

  const redactor = redactorFor(fixture, environment);
  const named = fixture.file.endsWith("/fixture.yaml") ? dirname(fixture.file) : fixture.file;
  const where = relative(cwd, named).startsWith("../..") ? named : relative(cwd, named);
  const command = `${options.command ?? "cutover replay"} ${shellWord(where || ".")}`;
  let packet: PacketWriter | undefined;
  const standby = new Standby();
  try {
    const surroundings = { folder: fixture.folder, environment: withoutSigningSecrets(environment), signal };
    await standby.start(fixture, surroundings);
    const selection = cases.length + classes.length > 0 || shard ? { cases, classes, shard } : undefined;
    const prepared = await prepare(fixture, redactor, { command, selection, ...surroundings });
    const graders = await allGraders(builtIn, fixture, options.graders ?? []);
    const compareSince =
      options.since === undefined
        ? undefined
        : (await import("../packet/since/compare.ts")).comparerSince(resolve(cwd, options.since), builtIn);
    const destination = packetFolder(cwd, options.out, fixture.revision, prepared.facts.startedAt);
    packet = new PacketWriter(destination);
    if (shard) writeSecretMarks(packet, redactor);
    const heard = withObservations(packet, graders, builtIn);
    const { assessment, candidate } = await replayInto(
      packet,
      prepared,
      standby,
      heard,
      options.onProgress ?? (() => undefined),
    );
    writeInputs(packet, prepared);
    const compareContracts = await contractComparison(prepared.pins);
    const outcome = { assessment, candidate, graders, builtIn, compareSince, compareContracts };
    const summary = finishPacket(packet, prepared, outcome);
    signal.throwIfAborted();
    return { ...summary, ...assessment, packet: destination, fixture: fixture.file, movedAside: packet.commit() };
  } catch (error) {
    packet?.discard();
    throw failureOfRun(error, signal, redactor);
  } finally {
    await standby.stop();
  }
}

async function replayInto(
  packet: PacketWriter,
  setup: Prepared,
  standby: Standby,
  graders: Grader[],
  onProgress: (progress: Progress) => void,
): Promise<{ assessment: Assessment; candidate: Candidate }> {
  const { fixture, suite, facts, contracts } = setup;
  const exchanges = packet.lines(FILES.exchanges);
  // The rules as the packet will hold them, so that grading it again gives the same.
  const rules = JSON.parse(setup.redactor.vault.replaceKnown(JSON.stringify(fixture.rules)));
  // Source is digested before it runs and leaves files behind. An endpoint is asked once it is up, and again at the end.
  const isAsked = typeof fixture.candidate.revision === "object";
  let candidate: Candidate = isAsked ? {} : await identifyCandidate(fixture);
  const results = packet.lines(FILES.results);
  const judge = new Judge({
    rules,
    facts,
    contracts,
    graders,
    spool: join(packet.staging, "spool"),
    onResult: (line) => results.write(line),
  });
  const onTrials = (trials: Trial[]): void => {
    // One step for all of them, and then the next, is quicker than all steps for each.
    const lines = trials.map(encodeTrial);
    for (const line of lines) exchanges.write(line);
    for (const [index, trial] of trials.entries()) judge.add(trial, lines[index] as string);
  };
  const stage = new Stage(setup, standby);
  try {
    try {
      onProgress({ phase: "starting", done: 0, total: suite.size });
      await stage.start();
      if (isAsked) candidate = await identifyCandidate(fixture);
      const repeatsOnLegacy = fixture.stateless && fixture.legacy?.disposable === true && !suite.hasWriteFlows;
      if (!setup.recording) facts.writesRepeated = !suite.firstWrite || stage.hasControl || repeatsOnLegacy;
      await new Passes(setup, stage, onTrials, onProgress).run();
      if (isAsked && candidate.revision !== (await identifyCandidate(fixture)).revision)
        candidate = { commit: candidate.commit, unknown: "its endpoint gave another revision at the end of the run" };
      facts.strayCrashes = {
        legacy: stage.legacy?.target.strayCrashes ?? 0,
        candidate: stage.candidate.target.strayCrashes,
      };
    } finally {
      await stage.stop();
    }
    onProgress({ phase: "grading", done: suite.size, total: suite.size });
    return { assessment: judge.finish(), candidate };
  } finally {
    judge.close();
  }
}
