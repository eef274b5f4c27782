import { isSafeMethod } from "../../model/case.ts";
import type { Exchange, Trial } from "../../model/evidence.ts";
import { ensure } from "../../model/maps.ts";
import { listSome } from "../../model/words.ts";
import type { Setup } from "../stage.ts";

const MOST_NAMED = 20;

/** What the sweep could not try, by reason. Whatever was not swept is listed as unknown. */
export class Gaps {
  readonly #setup: Setup;
  readonly #operations = new Map<string, Set<string>>();

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  note(reason: string, operation: string): void {
    const operations = ensure(this.#operations, reason, () => new Set<string>());
    if (operations.size < 1000) operations.add(operation);
  }

  /** A read that the mapping turns into a write is a write to the candidate. */
  mayDerive({ candidateRequest, operation }: Exchange): boolean {
    if (!candidateRequest || isSafeMethod(candidateRequest.method) || this.#setup.fixture.candidate.disposable)
      return true;
    this.note(
      "Reads that the mapping turns into writes were not swept, because the candidate is not disposable",
      operation,
    );
    return false;
  }

  /** A derived request that the legacy could not be asked shows nothing. */
  wasAnswered({ exchanges }: Trial): boolean {
    const unsent = exchanges.find(({ legacy, observes }) => legacy?.failure === "unsent" && !observes);
    if (unsent)
      this.note(`Some derived requests could not be sent to the legacy (${unsent.legacy?.detail})`, unsent.operation);
    const limited = exchanges.find(({ legacy, candidate }) => legacy?.status === 429 && candidate.status === 429);
    if (limited) this.note("Some derived requests met a rate limit on both sides", limited.operation);
    return !unsent;
  }

  sentences(): string[] {
    return [...this.#operations]
      .map(([reason, operations]) => `${reason}: ${listSome([...operations].sort(), MOST_NAMED)}.`)
      .sort();
  }
}
