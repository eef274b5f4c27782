import { casesYaml } from "../init/yaml.ts";
import type { JsonObject } from "../model/json.ts";
import type { Finding } from "../model/result.ts";
import { plural } from "../model/words.ts";
import { redactedValue } from "../packet/inputs.ts";
import type { Redactor } from "../redact/redactor.ts";
import type { Difference } from "./differences.ts";
import { slugOf, unusedId, writtenCase } from "./draft.ts";

/** The packet's file of shrunk cases. */
export const FOUND_CASES = "found.cases.yaml";

export interface FoundDifference {
  finding: Finding;
  /** How many generated cases showed it. */
  seen: number;
  /** What the case needs in order to show it. */
  shows: NonNullable<Difference["shows"]> | "unconfirmed";
  /** The id in the packet of the trial that showed it before it was shrunk. */
  trial: string;
  /** As written to the file of found cases. */
  case: JsonObject;
}

export const REMARKS: Record<FoundDifference["shows"], string> = {
  alone: "",
  "after the others": "It shows only after the cases before it.",
  "after its history": "It shows only after the earlier writes, which are its first steps.",
  unconfirmed: "It was seen, but not confirmed on fresh targets.",
};

export function foundDifferences(differences: Difference[], redactor: Redactor): FoundDifference[] {
  const ids = new Set<string>();
  return differences.map(({ finding, seen, shows, trial, played, history = [] }) => {
    const stem = slugOf(redactor.text(`${finding.operation ?? played.draft.endpoint.name} ${finding.at}`));
    const id = unusedId(stem, ids);
    // What follows the step that differs shows nothing more.
    const own = played.steps.slice(0, finding.step ?? played.steps.length);
    const last = { ...(own.at(-1) as (typeof own)[number]), capture: undefined };
    const steps = [...history.flatMap((earlier) => earlier.steps), ...own.with(-1, last)];
    const generated = played.trial.class === "authorization" ? "boundary" : played.trial.class;
    const kind = finding.level === "veto" ? "authorization" : generated;
    const written = redactedValue(writtenCase(id, kind, steps), redactor) as JsonObject;
    return { finding, seen, shows: shows ?? "unconfirmed", trial, case: written };
  });
}

export function foundCasesText(found: FoundDifference[], seed: number): string {
  const heading = `${plural(found.length, "difference")} that cutover explore found with --seed ${seed}.\nTo freeze them, copy this file and add it to the fixture's cases.`;
  return casesYaml(
    heading,
    found.map((each) => [`${each.finding.message}. ${REMARKS[each.shows]}`.trim(), each.case]),
  );
}
