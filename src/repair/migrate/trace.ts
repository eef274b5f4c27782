import { ensure } from "../../model/maps.ts";
import { listSome } from "../../model/words.ts";
import type { Plan, PlannedChange, Usage } from "../plan/format.ts";
import type { OldName } from "./old-names.ts";
import type { ShownEdit, ShownUsage, Sources } from "./sources.ts";
import { type DecidedStep, isAnswerable, isApplied } from "./steps.ts";

export interface TracedStep extends Pick<DecidedStep, "id" | "summary" | "origin" | "risks" | "approval" | "answer"> {
  usages: ShownUsage[];
  /** Only those that were made. */
  edits: ShownEdit[];
  result: "patched" | "old-name-remains" | "untouched";
}

/** A change, followed to its usages, actions, approvals, edits and results. */
export interface TracedChange extends Pick<PlannedChange, "id" | "message" | "level" | "operation"> {
  steps: TracedStep[];
}

export function traceOf(steps: DecidedStep[], sources: Sources, oldNames: OldName[]): TracedChange[] {
  const changes = new Map<string, TracedChange>();
  const remaining = new Set(oldNames.filter(({ remains }) => remains).map(({ step }) => step));
  for (const step of steps) {
    const { id, summary, origin, risks, approval, answer, change } = step;
    const { message, level, operation } = change;
    const edits = isApplied(step) ? step.edits.map((edit) => sources.edit(edit)) : [];
    ensure(changes, change.id, () => ({ id: change.id, message, level, operation, steps: [] })).steps.push({
      ...{ id, summary, origin, risks, approval, answer },
      usages: step.usages.map((usage) => sources.usage(usage)),
      edits,
      result: remaining.has(id) ? "old-name-remains" : edits.length > 0 ? "patched" : "untouched",
    });
  }
  return [...changes.values()];
}

const places = (usages: Usage[]): string => listSome([...new Set(usages.map(({ file, line }) => `${file}:${line}`))]);

/** Left undone, it keeps the client broken. A warning, or a usage that is only a guess, does not hold up a pass. */
const isNeeded = ({ change: { level = "breaking" }, usages, question }: DecidedStep): boolean =>
  level === "breaking" && (!question || usages.some(({ confidence }) => confidence !== "low"));

function undone(step: DecidedStep): string {
  const state = !step.question ? "was not approved" : isAnswerable(step) ? "has no answer" : "needs a change by hand";
  return `${step.id} ${state} (${places(step.usages)}): ${step.summary}`;
}

export const unresolvedOf = (steps: DecidedStep[]): string[] =>
  steps.filter((step) => step.approval === "open" && isNeeded(step)).map(undone);

/** What the plan and the approvals leave in doubt, and no check can settle. */
export function doubtsOf(plan: Plan, steps: DecidedStep[]): string[] {
  const usages = new Map(plan.usages.map((usage) => [usage.id, usage]));
  const covered = new Set([...plan.actions, ...plan.questions, ...plan.uncertain].flatMap((entry) => entry.usages));
  const breaking = new Set(plan.changes.filter(({ level }) => level === "breaking").map(({ id }) => id));
  const forgotten = plan.usages.filter(({ id, change }) => breaking.has(change) && !covered.has(id));
  return [
    ...steps.filter((step) => step.approval === "open" && !isNeeded(step)).map(undone),
    ...steps
      .filter(({ approval }) => approval === "dismissed")
      .map(({ id, usages: own, summary }) => `${id} was dismissed as not applying (${places(own)}): ${summary}`),
    ...steps.filter(isApplied).flatMap(({ id, risks }) => risks.map((risk) => `A risk of ${id}: ${risk}`)),
    ...plan.uncertain.map(({ reason, usages: ids }) => {
      const at = places(ids.flatMap((id) => usages.get(id) ?? []));
      return `Left alone${at && ` (${at})`}: ${reason}`;
    }),
    ...(forgotten.length > 0 ? [`The plan has nothing for a breaking change's usage at ${places(forgotten)}.`] : []),
  ];
}
