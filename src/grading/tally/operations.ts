import type { Contract } from "../../model/contract.ts";
import { isDamagedCaller, outcomeOf, type Trial } from "../../model/evidence.ts";
import { ensure } from "../../model/maps.ts";
import { type CaseResult, isOpen } from "../../model/result.ts";
import { statusMatches } from "../../model/rules.ts";

/** Without a contract, paths with slugs could each count as an operation. */
const MOST_OPERATIONS = 5000;
const OTHER_OPERATIONS = "(other operations)";
export const DAMAGED = "(damaged credentials)";

export interface MatrixCell {
  caller: string;
  /** The distinct statuses or failures of each side. */
  legacy: string[];
  candidate: string[];
  /** At least one request ended otherwise on the candidate. */
  changed: boolean;
  vetoed: boolean;
}

export interface OperationRow {
  operation: string;
  /** Frozen requests, and those of the sweep. */
  frozen: number;
  derived: number;
  /** Nothing in it failed or stayed inconclusive. */
  passed: boolean;
  cells: MatrixCell[];
}

export interface Coverage {
  operation: string;
  requests: number;
  /** Declared, and never seen. */
  unseenStatuses: string[];
  untriedIdentities: string[];
}

const addOnce = (list: string[], item: string): unknown => list.includes(item) || list.push(item);

/** The access matrix, and how much of the candidate's contract the run reached. */
export class Operations {
  readonly #rows = new Map<string, OperationRow>();
  readonly #contract: Contract | undefined;
  readonly #reached = new Map<string, { requests: number; statuses: Set<number>; callers: Set<string> }>();
  readonly undeclared = new Set<string>();

  constructor(contract: Contract | undefined) {
    this.#contract = contract;
  }

  add(trial: Trial, { findings }: CaseResult): void {
    const open = findings.filter(isOpen);
    for (const [index, exchange] of trial.exchanges.entries()) {
      if (exchange.observes) continue;
      const operation =
        this.#rows.size < MOST_OPERATIONS || this.#rows.has(exchange.operation) ? exchange.operation : OTHER_OPERATIONS;
      const row = ensure(this.#rows, operation, () => ({ operation, frozen: 0, derived: 0, passed: true, cells: [] }));
      // A fault that shows in a later step may have been made in this one.
      if (open.length > 0) row.passed = false;
      row[trial.kind === "frozen" ? "frozen" : "derived"]++;
      const caller = isDamagedCaller(exchange.caller) ? DAMAGED : exchange.caller;
      let cell = row.cells.find((each) => each.caller === caller);
      if (!cell) {
        cell = { caller, legacy: [], candidate: [], changed: false, vetoed: false };
        row.cells.push(cell);
      }
      cell.vetoed ||= open.some((finding) => finding.level === "veto" && finding.exchange === index);
      if (exchange.respelled) continue;
      const { legacy, candidate, request, candidateRequest = request } = exchange;
      if (legacy) addOnce(cell.legacy, outcomeOf(legacy));
      addOnce(cell.candidate, outcomeOf(candidate));
      cell.changed ||= legacy !== undefined && outcomeOf(legacy) !== outcomeOf(candidate);

      if (!this.#contract || candidate.failure) continue;
      const declared = this.#contract.match(candidateRequest.method, candidateRequest.path);
      if (!declared) this.undeclared.add(operation);
      else {
        const reached = ensure(this.#reached, declared.name, () => ({
          requests: 0,
          statuses: new Set<number>(),
          callers: new Set<string>(),
        }));
        reached.requests++;
        reached.statuses.add(candidate.status);
        reached.callers.add(caller);
      }
    }
  }

  rows(): OperationRow[] {
    const rows = [...this.#rows.values()].sort((left, right) => byPath(left.operation, right.operation));
    for (const cell of rows.flatMap(({ cells }) => cells))
      for (const list of [cell.legacy, cell.candidate]) list.sort();
    return rows;
  }

  /** Untested operations first. */
  coverage(identities: string[]): Coverage[] | undefined {
    const rows = this.#contract?.operations.map(({ name, statuses }) => {
      const reached = this.#reached.get(name);
      const seen = (pattern: string): boolean =>
        [...(reached?.statuses ?? [])].some((status) => statusMatches(pattern, status));
      return {
        operation: name,
        requests: reached?.requests ?? 0,
        unseenStatuses: statuses.filter((pattern) => pattern !== "default" && !seen(pattern)),
        untriedIdentities: identities.filter((identity) => !reached?.callers.has(identity)),
      };
    });
    return rows?.sort(
      (left, right) => Math.sign(left.requests) - Math.sign(right.requests) || byPath(left.operation, right.operation),
    );
  }
}

function byPath(left: string, right: string): number {
  const [mine, theirs] = [left, right].map((operation) => operation.split(" ").reverse().join(" ")) as [string, string];
  return mine < theirs ? -1 : Number(mine > theirs);
}
