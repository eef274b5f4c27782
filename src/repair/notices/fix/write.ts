import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { CutoverError } from "../../../model/errors.ts";
import { makePlan, writePlan } from "../../plan/file.ts";
import { OWN_OUTPUT } from "../code/search.ts";
import type { NoticesResult } from "../types.ts";
import type { Fixes } from "./plan.ts";

export function writeFixes(root: string, fixes: Fixes, cwd: string, out = "notices-plan.json"): NoticesResult["plan"] {
  const file = resolve(cwd, out);
  const there = statSync(file, { throwIfNoEntry: false });
  if (there?.isFile() && there.size > 0 && !OWN_OUTPUT.test(readFileSync(file, "utf8")))
    throw new CutoverError("usage", "this file is already there, and is no plan", {
      position: { file },
      mend: "Name another with --out.",
    });
  writePlan(file, makePlan(root, dirname(file), fixes));
  return {
    file: out,
    actions: fixes.actions.map(({ summary }) => summary),
    questions: fixes.questions.map(({ text }) => text),
    uncertain: fixes.uncertain.map(({ reason }) => reason),
  };
}
