import { join } from "node:path";
import { readLines } from "../../io/lines.ts";
import { CutoverError } from "../../model/errors.ts";
import { FILES } from "../format.ts";
import type { PacketWriter } from "../writer.ts";
import type { ShardPacket } from "./shards.ts";

/** Inside an id the quotes would be escaped. */
const FROZEN = /^\{"id":"[^"\\]*(?:\\.[^"\\]*)*","kind":"frozen"/;

/** Writes the shards' cases and trials in the order of one run. What a shard sent before a case stays before it. */
export function weave(
  packet: PacketWriter,
  shards: [ShardPacket, ...ShardPacket[]],
  clean: (trial: string) => string,
): void {
  const names = [FILES.caseDigests, FILES.cases, FILES.exchanges];
  const [digests, cases, exchanges] = [
    packet.lines(FILES.caseDigests),
    packet.lines(FILES.cases),
    packet.lines(FILES.exchanges),
  ];
  const readers = shards.map(({ folder }) => names.map((name) => readLines(join(folder, name))));
  const next = (shard: number, name: (typeof names)[number]): string | undefined =>
    readers[shard]?.[names.indexOf(name)]?.next().value;
  const lacks = (what: string): never => {
    throw new CutoverError("packet", `the shards do not add up: ${what}`, {
      mend: "Replay every shard from one checkout.",
    });
  };
  try {
    const upcoming = shards.map((_, shard) => next(shard, FILES.caseDigests));
    for (const digest of readLines(join(shards[0].folder, FILES.allCaseDigests))) {
      const shard = upcoming.indexOf(digest);
      const absent = (): never => lacks(`none has the case ${JSON.parse(digest)[0]}`);
      digests.write(digest);
      cases.write(next(shard, FILES.cases) ?? absent());
      for (let line = ""; !FROZEN.test(line); exchanges.write(clean(line)))
        line = next(shard, FILES.exchanges) ?? absent();
      upcoming[shard] = next(shard, FILES.caseDigests);
    }
    for (const [shard, digest] of upcoming.entries()) {
      if (digest) lacks(`two have the case ${JSON.parse(digest)[0]}`);
      for (let line = next(shard, FILES.exchanges); line; line = next(shard, FILES.exchanges))
        exchanges.write(clean(line));
    }
  } finally {
    for (const reader of readers.flat()) reader.return(undefined);
  }
}
