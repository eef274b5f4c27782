import { z } from "zod";
import type { Model } from "../../model/types.ts";
import type { SourceFile } from "../../source/files.ts";
import type { Entry } from "../changelog/entries.ts";
import type { UpgradeReport } from "../result.ts";

const INSTRUCTIONS =
  "An upgrade of a dependency breaks a project. In at most four sentences, say which code to change and how, so that the project works on the new version. Name files and identifiers. Never suggest weakening or removing a test or an access check. If the evidence does not show the cause, say so.";
const MOST_FILES = 3;

/** A model words the fix, and nothing else: the verdict and the citations never pass through it. */
export async function fixByModel(
  model: Model,
  { dependency, from, to, errorSummary, causes, citations }: UpgradeReport,
  evidence: { output: string; sources: SourceFile[]; entries: Entry[] },
): Promise<Pick<UpgradeReport, "suggestedFix" | "model">> {
  const { value, provenance } = await model.ask({
    instructions: INSTRUCTIONS,
    schema: z.object({ fix: z.string().trim().min(1).max(2000) }),
    evidence: [
      { title: "The upgrade", text: `${dependency} ${from} to ${to}\n${errorSummary}` },
      { title: "Changelog entries that fit", text: citations.map(({ text }) => text).join("\n") },
      {
        title: "The failure",
        text: [...causes.map(({ operation, message }) => `${operation}: ${message}`), evidence.output].join("\n"),
      },
      ...evidence.sources.slice(0, MOST_FILES).map(({ file, text }) => ({ title: file, text })),
      { title: "The whole changelog between the versions", text: evidence.entries.map(({ text }) => text).join("\n") },
    ].filter(({ text }) => text !== ""),
  });
  return { suggestedFix: value.fix, model: provenance };
}
