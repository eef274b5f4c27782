import type { Mapping } from "../../compare/mapping/mapping.ts";
import type { MappingEntry } from "../../model/rules.ts";
import { mapRequest } from "../../replay/map-request.ts";
import { type Contexts, informed } from "./contexts.ts";
import { editsFor } from "./edits.ts";
import { type Drift, driftOf } from "./infer/step.ts";
import { isSuccess, type StepOutcome } from "./outcomes.ts";
import { distinct, mappingOf, repairsOf } from "./repairs.ts";
import type { CaseEdit } from "./source/edit.ts";
import { type Subject, type WrittenStep, writtenSteps } from "./subjects.ts";
import type { Refusal, Repair } from "./types.ts";

/** What the contracts say of a case. Nothing here has been tried. */
export interface Proposal {
  subject: Subject;
  edits: CaseEdit[];
  repairs: Repair[];
  doubts: Refusal[];
  misfits: string[];
  /** For the steps that the legacy still serves as they are written: what would carry them to the candidate. */
  mapping: MappingEntry[];
}

const NONE: Drift = { renames: [], captures: new Map(), doubts: [] };

export class Proposer {
  readonly #contexts: Contexts;
  readonly #mapping: Mapping;

  constructor(contexts: Contexts, mapping: Mapping, subjects: readonly Subject[]) {
    this.#contexts = {
      legacy: informed(contexts, "legacy", subjects),
      candidate: informed(contexts, "candidate", subjects),
    };
    this.#mapping = mapping;
  }

  /** With `everything`, also for the steps that went as the case expects. */
  propose(subject: Subject, everything = false): Proposal {
    const found = writtenSteps(subject).map((each) => {
      const seen = subject.before.steps[each.index ?? -1];
      return { ...each, seen, ...this.#inspect(each, seen) };
    });
    const moves = new Set(found.filter((each) => !isAsMeant(each)).map(({ drift }) => drift.move?.to));
    // A flow that ends in a 404 has to ask at the new path, or it would pass for the wrong reason.
    const stale = found.filter(
      (each) => everything || !isAsMeant(each) || (each.drift.move && moves.has(each.drift.move.to)),
    );
    const isPossible = stale.every(({ edits }) => edits);
    return {
      subject,
      edits: isPossible ? stale.flatMap(({ edits }) => edits ?? []) : [],
      repairs: distinct(stale.flatMap(({ drift }) => repairsOf(drift))),
      doubts: distinct(stale.flatMap(({ drift }) => drift.doubts)),
      misfits: distinct(stale.flatMap(({ drift }) => drift.misfits ?? [])),
      mapping: distinct(stale.flatMap(({ mapping }) => mapping)),
    };
  }

  #inspect({ step, at, written }: WrittenStep, seen: StepOutcome | undefined) {
    const { legacy, candidate } = this.#contexts;
    // Cases are written in the legacy's terms, so its contract comes first.
    const ofLegacy = legacy ? driftOf(step, legacy) : NONE;
    if (repairsOf(ofLegacy).length > 0 || (!candidate && ofLegacy.doubts.length > 0))
      return { drift: ofLegacy, edits: editsFor(written, at, ofLegacy), mapping: [] };

    const mapped = this.#mapping.find(step.request.method, step.request.path);
    const sent = mapped && {
      request: mapRequest(step.request, mapped),
      capture: mapped.response.some(({ moves }) => moves.length > 0) ? undefined : step.capture,
    };
    const drift = candidate ? driftOf({ ...step, ...sent }, candidate, step.request) : NONE;
    const edits = mapped && drift.move ? undefined : editsFor(written, at, drift);
    return { drift, edits, mapping: seen?.isServed || !edits ? mappingOf(step, drift, mapped) : [] };
  }
}

/** A step that expects a refusal and gets it may be wrong on purpose. */
const isAsMeant = ({ step: { expect }, seen }: WrittenStep & { seen: StepOutcome | undefined }): boolean =>
  !isSuccess(expect?.status ?? 200) && seen?.candidate === String(expect?.status);
