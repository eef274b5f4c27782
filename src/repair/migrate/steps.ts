import { CutoverError } from "../../model/errors.ts";
import { ensure } from "../../model/maps.ts";
import { takesAnswer } from "../plan/answers.ts";
import { applyEdits } from "../plan/edits.ts";
import { possibleEdits } from "../plan/file.ts";
import type { Action, Edit, Plan, PlannedChange, Question, Usage } from "../plan/format.ts";

/** `dismissed`: a person said that it does not apply. `open`: it was neither approved nor answered. */
export type Approval = "approved" | "answered" | "dismissed" | "open";

/** An action or a question of the plan, with what it refers to. */
export interface Step {
  id: string;
  summary: string;
  /** Who wrote its edits. A question's come from a person's answer. */
  origin: Action["origin"] | "question";
  risks: string[];
  change: PlannedChange;
  usages: Usage[];
  question?: Question;
  edits: Edit[];
  retires: string[];
}

export interface DecidedStep extends Step {
  approval: Approval;
  answer?: string;
}

export const isApplied = ({ approval }: { approval: Approval }): boolean =>
  approval === "approved" || approval === "answered";

export const isAnswerable = ({ question }: Step): boolean => question !== undefined && takesAnswer(question);

/** The actions, then the questions. A plan may have been edited, so each has to keep to the files of its own usages. */
export function stepsOf(plan: Plan, texts: Map<string, string>): Step[] {
  const changes = new Map(plan.changes.map((change) => [change.id, change]));
  const usages = new Map(plan.usages.map((usage) => [usage.id, usage]));
  const tied = (
    { id, change, usages: ids }: Action | Question,
    edits: Edit[],
  ): Pick<Step, "id" | "change" | "usages"> => {
    const own = ids.map((each) => usages.get(each) as Usage);
    const files = new Set(own.map(({ file }) => file));
    const stray = edits.find(({ file }) => !files.has(file));
    if (stray) refuse(`${id} edits ${stray.file}, where it has no usage`);
    const unlisted = [...files].find((file) => !texts.has(file));
    if (unlisted !== undefined) refuse(`${id} has a usage in ${unlisted}, which is not in the plan's files`);
    // It throws if the text is not there, so that nobody approves an edit that cannot be made.
    for (const edit of edits)
      if (!texts.get(edit.file)?.startsWith(edit.before, edit.start)) editedFiles([edit], texts);
    return { id, change: changes.get(change) as PlannedChange, usages: own };
  };
  return [
    ...plan.actions.map((action) => {
      const { summary, origin, risks, edits, retires } = action;
      return { ...tied(action, edits), summary, origin, risks, edits, retires };
    }),
    ...plan.questions.map((question) => {
      const unanswered = { origin: "question" as const, risks: [], edits: [], retires: [] };
      return { ...tied(question, possibleEdits(question)), summary: question.text, question, ...unanswered };
    }),
  ];
}

function refuse(why: string): never {
  throw new CutoverError("input", `the plan is refused: ${why}`, { mend: "Make the plan again." });
}

export function byFile<Item extends { file: string }>(items: readonly Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) ensure(groups, item.file, () => []).push(item);
  return groups;
}

/** The new text of each edited file. If one edit does not fit, it throws and there is none. */
export const editedFiles = (edits: readonly Edit[], texts: Map<string, string>): Map<string, string> =>
  new Map([...byFile(edits)].map(([file, own]) => [file, applyEdits(texts.get(file) as string, own)]));
