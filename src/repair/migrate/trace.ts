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

/** The sure usages of something that is gone, for which the plan has neither an action nor a question. */
export function unplannedOf(plan: Plan): string[] {
  const isGone = ({ level = "breaking", element }: PlannedChange): boolean =>
    level === "breaking" && (!element || element.effect === "removed" || element.effect === "replaced");
  const gone = new Set(plan.changes.filter(isGone).map(({ id }) => id));
  const steps = [...plan.actions, ...plan.questions];
  const planned = new Set(steps.flatMap(({ usages }) => usages));
  const addressed = new Set(steps.map(({ change }) => change));
  const leftAlone = new Set(plan.uncertain.flatMap(({ usages }) => usages));
  // A Go or Java field keeps its name when its tag changes, so its uses need nothing.
  const followsItsTag = ({ id, change, file }: Usage): boolean =>
    /\.(go|java)$/.test(file) && addressed.has(change) && !leftAlone.has(id);
  const left = plan.usages.filter(
    (usage) => usage.confidence === "high" && gone.has(usage.change) && !planned.has(usage.id) && !followsItsTag(usage),
  );
  return [...new Set(left.map(({ file, line }) => `${file}:${line}`))];
}

/** A sentence for each distinct text, with all that it is said of. */
function grouped<Item>(pairs: [text: string, items: Item[]][], say: (text: string, items: Item[]) => string): string[] {
  const groups = new Map<string, Item[]>();
  for (const [text, items] of pairs) for (const item of items) ensure(groups, text, () => []).push(item);
  return [...groups].map(([text, items]) => say(text, items));
}

/** What the plan and the approvals leave in doubt, and no check can settle. */
export function doubtsOf(plan: Plan, steps: DecidedStep[]): string[] {
  const usages = new Map(plan.usages.map((usage) => [usage.id, usage]));
  const leftAlone = plan.uncertain.map(({ reason, usages: ids }): [string, Usage[]] => [
    reason,
    ids.flatMap((id) => usages.get(id) ?? []),
  ]);
  const risks = steps
    .filter(isApplied)
    .flatMap(({ id, risks: own }) => own.map((risk): [string, string[]] => [risk, [id]]));
  return [
    ...steps.filter((step) => step.approval === "open" && !isNeeded(step)).map(undone),
    ...steps
      .filter(({ approval }) => approval === "dismissed")
      .map(({ id, usages: own, summary }) => `${id} was dismissed as not applying (${places(own)}): ${summary}`),
    ...grouped(risks, (risk, ids) => `A risk of ${listSome(ids, 10)}: ${risk}`),
    ...grouped(leftAlone, (reason, at) => `Left alone (${places(at)}): ${reason}`),
    ...leftAlone.filter(([, at]) => at.length === 0).map(([reason]) => `Left alone: ${reason}`),
    ...(plan.skipped ?? []).map(({ file, reason }) => `The plan does not cover ${file}: ${reason}`),
  ];
}
