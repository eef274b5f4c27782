import { statSync } from "node:fs";
import { join } from "node:path";
import { readAnswers, refuseEditedCases } from "../capture/answers.ts";
import { openContract } from "../contract/contract.ts";
import { Suite } from "../fixture/suite.ts";
import { loadGraders } from "../fixture/user-code.ts";
import type { Grader } from "../grading/grader.ts";
import { isSafeMethod } from "../model/case.ts";
import { CutoverError } from "../model/errors.ts";
import type { RunFacts } from "../model/evidence.ts";
import type { Fixture } from "../model/fixture.ts";
import type { Selection, Shard } from "../model/selection.ts";
import { type ContractSources, FILES } from "../packet/format.ts";
import { readRunRecord } from "../packet/read.ts";
import { refuseMovedInputs } from "../pins/lock.ts";
import { type FixturePins, loadContracts, pinFixture } from "../pins/pins.ts";
import type { Redactor } from "../redact/redactor.ts";
import type { Setup } from "./stage.ts";
import { Translator } from "./translator.ts";

export interface Prepared extends Setup {
  contractSources: ContractSources;
  pins: FixturePins;
  frozen: boolean;
}

interface Given extends Pick<Setup, "environment" | "signal"> {
  command: string;
  selection: Selection | undefined;
}

/** Reads and checks every input, before any target is started or any request sent. */
export async function prepare(
  fixture: Fixture,
  redactor: Redactor,
  { command, selection, environment, signal }: Given,
): Promise<Prepared> {
  const contractSources = await loadContracts(fixture);
  const pins = pinFixture(fixture, contractSources);
  // Before any module of the user's is loaded: a changed one is refused, not run.
  const frozen = refuseMovedInputs(fixture, pins);
  if (selection?.shard) refuseUnmergeable(fixture, selection.shard, environment);
  const suite = new Suite(fixture, selection);
  const translator = await Translator.load(fixture);
  refuseRemoteWrites(fixture, suite, translator);

  const contracts = {
    legacy: contractSources.legacy && openContract(contractSources.legacy),
    candidate: contractSources.candidate && openContract(contractSources.candidate),
  };

  const facts: RunFacts = {
    startedAt: new Date().toISOString(),
    command,
    hasLegacy: fixture.legacy !== undefined,
    writesRepeated: false,
    selection,
    sharedState: [],
    strayCrashes: { legacy: 0, candidate: 0 },
    untried: [],
  };
  if (selection?.shard && suite.isIndivisible)
    facts.untried.push(
      "Shards would meet one another's writes on a service off this machine, so shard 1 took every case.",
    );
  const source = fixture.legacy?.source;
  const recorded = source?.kind === "recorded" ? source.packet : undefined;
  const recording =
    recorded &&
    (statSync(recorded).isFile()
      ? useAnswers(recorded, suite, redactor, facts)
      : usePacket(recorded, suite, redactor, facts));
  return {
    fixture,
    suite,
    translator,
    redactor,
    contracts,
    contractSources,
    pins,
    frozen,
    facts,
    recording,
    environment,
    signal,
  };
}

function refuseUnmergeable({ redact }: Fixture, { index, count }: Shard, environment: NodeJS.ProcessEnv): void {
  if (![index, count].every(Number.isInteger) || index < 1 || index > count)
    throw new CutoverError("usage", `there is no shard ${index}/${count}`, { mend: "Shards count from 1, as in 1/3." });
  if (redact.length > 0 && !environment.CUTOVER_REDACTION_KEY) {
    const mend = "Set CUTOVER_REDACTION_KEY to one random secret for all of them.";
    throw new CutoverError("usage", 'what "redact" hides could not be compared between the shards', { mend });
  }
}

function usePacket(packet: string, suite: Suite, redactor: Redactor, facts: RunFacts): string {
  const earlier = readRunRecord(packet);
  if (!earlier.facts.hasLegacy) throw new CutoverError("input", `${packet} holds no answers of a legacy`);
  // Each shard's legacy made up ids of its own, so one case's answers would not fit the next one's.
  if ((earlier.facts.mergedShards ?? 1) > 1 && (suite.hasState || suite.providers.size > 0))
    throw new CutoverError("input", `${packet} was merged from shards, and these cases depend on one another`, {
      mend: "Record the legacy in one run, without --shard.",
    });
  facts.writesRepeated = earlier.facts.writesRepeated;
  facts.foreignPlaceholders = earlier.facts.foreignPlaceholders || earlier.redactionKeyId !== redactor.vault.keyId;
  facts.sharedState.push(...earlier.facts.sharedState.map((sentence) => `when the legacy was recorded, ${sentence}`));
  facts.untried.push(
    `The legacy's answers are those recorded at ${earlier.facts.startedAt}; it may have changed since.`,
  );
  return join(packet, FILES.exchanges);
}

function useAnswers(file: string, suite: Suite, redactor: Redactor, facts: RunFacts): string {
  const { heading, answers } = readAnswers(file);
  refuseEditedCases(suite, answers);
  facts.foreignPlaceholders = heading.redactionKeyId !== redactor.vault.keyId;
  facts.untried.push(
    "The legacy's answers are captured traffic: it may have changed since, no noise was sampled, and no other caller was tried.",
  );
  return file;
}

function refuseRemoteWrites(fixture: Fixture, suite: Suite, { mapping }: Translator): void {
  for (const side of ["legacy", "candidate"] as const) {
    if (fixture[side]?.writes !== false) continue;
    const mend = `Add "writes: true" to the ${side} if it may receive them, or choose the reads with --case or --class.`;
    suite.firstWrite?.at.fail(`this case writes, and the ${side} is not on this machine or says "writes: false"`, mend);
    for (const { case: each, at } of side === "candidate" && fixture.rules.mapping.length > 0 ? suite : []) {
      const methods = each.steps.map(
        ({ request }) => mapping.find(request.method, request.path)?.candidate.method ?? "*",
      );
      if (methods.some((method) => method !== "*" && !isSafeMethod(method)))
        at.fail("the mapping turns this read into a write to the candidate", mend);
    }
  }
}

export async function allGraders(
  builtIn: readonly Grader[],
  fixture: Fixture,
  given: readonly Grader[],
): Promise<Grader[]> {
  const graders = [...builtIn, ...(await Promise.all(fixture.graderModules.map(loadGraders))).flat(), ...given];
  const names = ["run", "review", ...graders.map(({ name }) => name)];
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice)
    throw new CutoverError("input", `the grader name "${twice}" is taken`, { mend: "Give your grader another name." });
  return graders;
}
