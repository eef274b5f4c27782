import { join } from "node:path";
import { looksRandom } from "../../compare/noise/ids.ts";
import { readLines } from "../../io/lines.ts";
import { sha256 } from "../../model/hash.ts";
import type { Redactor } from "../../redact/redactor.ts";
import { FILES } from "../format.ts";
import type { PacketWriter } from "../writer.ts";
import type { ShardPacket } from "./shards.ts";

const SHORTEST_MARKED = 16;

/** The same in every shard, whatever its key. Anyone can test a guess against it. */
export const markOf = (secret: string): string => sha256(`cutover shard secret ${secret}`).slice(0, 16);

/** Has a shard note the secrets that nobody could guess, so that `merge` finds them in other shards with no key. */
export function writeSecretMarks(packet: PacketWriter, redactor: Redactor): void {
  const marks = packet.lines(FILES.secretMarks);
  redactor.onNamedSecret = (name, secret, placeholder) => {
    // The bare hash of a weak password looks random too.
    if (secret.length >= SHORTEST_MARKED && looksRandom(secret) && !/pass|hash|digest/i.test(name))
      marks.write(JSON.stringify([placeholder, markOf(secret)]));
  };
}

/** By placeholder. */
export const readSecretMarks = (shards: ShardPacket[]): Map<string, string> =>
  new Map(
    shards
      .filter(({ contents }) => contents.has(FILES.secretMarks))
      .flatMap(({ folder }) => Array.from(readLines(join(folder, FILES.secretMarks)), (line) => JSON.parse(line))),
  );
