import { select } from "../compare/tree.ts";
import { readCases } from "../fixture/cases.ts";
import type { Fixture } from "../model/fixture.ts";
import { sha256 } from "../model/hash.ts";
import { type JsonObject, parseJsonAsWritten, setOwn, stringifyJson } from "../model/json.ts";
import { ANY_DEPTH, type PlacePattern, parsePlace } from "../model/place.ts";
import { credentialNames, MASK, masker } from "./mask.ts";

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
  const mask = masker(credentialNames(fixture));
  const places = fixture.redact.map(parsePlace);
  return (id, json) =>
    `[${JSON.stringify(id)},"${sha256(mask(places.length > 0 ? withoutPlaces(json, places) : json)).slice(0, 32)}"]`;
}

/** Blanks the places under `redact` in each request and each `expect`, and nothing that only shares a name with them. */
function withoutPlaces(json: string, places: PlacePattern[]): string {
  const written = parseJsonAsWritten(json);
  const messages = ["request", "expect"].flatMap((key) => select(written, [ANY_DEPTH, key]));
  for (const { value: message } of messages) {
    for (const [part, ...rest] of places) {
      const keys = part === "body" ? ["body", "form", "multipart"] : [part === "header" ? "headers" : "query"];
      for (const { path } of keys.flatMap((key) => select(message, [key, ...rest]))) {
        setOwn(select(message, path.slice(0, -1))[0]?.value as JsonObject, String(path.at(-1)), MASK);
      }
    }
  }
  return stringifyJson(written);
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
