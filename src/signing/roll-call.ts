import { join } from "node:path";
import { readLines } from "../io/lines.ts";
import type { RunFacts, Trial } from "../model/evidence.ts";
import { parseJsonAsWritten } from "../model/json.ts";
import { FILES } from "../packet/format.ts";
import { isRedactionOf } from "./redacted.ts";

interface CaseOutline {
  class?: string;
  tags?: unknown[];
  steps?: unknown[];
  observe?: Record<string, unknown[]>;
}

/** Calls the packet's cases against its exchanges: each is there, in order, with every step and both answers. */
export class RollCall {
  readonly #ids: Generator<string>;
  readonly #cases: Generator<string>;
  readonly #hasLegacy: boolean;
  /** After the first, the lists are out of step, and all the rest would follow from it. */
  #gap: string | undefined;

  constructor(packet: string, { hasLegacy }: RunFacts) {
    this.#ids = readLines(join(packet, FILES.caseDigests));
    this.#cases = readLines(join(packet, FILES.cases));
    this.#hasLegacy = hasLegacy;
  }

  add(trial: Trial): void {
    if (trial.kind === "frozen") this.#gap ??= this.#gapIn(trial);
  }

  finish(): string[] {
    const id = this.#nextId();
    if (id !== undefined) this.#gap ??= `the case ${id} has no exchanges`;
    if (!this.#cases.next().done) this.#gap ??= `${FILES.cases} has a case with no exchanges`;
    return this.#gap ? [this.#gap] : [];
  }

  close(): void {
    this.#ids.return(undefined);
    this.#cases.return(undefined);
  }

  #nextId(): string | undefined {
    return JSON.parse(this.#ids.next().value ?? "[]")[0];
  }

  #gapIn({ id, class: kind, tags = [], exchanges }: Trial): string | undefined {
    const [expected, line] = [this.#nextId(), this.#cases.next().value];
    if (expected === undefined || line === undefined) return `the exchanges hold a case ${id} that the inputs do not`;
    if (!isRedactionOf(expected, id)) return `the case ${expected} has no exchanges`;
    const written = parseJsonAsWritten(line) as CaseOutline;
    if ((written.class ?? "representative") !== kind || !isRedactionOf(String(written.tags ?? ""), String(tags)))
      return `the case ${id} has another class or other tags in the exchanges`;
    const steps = new Set(exchanges.filter(({ observes }) => !observes).map(({ step }) => step));
    if (steps.size !== (written.steps?.length ?? 1)) return `a step of the case ${id} has no exchange`;
    for (const [what, reads] of Object.entries(written.observe ?? {})) {
      const seen = new Set(
        exchanges.filter(({ observes }) => observes?.what === what).map(({ observes }) => observes?.index),
      );
      if (seen.size !== reads.length) return `a read of observe.${what} in the case ${id} has no exchange`;
    }
    if (this.#hasLegacy && exchanges.some(({ legacy }) => !legacy))
      return `the case ${id} lacks an answer of the legacy`;
    return undefined;
  }
}
