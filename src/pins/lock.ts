import { existsSync } from "node:fs";
import { readDocument } from "../fixture/document.ts";
import { At } from "../fixture/located.ts";
import { listOf, mapOf, record, shaped } from "../fixture/schema/parts.ts";
import { CutoverError } from "../model/errors.ts";
import type { Fixture } from "../model/fixture.ts";
import { type CaseDigests, compareCases, digestCases } from "./cases.ts";
import { movedCases, movedRules } from "./moved.ts";
import type { FixturePins } from "./pins.ts";

export interface Lock extends Pick<FixturePins, "contracts" | "rules"> {
  cutoverLock: 1;
  revision: string;
  /** A digest, a space and the id: a line a case, so that a diff of the lock reads well. */
  cases: string[];
}

const digests = mapOf({ type: "string" }, "Digests by name.");
const lockFields = {
  cutoverLock: { enum: [1] },
  revision: { type: "string" },
  contracts: digests,
  rules: digests,
  cases: listOf(shaped("^[0-9a-f]{32} ", "a digest and an id", "One case."), "In order."),
};
const lockSchema = record(lockFields, Object.keys(lockFields));

export const lockFile = ({ file }: Fixture): string => `${file.replace(/\.(ya?ml|json)$/i, "")}.lock`;

export const lockOf = (revision: string, { contracts, rules }: FixturePins, cases: CaseDigests): Lock => ({
  cutoverLock: 1,
  revision,
  contracts,
  rules,
  cases: [...cases].map(([id, digest]) => `${digest} ${id}`),
});

/** The lock of this revision. One that was copied along from an earlier revision pins nothing. */
export function readLock(fixture: Fixture): Lock | undefined {
  if (!existsSync(lockFile(fixture))) return undefined;
  const document = readDocument(lockFile(fixture));
  new At(document).validate(document.value, lockSchema);
  const lock = document.value as unknown as Lock;
  return lock.revision === fixture.revision ? lock : undefined;
}

export function movedSince(lock: Lock, pins: FixturePins, cases: CaseDigests): string[] {
  const pinned = new Map(lock.cases.map((line) => [line.slice(33), line.slice(0, 32)]));
  return [...movedCases(compareCases(pinned, cases)), ...movedRules(lock, pins)];
}

/** Returns whether the revision is frozen. */
export function refuseMovedInputs(fixture: Fixture, pins: FixturePins): boolean {
  const lock = readLock(fixture);
  const moved = lock ? movedSince(lock, pins, digestCases(fixture)) : [];
  if (moved.length === 0) return lock !== undefined;
  const list = moved.map((line) => `\n  ${line}`).join("");
  throw new CutoverError("input", `${fixture.revision} is frozen, and its inputs have moved:${list}`, {
    position: { file: lockFile(fixture) },
    mend: 'Put them back, or give the fixture a new "revision", freeze that, and replay it with --since.',
  });
}
