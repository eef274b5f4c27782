import { select } from "../../compare/tree.ts";
import { readCases } from "../../fixture/cases.ts";
import type { Case, Step } from "../../model/case.ts";
import { CutoverError } from "../../model/errors.ts";
import type { Fixture } from "../../model/fixture.ts";
import { type JsonObject, parseJsonAsWritten } from "../../model/json.ts";
import type { Path } from "../../model/place.ts";
import type { Outcome } from "./outcomes.ts";

/** A case, where it stands, and how the first replay went for it. */
export interface Subject {
  case: Case;
  /** Among the cases of its file. */
  index: number;
  json: string;
  before: Outcome;
}

export interface WrittenStep {
  step: Step;
  /** Where it stands in the case, and what stands there. */
  at: Path;
  written: JsonObject;
  /** Among the case's steps. An observation has none. */
  index?: number;
}

export const subjectsOf = (fixture: Fixture, outcomes: ReadonlyMap<string, Outcome>): Subject[] =>
  fixture.caseFiles.flatMap((file) =>
    Array.from(readCases(file, fixture), ({ case: each, json }, index) => {
      const before = outcomes.get(each.id);
      if (!before) throw new CutoverError("input", "this file changed during the replay", { position: { file } });
      return { case: each, index, json, before };
    }),
  );

export function writtenSteps({ case: { steps, observe }, json }: Subject): WrittenStep[] {
  const whole = parseJsonAsWritten(json) as JsonObject;
  const located = (step: Step, at: Path, index?: number): WrittenStep => ({
    ...{ step, at, index },
    written: select(whole, at)[0]?.value as JsonObject,
  });
  return [
    ...steps.map((step, index) => located(step, whole.steps ? ["steps", index] : [], index)),
    ...(["state", "audit"] as const).flatMap((kind) =>
      (observe?.[kind] ?? []).map((step, index) => located(step, ["observe", kind, index])),
    ),
  ];
}
