import { suggest } from "../../fixture/located.ts";
import { CutoverError } from "../../model/errors.ts";
import { answerQuestion } from "../plan/answers.ts";
import type { ShownEdit, ShownUsage, Sources } from "./sources.ts";
import { type DecidedStep, isAnswerable, type Step } from "./steps.ts";
import { supplierOf } from "./supplied.ts";

/** An action or a question with its evidence, as a person is shown it. */
export interface Prompt extends Pick<Step, "id" | "summary" | "origin" | "risks"> {
  /** What changed in the contract. */
  cause: string;
  usages: ShownUsage[];
  edits: ShownEdit[];
  /** For a question: whether an answer can be turned into an edit, and the answers, if there are only some. */
  answerable?: boolean;
  choices?: string[];
  /** From 1. */
  position: number;
  total: number;
  /** Why the last answer to this question was not taken. */
  objection?: string;
}

/** `reject` ends the migration. `dismiss` says that this one does not apply, and `leave` that it stays undone. */
export type Reply = "approve" | "reject" | "dismiss" | "leave" | { answer: string };

export interface ApprovalOptions {
  /** `all`, or the ids of actions. */
  approve?: "all" | string[];
  /** By the question's id. */
  answers?: Record<string, string>;
  /** The ids of actions and questions that do not apply. */
  dismiss?: string[];
  /** Without `approve`, it is asked about each action and question that the other options leave open. */
  ask?: (prompt: Prompt) => Promise<Reply>;
}

export type Approvals = { steps: DecidedStep[]; rejected?: undefined } | { rejected: string };

function answered(step: Step, answer: string): DecidedStep {
  if (!step.question) throw new CutoverError("usage", `${step.id} is an action, and takes no answer`);
  const { edits, retires } = answerQuestion(step.question, answer);
  return { ...step, approval: "answered", answer, edits, retires };
}

/** What the options decide. A mistake in them is refused before anyone is asked anything. */
function decidedByOptions(
  steps: Step[],
  { approve = [], answers = {}, dismiss = [] }: ApprovalOptions,
): Map<string, DecidedStep> {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const decided = new Map<string, DecidedStep>();
  const decide = (id: string, how: (step: Step) => DecidedStep): void => {
    const step = byId.get(id);
    if (!step)
      throw new CutoverError("usage", `the plan has no "${id}"`, { mend: suggest(id, [...byId.keys()], "ids") });
    if (decided.has(id)) throw new CutoverError("usage", `${id} is dismissed, and also approved or answered`);
    decided.set(id, how(step));
  };
  for (const id of new Set(dismiss)) decide(id, (step) => ({ ...step, approval: "dismissed" }));
  for (const [id, answer] of Object.entries(answers)) decide(id, (step) => answered(step, answer));
  const remaining = steps.filter(({ id, question }) => !question && !decided.has(id)).map(({ id }) => id);
  for (const id of approve === "all" ? remaining : new Set(approve)) {
    if (byId.get(id)?.question)
      throw new CutoverError("usage", `${id} is a question, not an action`, { mend: `Give --answer ${id}=VALUE.` });
    decide(id, (step) => ({ ...step, approval: "approved" }));
  }
  return decided;
}

function promptOf(step: Step, sources: Sources, position: number, total: number): Prompt {
  const { id, summary, origin, risks, change, question } = step;
  return {
    ...{ id, summary, origin, risks, position, total },
    cause: change.message,
    usages: step.usages.map((usage) => sources.usage(usage)),
    edits: step.edits.map((edit) => sources.edit(edit)),
    answerable: question && isAnswerable(step),
    choices: question?.choices?.map(({ answer }) => answer) ?? question?.expects?.values,
  };
}

/** Undefined is a rejection. An answer that does not fit is asked for again. */
async function askAbout(
  step: Step,
  prompt: Prompt,
  ask: (each: Prompt) => Promise<Reply>,
): Promise<DecidedStep | undefined> {
  const reply = await ask(prompt);
  if (reply === "reject") return undefined;
  if (reply === "dismiss") return { ...step, approval: "dismissed" };
  if (typeof reply === "string")
    return { ...step, approval: reply === "approve" && !step.question ? "approved" : "open" };
  try {
    return answered(step, reply.answer);
  } catch (error) {
    if (!(error instanceof CutoverError)) throw error;
    return askAbout(step, { ...prompt, objection: `${error.message}. ${error.mend ?? ""}`.trim() }, ask);
  }
}

export async function gatherApprovals(steps: Step[], sources: Sources, options: ApprovalOptions): Promise<Approvals> {
  const decided = decidedByOptions(steps, options);
  // A value is asked for last, since another answer may supply it.
  const asksValue = ({ question }: Step): number => Number(Boolean(question?.blanks?.length));
  const open = steps.filter(({ id }) => !decided.has(id)).sort((left, right) => asksValue(left) - asksValue(right));
  const supplier = (step: Step): string | undefined => supplierOf(step, decided.values(), sources.texts)?.id;
  const ask = options.approve === undefined ? options.ask : undefined;
  if (options.approve === undefined && !ask && open.some(({ question }) => !question))
    throw new CutoverError("usage", "the plan's actions need approval, and there is no terminal to ask at", {
      mend: "Read the plan, then give --approve all, or --approve ID,ID.",
    });
  for (const [index, step] of open.entries()) {
    const by = supplier(step);
    const outcome: DecidedStep | undefined = by
      ? { ...step, approval: "answered", answer: `by the answer to ${by}` }
      : ask
        ? await askAbout(step, promptOf(step, sources, index + 1, open.length), ask)
        : { ...step, approval: "open" };
    if (!outcome) return { rejected: step.id };
    decided.set(step.id, outcome);
  }
  for (const step of decided.values()) {
    const by = step.edits.length > 0 && supplier(step);
    if (by)
      throw new CutoverError("usage", `the answers to ${step.id} and ${by} would send the same field twice`, {
        mend: "Answer only one of them.",
      });
  }
  return { steps: steps.map(({ id }) => decided.get(id) as DecidedStep) };
}
