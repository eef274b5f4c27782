import { decodeTrial } from "../../model/trial-line.ts";
import { FILES } from "../../packet/format.ts";
import { fromFile, hasAt, idPrefix } from "../packet-lines.ts";
import { type CaseView, caseView } from "./case.ts";
import { embedded } from "./embedded.ts";
import type { CaseSetting } from "./exchange.ts";
import { distinct, type Listing } from "./listing.ts";

export interface Traces {
  /** Those that stand for a cause, by id. */
  representatives: Map<string, CaseView>;
  /** Each as a JSON pair of the row's id and the view. */
  pairs: string[];
}

/** Bytes of the packet to parse, and of the page to fill. A budget each, so that early cases cannot starve a cause. */
const budgets = () => ({
  representative: { read: 300e6, written: 2.5e6 },
  veto: { read: 10e6, written: 1.5e6 },
  failing: { read: 30e6, written: 4e6 },
  clean: { read: 10e6, written: 2e6 },
});

/** Reads `exchanges.jsonl` no further than the last case that is wanted, and completes the rows of those it finds. */
export function readTraces(
  packet: string,
  setting: CaseSetting,
  wanted: Listing["wanted"],
  representatives: ReadonlySet<string>,
): Traces {
  const traces: Traces = { representatives: new Map(), pairs: [] };
  const left = budgets();
  const queue = wanted.map((each) => ({ ...each, prefix: idPrefix(each.result.id) })).reverse();
  fromFile(packet, FILES.exchanges, (lines) => {
    for (const line of lines) {
      const next = queue.at(-1);
      if (!next) break;
      if (!hasAt(line, next.prefix)) continue;
      queue.pop();
      const { row, result } = next;
      const represents = representatives.has(result.id);
      const kind = row.state === "veto" ? "veto" : result.findings.length > 0 ? "failing" : "clean";
      const budget = left[represents ? "representative" : kind];
      if (line.length > budget.read || budget.written <= 0) continue;
      budget.read -= line.length;
      const trial = decodeTrial(line.toString());
      const steps = trial.exchanges.filter(({ observes }) => !observes);
      row.operations = distinct(steps.map(({ operation }) => operation));
      row.callers = distinct(steps.map(({ caller }) => caller));
      const view = caseView(trial, result, setting);
      const pair = embedded([row.id, view]);
      budget.written -= Buffer.byteLength(pair);
      if (budget.written < 0) continue;
      traces.pairs.push(pair);
      if (represents) traces.representatives.set(result.id, view);
    }
  });
  return traces;
}
