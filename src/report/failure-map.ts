import { join } from "node:path";
import { readLines } from "../io/lines.ts";
import { type CaseResult, isOpen } from "../model/result.ts";
import { FILES } from "../packet/format.ts";

/** The frozen cases of a packet: all of them if they are at most `most`, and else that many of those that did not pass. */
export function failureMap(packet: string, cases: number, most: number): CaseResult[] {
  const rows: CaseResult[] = [];
  for (const line of readLines(join(packet, FILES.results))) {
    if (rows.length === most) break;
    if (cases > most && line.endsWith('"findings":[]}')) continue;
    const result: CaseResult = JSON.parse(line);
    if (!result.derivedFrom && (cases <= most || result.findings.some(isOpen))) rows.push(result);
  }
  return rows;
}
