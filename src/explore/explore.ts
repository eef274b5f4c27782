import { randomInt } from "node:crypto";
import { join } from "node:path";
import { identifyCandidate } from "../candidate/revision.ts";
import { listEndpoints } from "../contract/generate/endpoints.ts";
import { findFixture } from "../fixture/find.ts";
import { loadFixture } from "../fixture/load.ts";
import { Suite } from "../fixture/suite.ts";
import type { Grader } from "../grading/grader.ts";
import { CutoverError } from "../model/errors.ts";
import type { Fixture } from "../model/fixture.ts";
import { encodeTrial } from "../model/trial-line.ts";
import { shellWord } from "../model/words.ts";
import { finishPacket } from "../packet/finish.ts";
import { FILES } from "../packet/format.ts";
import { writeInputs } from "../packet/inputs.ts";
import { failureOfRun, packetFolder, withObservations } from "../packet/run-packet.ts";
import { PacketWriter } from "../packet/writer.ts";
import { redactorFor } from "../redact/fixture-secrets.ts";
import { allGraders, prepare } from "../replay/prepare.ts";
import type { ReplayOptions, ReplayResult } from "../replay/replay.ts";
import { nearPath } from "../report/near-path.ts";
import { withoutSigningSecrets } from "../signing/variables.ts";
import type { Limits } from "./budget.ts";
import { grade, withSuiteOf } from "./evidence.ts";
import { type ExploreProgress, expedition } from "./expedition.ts";
import { FOUND_CASES, type FoundDifference, foundCasesText, foundDifferences } from "./found.ts";

export interface ExploreOptions
  extends Limits,
    Pick<ReplayOptions, "fixture" | "out" | "graders" | "cwd" | "env" | "signal"> {
  /** For the random samples. By default a new one. */
  seed?: number;
  onProgress?: (progress: ExploreProgress) => void;
}

export interface ExploreResult extends ReplayResult {
  seed: number;
  differences: FoundDifference[];
  /** The file that holds their cases. */
  found?: string;
}

/** The fixture as an exploration runs it: a revision of its own, with no frozen cases and no sweep. */
function forExploring(fixture: Fixture): Fixture {
  const { file, legacy, candidate, control, rules, mappingModule } = fixture;
  const refuse = (message: string, mend: string): never => {
    throw new CutoverError("input", message, { position: { file }, mend });
  };
  if (!legacy || legacy.source.kind === "recorded")
    refuse("explore needs a running legacy to answer new requests", "Give the legacy a url, command, module or msw.");
  // The candidate's contract describes the legacy too, unless the two differ in shape.
  if (!legacy?.contract && (!candidate.contract || rules.mapping.length > 0 || mappingModule))
    refuse(
      "explore makes its requests from the legacy's contract, and there is none",
      'Add "contract: FILE" to the legacy.',
    );
  const sendsWrites = legacy?.disposable && candidate.disposable;
  return {
    ...fixture,
    revision: `${fixture.revision}-explored`,
    caseFiles: [],
    control: sendsWrites && !control?.disposable ? undefined : control,
    sweep: { identities: false, damaged: false, respelled: false, writes: false },
  };
}

function checkNumbers({ seed, count, timeMs }: ExploreOptions): void {
  for (const [name, value, least] of [
    ["seed", seed, 0],
    ["count", count, 1],
    ["time", timeMs, 1],
  ] as const) {
    if (value !== undefined && !(Number.isSafeInteger(value) && value >= least))
      throw new CutoverError("usage", `the ${name} has to be a whole number, at least ${least}`);
  }
}

/** Generates requests from the contract, grades them as a replay does, shrinks what differs, and writes the packet. */
export async function exploreWith(builtIn: readonly Grader[], options: ExploreOptions): Promise<ExploreResult> {
  checkNumbers(options);
  const { cwd = process.cwd(), env = process.env, signal = new AbortController().signal } = options;
  const { seed = randomInt(1_000_000), count, timeMs, onProgress = () => undefined } = options;
  const loaded = loadFixture(findFixture(options.fixture, cwd), env);
  const fixture = forExploring(loaded);
  const redactor = redactorFor(fixture, env);
  let packet: PacketWriter | undefined;
  try {
    const frozen = new Suite(loaded);
    const prepared = await prepare(fixture, redactor, {
      command: "",
      selection: undefined,
      environment: withoutSigningSecrets(env),
      signal,
    });
    const { facts, contracts, contractSources } = prepared;
    const [source, contract] = [
      contractSources.legacy ?? contractSources.candidate,
      contracts.legacy ?? contracts.candidate,
    ];
    if (!source || !contract) throw new Error("a contract that the fixture names was not loaded");
    const graders = await allGraders(builtIn, fixture, options.graders ?? []);
    const destination = packetFolder(cwd, options.out, fixture.revision, facts.startedAt);
    // A finding adds "--case ID". A generated case is in no file of the fixture, so that part is only a remark.
    const limits = `${count ? ` --count ${count}` : ""}${timeMs ? ` --time ${timeMs}ms` : ""}`;
    facts.command = `cutover explore ${shellWord(nearPath(cwd, fixture.file))} --seed ${seed}${limits} #`;
    // The gate refuses a selection, so this packet can never stand in for a replay.
    facts.selection = { cases: [`requests explored with seed ${seed}`], classes: [] };
    facts.untried.push(`This run explored with seed ${seed}: its cases were generated, and the sweep was not run.`);
    const writer = new PacketWriter(destination);
    packet = writer;

    const { staging } = writer;
    const candidate = await identifyCandidate({ ...fixture, caseFiles: loaded.caseFiles });
    const plan = {
      seed,
      count,
      timeMs,
      endpoints: listEndpoints(source),
      contract,
      graders,
      scratch: staging,
      onProgress,
    };
    const { played, trials, differences, grades } = await expedition({ ...prepared, suite: frozen }, plan);

    onProgress({ phase: "grading", done: played.length });
    const heard = withObservations(writer, graders, builtIn);
    const { assessment, lines } =
      (graders.length === builtIn.length && grades) || grade(prepared, heard, trials, staging);
    const [exchanges, results] = [writer.lines(FILES.exchanges), writer.lines(FILES.results)];
    for (const trial of trials) exchanges.write(encodeTrial(trial));
    for (const line of lines) results.write(line);
    const found = foundDifferences(differences, redactor);
    if (found.length > 0) writer.write(FOUND_CASES, foundCasesText(found, seed));
    const outcome = { assessment, candidate, graders, builtIn, compareSince: undefined };
    withSuiteOf(played, fixture, staging, (suite) => writeInputs(writer, { ...prepared, suite }));
    const summary = finishPacket(writer, prepared, outcome);
    signal.throwIfAborted();
    const where = { packet: destination, fixture: fixture.file, found: found[0] && join(destination, FOUND_CASES) };
    return { ...summary, ...assessment, ...where, seed, differences: found, movedAside: writer.commit() };
  } catch (error) {
    packet?.discard();
    throw failureOfRun(error, signal, redactor);
  }
}
