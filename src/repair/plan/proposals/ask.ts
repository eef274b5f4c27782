import type { ContractChange } from "../../../model/change.ts";
import { plural } from "../../../model/words.ts";
import type { Model, ModelProvenance } from "../../model/types.ts";
import type { PlanProvenance, Usage } from "../format.ts";
import type { Draft } from "../rules/draft.ts";
import { answerSchema, checkProposal } from "./check.ts";
import { evidenceFor } from "./evidence.ts";

const MOST_CHANGES = 20;
const MOST_USAGES = 15;

const INSTRUCTIONS = `An HTTP API's contract has changed, and you are to mend the code that calls it.
The evidence has one change, the usages of it that no rule could mend, and the code around each.
Propose the smallest edits that make those usages right under the new contract.
- Give the change's id, and the ids of the usages that a proposal mends.
- An edit replaces "find" with "replace" in "file". Copy "find" exactly from the code shown, with enough around it that it stands only once in the file.
- Edit only the code that is shown. A usage of medium confidence may have nothing to do with the API: then leave it.
- Keep local names, behaviour and style. Never remove, skip or weaken a test.
- Invent no value that only the code's owner can know. Propose nothing rather than guess.
- Under "risks", say what a reviewer should check.`;

/** What is left of each change. A value or a replacement that only a person can give is not a model's to guess. */
function openUsages(draft: Draft, change: ContractChange): Map<Usage, string> {
  const { effect, kind } = change.element;
  const isRemovedName = effect === "removed" && kind !== "operation" && !change.candidates;
  const asked = draft.questions.filter(
    (question) => question.change === change.id && isRemovedName && !question.choices,
  );
  if (!isRemovedName && effect !== "replaced" && effect !== "altered" && kind !== "value" && kind !== "other")
    return new Map();
  const open = (draft.survey.found.get(change) ?? []).flatMap(({ usage }): [Usage, string][] => {
    const reason = draft.leftAlone.get(usage) ?? asked.find(({ usages }) => usages.includes(usage.id))?.text;
    return reason && usage.confidence !== "low" ? [[usage, reason]] : [];
  });
  return new Map(
    open
      .sort(([left], [right]) => Number(right.confidence === "high") - Number(left.confidence === "high"))
      .slice(0, MOST_USAGES),
  );
}

const total = (counts: (number | null)[]): number | null =>
  counts.includes(null) ? null : counts.reduce((sum: number, count) => sum + (count ?? 0), 0);

/** Asks a model about what the rules left, one change at a time, and adds the proposals that pass every check. */
export async function askModel(
  draft: Draft,
  model: Model,
  onProgress?: (line: string) => void,
): Promise<Partial<PlanProvenance>> {
  const open = draft.survey.changes
    .map((change) => [change, openUsages(draft, change)] as const)
    .filter(([, usages]) => usages.size > 0);
  const questions: (ModelProvenance & { change: string })[] = [];
  const discarded: NonNullable<PlanProvenance["discarded"]> = [];
  for (const [change, usages] of open.slice(0, MOST_CHANGES)) {
    onProgress?.(`Asking ${model.name} about ${plural(usages.size, "usage")}: ${change.message}`);
    const evidence = evidenceFor(draft.survey.project, change, usages);
    const { value, provenance } = await model.ask({ instructions: INSTRUCTIONS, evidence, schema: answerSchema });
    questions.push({ change: change.id, ...provenance });
    for (const proposal of value.proposals) {
      const edits = checkProposal(draft, proposal, change.id, [...usages.keys()]);
      if (typeof edits === "string") {
        discarded.push({ change: change.id, reason: edits });
        continue;
      }
      const files = new Set(edits.map(({ file }) => file));
      const mended = [...usages.keys()]
        .filter(({ id, file }) => proposal.usages.includes(id) && files.has(file))
        .map(({ id }) => id);
      const { effect, name, kind } = change.element;
      const isGone =
        kind !== "operation" &&
        (effect === "removed" || (effect === "replaced" && !change.replacement?.place?.includes(`.${name}`)));
      const risks = ["A model wrote this edit.", ...proposal.risks];
      draft.act({
        change: change.id,
        usages: mended,
        summary: proposal.summary,
        origin: "model",
        risks,
        edits,
        retires: isGone ? [name] : [],
      });
    }
  }
  const tokens = {
    input: total(questions.map((each) => each.tokens.input)),
    output: total(questions.map((each) => each.tokens.output)),
  };
  const notAsked = open.slice(MOST_CHANGES).map(([{ id }]) => id);
  return { model: { model: model.name, tokens, questions, notAsked }, discarded };
}
