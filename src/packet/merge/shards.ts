import { CutoverError } from "../../model/errors.ts";
import type { Shard } from "../../model/selection.ts";
import { listSome } from "../../model/words.ts";
import { canonicalJson } from "../../pins/pins.ts";
import { type Contents, departures, readContents } from "../contents.ts";
import type { Statement } from "../decision-record.ts";
import { FILES, type RunRecord } from "../format.ts";
import { readPacketFile, readRunRecord } from "../read.ts";

export interface ShardPacket extends Shard {
  folder: string;
  run: RunRecord;
  contents: Contents;
}

/** What the shards of one run have in common, by how a difference is told. */
const COMMON: Record<string, (shard: ShardPacket) => unknown> = {
  "another number of shards": ({ count }) => count,
  "another revision": ({ run }) => run.revision,
  "another version of Cutover": ({ run }) => run.cutover,
  "another --case or --class": ({ run }) => ({ ...run.facts.selection, shard: undefined }),
  "other cases": ({ contents }) => contents.get(FILES.allCaseDigests),
  "other contracts": ({ run }) => run.pins.contracts,
  "other rules": ({ run }) => [run.pins.rules, run.settings, run.frozen],
  "other graders": ({ run }) => run.graders,
  "other targets": ({ run }) => [run.pins.setup, run.targets],
  "another candidate": ({ run: { candidate } }) => candidate.revision ?? [candidate.commit, candidate.unknown],
};

function refuse(message: string, mend: string): never {
  throw new CutoverError("packet", message, { mend });
}

function readShard(folder: string): ShardPacket {
  const run = readRunRecord(folder);
  const shard = run.facts.selection?.shard ?? refuse(`${folder} is not a shard`, "Make each with replay --shard I/N.");
  const contents = readContents(folder);
  const { subject } = readPacketFile<Statement<unknown>>(folder, FILES.decision);
  const altered = departures(contents, subject, [FILES.decision, FILES.envelope]);
  if (altered.length > 0) refuse(`in ${folder}, ${listSome(altered)}`, "Replay that shard again.");
  return { ...shard, folder, run, contents };
}

/** The shards of one run, each once and whole, in their order. */
export function readShards(folders: readonly string[]): [ShardPacket, ...ShardPacket[]] {
  const [first, ...others] = folders.map(readShard).sort((left, right) => left.index - right.index);
  if (!first) return refuse("there is nothing to merge", "Name the folder of each shard.");
  const shards = [first];
  for (const shard of others) {
    for (const [how, part] of Object.entries(COMMON)) {
      if (canonicalJson(part(shard)) !== canonicalJson(part(first)))
        refuse(
          `${shard.folder} is not of the same run as ${first.folder}: it has ${how}`,
          "Replay every shard from one checkout.",
        );
    }
    const twin = shards.find(({ index }) => index === shard.index);
    if (twin)
      refuse(`shard ${shard.index}/${shard.count} is there twice: ${twin.folder} and ${shard.folder}`, "Keep one.");
    shards.push(shard);
  }
  if (shards.length < first.count) {
    const early = Array.from({ length: Math.min(first.count, shards.length + 5) }, (_, index) => index + 1);
    const missing = early.filter((index) => !shards.some((shard) => shard.index === index));
    const named = listSome(
      missing.map((index) => `${index}/${first.count}`),
      missing.length,
      first.count - shards.length,
    );
    refuse(`a shard is missing: ${named}`, "Name the folder of each shard.");
  }
  return [first, ...others];
}
