import type { Assessment } from "../../grading/assessment.ts";
import { DAMAGED, type MatrixCell, type OperationRow } from "../../grading/tally/operations.ts";
import { ANONYMOUS } from "../../model/evidence.ts";
import type { RunRecord } from "../../packet/format.ts";
import { clip, count, firstOf, link } from "./text.ts";

const MOST_CELLS = 4000;
const MOST_OPERATIONS = 1000;

/** Operations by callers, with the rows that changed first. */
export function accessView({ rules }: RunRecord, { matrix }: Assessment) {
  const seen = new Set(matrix.flatMap(({ cells }) => cells.map(({ caller }) => caller)));
  const usual = [ANONYMOUS, DAMAGED].filter((caller) => seen.has(caller));
  const callers = [...new Set([...rules.identities.map(({ name }) => name), ...usual, ...seen])];
  const rank = ({ cells }: OperationRow): number =>
    cells.some(({ vetoed }) => vetoed) ? 0 : cells.some(({ changed }) => changed) ? 1 : 2;
  const sorted = matrix.toSorted((left, right) => rank(left) - rank(right));
  const { shown, more } = firstOf(sorted, Math.min(MOST_OPERATIONS, Math.ceil(MOST_CELLS / callers.length)));
  return {
    callers,
    more,
    rows: shown.map(({ operation, cells }) => ({
      operation: clip(operation, 200),
      cells: callers.map((name) => {
        const cell = cells.find(({ caller }) => caller === name);
        return cell ? cellView(cell, operation) : { state: "untried", text: "not tried" };
      }),
    })),
  };
}

function cellView({ caller, legacy, candidate, changed, vetoed }: MatrixCell, operation: string) {
  const text = candidate.join(" ") || "respelled only";
  if (!changed && !vetoed) return { state: "same", text };
  return {
    state: vetoed ? "veto" : "changed",
    text,
    was: changed ? legacy.join(" ") : undefined,
    href: link(caller === DAMAGED ? { operation } : { operation, identity: caller }),
  };
}

/** The assessment has the untested operations first. */
export function coverageView({ coverage }: Assessment) {
  if (!coverage) return undefined;
  const { shown, more } = firstOf(coverage, MOST_OPERATIONS);
  return {
    tested: count(coverage.filter(({ requests }) => requests > 0).length),
    of: count(coverage.length),
    more,
    rows: shown.map(({ operation, requests, unseenStatuses, untriedIdentities }) => ({
      operation: clip(operation, 200),
      requests: requests > 0 ? count(requests) : undefined,
      statuses: unseenStatuses.join(", ") || "none",
      identities: untriedIdentities.join(", ") || "none",
    })),
  };
}
