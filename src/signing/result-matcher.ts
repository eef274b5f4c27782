import { join } from "node:path";
import { readLines } from "../io/lines.ts";
import { own } from "../model/json.ts";
import type { CaseResult } from "../model/result.ts";
import { FILES } from "../packet/format.ts";

export interface GradeDifferences {
  count: number;
  first: { case: string; grader: string; recorded: string; now: string }[];
}

const MOST_LISTED = 100;

/** A grade and the findings that decide it. Their wording may improve from one release to the next, and is left out. */
function meaning(result: CaseResult | undefined, grader: string): string {
  const findings = (result?.findings ?? [])
    .filter((finding) => finding.grader === grader && finding.level !== "note")
    .map(({ level, rule, at, waivedBy }) => `${waivedBy ? "waived " : ""}${level} ${rule} at ${at}`);
  const grade = (result && own(result.grades, grader)) ?? "no result";
  return findings.length > 0 ? `${grade} (${findings.sort().join(", ")})` : grade;
}

/** Sets recomputed results against `results.jsonl`. Both come in one order, so only the odd ones out are held. */
export class ResultMatcher {
  readonly #recorded: Generator<string>;
  readonly #unmatched = { recorded: new Map<string, CaseResult>(), now: new Map<string, CaseResult>() };
  readonly #differences: GradeDifferences = { count: 0, first: [] };

  constructor(packet: string) {
    this.#recorded = readLines(join(packet, FILES.results));
  }

  add(line: string): void {
    const recorded: string | undefined = this.#recorded.next().value;
    if (recorded === line) return;
    if (recorded !== undefined) this.#hold("recorded", JSON.parse(recorded));
    this.#hold("now", JSON.parse(line));
  }

  finish(): GradeDifferences {
    for (const line of this.#recorded) this.#hold("recorded", JSON.parse(line));
    for (const [id, result] of this.#unmatched.recorded) this.#compare(id, result, undefined);
    for (const [id, result] of this.#unmatched.now) this.#compare(id, undefined, result);
    return this.#differences;
  }

  close(): void {
    this.#recorded.return(undefined);
  }

  #hold(side: "recorded" | "now", result: CaseResult): void {
    const { recorded, now } = this.#unmatched;
    const { id } = result;
    const settle = (): void => {
      this.#compare(id, recorded.get(id), now.get(id));
      recorded.delete(id);
      now.delete(id);
    };
    if (this.#unmatched[side].has(id)) settle();
    this.#unmatched[side].set(id, result);
    if (recorded.has(id) && now.has(id)) settle();
  }

  #compare(id: string, before: CaseResult | undefined, after: CaseResult | undefined): void {
    for (const grader of Object.keys({ ...before?.grades, ...after?.grades })) {
      const [recorded, now] = [meaning(before, grader), meaning(after, grader)];
      if (recorded !== now && this.#differences.count++ < MOST_LISTED)
        this.#differences.first.push({ case: id, grader, recorded, now });
    }
  }
}
