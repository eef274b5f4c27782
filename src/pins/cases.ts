import { readCases } from "../fixture/cases.ts";
import type { Fixture } from "../model/fixture.ts";
import { sha256 } from "../model/hash.ts";
import { masker, privateNames } from "./mask.ts";

/** By id, in the order of the replay. */
export type CaseDigests = Map<string, string>;

export interface CaseChanges {
  dropped: string[];
  changed: string[];
  added: string[];
  /** The same cases run in another order. */
  reordered: boolean;
}

/** Makes a case's line of `inputs/case-digests.jsonl` from its JSON text. */
export function caseDigester(fixture: Fixture): (id: string, json: string) => string {
  const mask = masker(privateNames(fixture));
  return (id, json) => `[${JSON.stringify(id)},"${sha256(mask(json)).slice(0, 32)}"]`;
}

export function parseCaseDigests(lines: Iterable<string>): CaseDigests {
  const digests: CaseDigests = new Map();
  for (const line of lines) digests.set(...(JSON.parse(line) as [string, string]));
  return digests;
}

export function digestCases(fixture: Fixture): CaseDigests {
  const digestLine = caseDigester(fixture);
  function* lines(): Generator<string> {
    for (const file of fixture.caseFiles)
      for (const { case: each, json } of readCases(file, fixture)) yield digestLine(each.id, json);
  }
  return parseCaseDigests(lines());
}

export function compareCases(before: CaseDigests, now: CaseDigests): CaseChanges {
  const [idsBefore, idsNow] = [[...before.keys()], [...now.keys()]];
  const [keptBefore, keptNow] = [idsBefore.filter((id) => now.has(id)), idsNow.filter((id) => before.has(id))];
  return {
    dropped: idsBefore.filter((id) => !now.has(id)),
    changed: keptNow.filter((id) => before.get(id) !== now.get(id)),
    added: idsNow.filter((id) => !before.has(id)),
    reordered: keptNow.some((id, index) => id !== keptBefore[index]),
  };
}
