import { distance } from "fastest-levenshtein";
import { CutoverError } from "../model/errors.ts";
import type { Trial } from "../model/evidence.ts";
import type { CaseResult } from "../model/result.ts";
import { decodeTrial } from "../model/trial-line.ts";
import { FILES } from "../packet/format.ts";
import { fromFile, hasAt, idOf, idPrefix } from "./packet-lines.ts";
import { printable } from "./printable.ts";

/** A derived case that passed, and a trial that only set the scene, have no result. */
export function findCase(packet: string, id: string): { trial: Trial; result: CaseResult | undefined } {
  const prefix = idPrefix(id);
  const lineIn = <Content>(name: string, decode: (line: string) => Content): Content | undefined =>
    fromFile(packet, name, (lines) => {
      for (const line of lines) if (hasAt(line, prefix)) return decode(line.toString());
      return undefined;
    });
  const trial = lineIn(FILES.exchanges, decodeTrial);
  if (trial) return { trial, result: lineIn<CaseResult>(FILES.results, JSON.parse) };
  const near = fromFile(packet, FILES.exchanges, (lines) => nearestId(lines, id));
  throw new CutoverError("usage", `this packet has no case "${printable(id)}"`, {
    mend: near === undefined ? `The ids are in its ${FILES.results}.` : `Did you mean "${printable(near)}"?`,
  });
}

/** The id with the fewest typing mistakes or, failing that, the first that holds the text. */
function nearestId(lines: Iterable<Buffer>, sought: string): string | undefined {
  const text = sought.toLowerCase();
  let nearest: string | undefined;
  let holding: string | undefined;
  let fewest = Math.max(2, Math.floor(text.length / 3)) + 1;
  for (const line of lines) {
    const id = idOf(line);
    const mistakes = distance(text, id.toLowerCase());
    if (mistakes < fewest) [nearest, fewest] = [id, mistakes];
    if (id.toLowerCase().includes(text)) holding ??= id;
  }
  return nearest ?? holding;
}
