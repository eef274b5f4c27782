import { listSome, plural, shellWord } from "../model/words.ts";
import type { Plan, Question, Usage } from "../repair/plan/format.ts";
import type { PlanOptions } from "../repair/plan/options.ts";
import { planMigration } from "../repair/plan/plan.ts";
import { isTestFile } from "../repair/verdict/weakened-tests.ts";
import { printable } from "../report/printable.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

const MOST_SHOWN = 10;

function answerLine({ choices, blanks, expects }: Question): string {
  if (choices) return `one of: ${choices.map(({ answer }) => answer).join(", ")}`;
  if (!blanks) return "change this code by hand";
  return `${expects?.values ? `one of: ${listSome(expects.values, 12)}` : `a value (${expects?.type ?? "string"})`}, or =CODE`;
}

function* planLines(plan: Plan, out: string | undefined): Generator<string> {
  const usages = new Map(plan.usages.map((usage) => [usage.id, usage]));
  const changes = new Map(plan.changes.map((change) => [change.id, change]));
  function* places(ids: string[]): Generator<string> {
    const lines = new Set(
      ids.map((id) => usages.get(id) as Usage).map(({ file, line, context }) => `    ${file}:${line}  ${context}`),
    );
    yield* [...lines].slice(0, MOST_SHOWN);
    if (lines.size > MOST_SHOWN) yield `    and ${lines.size - MOST_SHOWN} more`;
  }
  for (const { id, summary, origin, usages: ids, risks } of plan.actions)
    yield* [`${id}  ${summary} (by ${origin})`, ...places(ids), ...risks.map((risk) => `    risk: ${risk}`), ""];
  for (const question of plan.questions)
    yield* [`${question.id}  ${question.text}`, ...places(question.usages), `    answer: ${answerLine(question)}`, ""];
  const isUnlikely = (id: string): boolean => usages.get(id)?.confidence === "low";
  for (const { change, usages: ids, reason } of plan.uncertain)
    if (!ids.every(isUnlikely)) yield* [`Uncertain: ${changes.get(change)?.message}; ${reason}.`, ...places(ids), ""];
  const unlikely = new Set(
    plan.uncertain
      .flatMap((entry) => entry.usages.filter(isUnlikely))
      .map((id) => `${usages.get(id)?.file}:${usages.get(id)?.line}`),
  );
  if (unlikely.size > 0) yield `Left alone, as most likely unrelated: ${listSome([...unlikely])}.`;
  for (const { reason } of plan.provenance.discarded ?? []) yield `A proposal of the model was thrown out: ${reason}.`;
  for (const { file, reason } of plan.skipped ?? []) yield `Not covered: ${file}, since ${reason}.`;
  const uncertain = new Set(plan.uncertain.flatMap((entry) => entry.usages)).size;
  yield `${plural(plan.actions.length, "action")}, ${plural(plan.questions.length, "question")} and ${plural(uncertain, "uncertain usage")}, for ${plural(plan.changes.length, "change")}.`;
  if (plan.actions.length + plan.questions.length > 0)
    yield out
      ? `Next: cutover migrate apply ${shellWord(out)}`
      : "To keep this plan for migrate apply, add --out FILE.";
}

/** Beside a change's action, a name that was not followed to a request is most often a lookalike. */
function needsPerson({ changes, usages, actions, questions, uncertain }: Plan): boolean {
  const breaking = new Set(changes.filter(({ level }) => level === "breaking").map(({ id }) => id));
  const planned = new Set(actions.map(({ change }) => change));
  const left = new Set(uncertain.flatMap((entry) => entry.usages));
  const isOpen = ({ id, change, confidence, kind, file }: Usage): boolean =>
    left.has(id) &&
    breaking.has(change) &&
    (confidence === "high" ||
      (confidence === "medium" && (!planned.has(change) || (kind === "url" && !isTestFile(file)))));
  return questions.length > 0 || usages.some(isOpen);
}

export async function planCommand(options: PlanOptions & { format: Format }): Promise<number> {
  const onProgress = (line: string): boolean => process.stderr.write(`${printable(line)}\n`);
  const plan = await planMigration({ ...options, cwd: userFolder(), onProgress });
  printResult(plan, options.format, options.format === "json" ? [] : [...planLines(plan, options.out)]);
  return needsPerson(plan) ? EXIT_CODES.hold : EXIT_CODES.go;
}
