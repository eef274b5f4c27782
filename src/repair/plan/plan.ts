import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { diffFiles } from "../../contract/diff/files.ts";
import { readText } from "../../fixture/document.ts";
import { CutoverError } from "../../model/errors.ts";
import { isFile } from "../../pins/code.ts";
import { Api } from "../impact/match/api.ts";
import { survey } from "../impact/survey.ts";
import { openModel } from "../model/model.ts";
import { makePlan, writePlan } from "./file.ts";
import type { Plan } from "./format.ts";
import type { PlanOptions } from "./options.ts";
import { planByRule } from "./rules/by-rule.ts";

/** A slip in `--out` must not cost a contract or a source file. */
function refuseOtherFile(file: string): void {
  if (!existsSync(file) || (isFile(file) && /^\s*$|^\{\s*"format": ?\d+,\s*"repository"/.test(readText(file)))) return;
  throw new CutoverError("usage", "this is there already, and is not a plan", {
    position: { file },
    mend: "Name another file for the plan.",
  });
}

export async function planMigration(options: PlanOptions): Promise<Plan> {
  const { cwd = process.cwd() } = options;
  const model = openModel(options);
  const out = options.out === undefined ? undefined : resolve(cwd, options.out);
  if (out) refuseOtherFile(out);
  const repository = resolve(cwd, options.repository);
  const diff = await diffFiles({ old: options.old, new: options.new, cwd });
  const found = await survey(diff, repository);
  const draft = planByRule(found, new Api(diff.new));
  const provenance = model && (await (await import("./proposals/ask.ts")).askModel(draft, model, options.onProgress));
  const mended = new Set(draft.actions.flatMap(({ usages }) => usages));
  const plan = makePlan(repository, out ? dirname(out) : cwd, {
    contracts: { old: options.old, new: options.new },
    changes: diff.changes,
    usages: [...draft.usages.values()],
    actions: draft.actions,
    questions: draft.questions.filter(({ usages }) => !usages.every((id) => mended.has(id))),
    uncertain: draft.uncertain(),
    skipped: found.skipped,
    provenance,
  });
  if (out) writePlan(out, plan);
  return plan;
}
