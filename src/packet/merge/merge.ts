import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Grader } from "../../grading/grader.ts";
import { readLines } from "../../io/lines.ts";
import { CutoverError } from "../../model/errors.ts";
import type { RunFacts } from "../../model/evidence.ts";
import { Vault } from "../../redact/vault.ts";
import type { ReplayOptions, ReplayResult } from "../../replay/replay.ts";
import { contractComparison } from "../contract-changes.ts";
import { writeConclusions } from "../finish.ts";
import { FILES } from "../format.ts";
import { regradeWith } from "../regrade.ts";
import { refuseInsidePacket } from "../replace-file.ts";
import { failureToWrite, packetFolder } from "../run-packet.ts";
import { comparerSince } from "../since/compare.ts";
import { PacketWriter } from "../writer.ts";
import { readSecretMarks } from "./secret-marks.ts";
import { CrossShardSecrets } from "./secrets.ts";
import { readShards, type ShardPacket } from "./shards.ts";
import { weave } from "./weave.ts";

export interface MergeOptions extends Pick<ReplayOptions, "out" | "since" | "cwd" | "env"> {
  /** The folder of each shard, in any order. */
  packets: string[];
}

export type MergeResult = Omit<ReplayResult, "fixture">;

/** The same in every shard, but for placeholders. */
const COMMON_FILES = [FILES.fixture, FILES.code, FILES.candidateFiles, FILES.legacyContract, FILES.candidateContract];
const OTHER_KEYS =
  "The shards had no common CUTOVER_REDACTION_KEY, so secrets were compared only within a shard, and a password or short one was not looked for in the others.";
const NO_KEY =
  "The merge did not have the shards' CUTOVER_REDACTION_KEY, so a password or short secret that one shard saw was not looked for in the others.";
const OWN_GRADERS = "The fixture's own graders saw one shard at a time.";

function mergedFacts(
  shards: [ShardPacket, ...ShardPacket[]],
  graderReadRun: boolean,
  secretsUnsought: boolean,
): RunFacts {
  const all = shards.map(({ run }) => run.facts);
  const { facts, redactionKeyId } = shards[0].run;
  const { cases = [], classes = [] } = facts.selection ?? {};
  const crashes = (side: "legacy" | "candidate"): number =>
    all.reduce((sum, { strayCrashes }) => sum + strayCrashes[side], 0);
  return {
    ...facts,
    startedAt: all.map(({ startedAt }) => startedAt).sort()[0] as string,
    writesRepeated: all.every(({ writesRepeated }) => writesRepeated),
    foreignPlaceholders: all.some(({ foreignPlaceholders }) => foreignPlaceholders) || undefined,
    selection: cases.length + classes.length > 0 ? { cases, classes } : undefined,
    mergedShards: shards.length,
    sharedState: [...new Set(all.flatMap(({ sharedState }) => sharedState))],
    strayCrashes: { legacy: crashes("legacy"), candidate: crashes("candidate") },
    untried: [
      ...new Set(all.flatMap(({ untried }) => untried)),
      ...(shards.some(({ run }) => run.redactionKeyId !== redactionKeyId)
        ? [OTHER_KEYS]
        : secretsUnsought
          ? [NO_KEY]
          : []),
      ...(graderReadRun ? [OWN_GRADERS] : []),
    ],
  };
}

/** Returns whether one of the fixture's graders asked what the whole run showed. */
function joinObservations(packet: PacketWriter, shards: ShardPacket[], secrets: CrossShardSecrets): boolean {
  const observed = shards.filter(({ contents }) => contents.has(FILES.observations));
  if (observed.length === 0) return false;
  const observations = packet.lines(FILES.observations);
  let readRun = false;
  for (const { folder } of observed) {
    for (const line of readLines(join(folder, FILES.observations))) {
      observations.write(secrets.hide(line));
      readRun ||= JSON.parse(line).waited === true;
    }
  }
  return readRun;
}

function keyOfAll(shards: ShardPacket[], key: string | undefined): string | undefined {
  const { keyId } = new Vault([], key);
  return shards.every(({ run }) => run.redactionKeyId === keyId) ? key : undefined;
}

export async function mergeWith(builtIn: readonly Grader[], options: MergeOptions): Promise<MergeResult> {
  const { cwd = process.cwd(), env = process.env, since } = options;
  const shards = readShards(options.packets.map((folder) => resolve(cwd, folder)));
  const [first] = shards;
  const others = first.run.graders.some(
    (graded) =>
      graded.builtIn && !builtIn.some(({ name, version }) => name === graded.name && version === graded.version),
  );
  if (others)
    throw new CutoverError("packet", `the shards were made by Cutover ${first.run.cutover}`, {
      mend: "Merge them with that version.",
    });
  const compareSince = since === undefined ? undefined : comparerSince(resolve(cwd, since), builtIn);
  const compareContracts = await contractComparison(first.run.pins);
  const destination = packetFolder(cwd, options.out, first.run.revision, first.run.facts.startedAt);
  for (const { folder } of shards) refuseInsidePacket(folder, join(destination, FILES.summary));
  let packet: PacketWriter | undefined;
  try {
    packet = new PacketWriter(destination);
    const key = keyOfAll(shards, env.CUTOVER_REDACTION_KEY);
    const secrets = new CrossShardSecrets(key, readSecretMarks(shards));
    weave(packet, shards, (line) => secrets.hideInTrial(line));
    const facts = mergedFacts(shards, joinObservations(packet, shards, secrets), secrets.someUnsought);
    for (const name of COMMON_FILES)
      if (first.contents.has(name)) packet.write(name, readFileSync(join(first.folder, name), "utf8"));
    packet.finishLines();
    const run = {
      ...first.run,
      pins: { ...first.run.pins, cases: packet.digests.get(FILES.caseDigests) as string },
      facts,
    };
    const results = packet.lines(FILES.results);
    const assessment = regradeWith(builtIn, packet.staging, (line) => results.write(line), { run });
    packet.finishLines();
    const summary = writeConclusions(packet, run, { assessment, compareSince, compareContracts });
    return { ...summary, ...assessment, packet: destination, movedAside: packet.commit() };
  } catch (error) {
    packet?.discard();
    throw failureToWrite(error) ?? error;
  }
}
