import { CutoverError } from "../../../model/errors.ts";
import type { Model } from "../../model/types.ts";
import { cite } from "../changelog/cite.ts";
import { entriesBetween, type Notes } from "../changelog/entries.ts";
import { releaseNotes } from "../changelog/releases.ts";
import { suspectLines } from "../changelog/suspects.ts";
import { ECOSYSTEMS } from "../ecosystems.ts";
import type { Dependency, Upgrade } from "../project.ts";
import type { UpgradeReport } from "../result.ts";
import type { Laboratory } from "../trial/laboratory.ts";
import type { Outcome } from "../trial/outcome.ts";
import { numbersOf } from "../versions.ts";
import { fixByRule } from "./fix.ts";
import type { ProjectSources } from "./usages.ts";

export interface Explainer {
  laboratory: Laboratory;
  model: Model | undefined;
  /** None if no forge may be asked. */
  forgeEnv: NodeJS.ProcessEnv | undefined;
  notes: string[];
}

/** A package may stop shipping its changelog. Halving finds the last major version that began with one. */
async function earlierNotes(laboratory: Laboratory, upgrade: Upgrade, dependency: Dependency): Promise<Notes[]> {
  let [[known = 0], [last = 0]] = [numbersOf(upgrade.from), numbersOf(upgrade.to)];
  let found: Notes[] = [];
  while (known < last) {
    const major = Math.ceil((known + last) / 2);
    const earlier = { ...upgrade, to: upgrade.to.replace(/\d.*/, `${major}.0.0`), newer: [`${major}.0.1`] };
    if (!laboratory.describeNew(earlier, dependency)) await laboratory.readRelease(earlier);
    const notes = laboratory.describeNew(earlier, dependency)?.notes ?? [];
    if (notes.length > 0) [known, found] = [major, notes];
    else last = major - 1;
  }
  return found;
}

/** Adds the citations and the fix to the report of a breaking upgrade. */
export async function explain(
  { laboratory, model, forgeEnv, notes }: Explainer,
  subject: { upgrade: Upgrade; dependency: Dependency; outcome: Outcome; sources: ProjectSources },
  bare: UpgradeReport,
): Promise<UpgradeReport> {
  const { upgrade, dependency, outcome, sources } = subject;
  const [old, now] = [await laboratory.describeOld(upgrade, dependency), laboratory.describeNew(upgrade, dependency)];
  const between = (all: Notes[]) =>
    all.flatMap((each) => entriesBetween(each, ECOSYSTEMS[upgrade.project.ecosystem].scheme, bare.from, bare.to));
  const suspects = suspectLines(outcome, sources.files);
  const imports = sources.importsOf(old.imports ?? [dependency.name]);
  const filesOf = (places: { file: string }[]) =>
    [...new Set(places.map(({ file }) => file))].flatMap((name) => sources.files.filter(({ file }) => file === name));
  const becameEsmOnly = Boolean(now?.isEsmOnly && !old.isEsmOnly);
  const clues = {
    error: outcome.causes.length > 0 ? "" : outcome.summary,
    suspects,
    isTraced: outcome.causes.length === 0,
    code: filesOf(suspects)
      .map(({ text }) => text)
      .join("\n"),
    ownNames: [dependency.name, ...(old.imports ?? [])],
    becameEsmOnly,
  };
  const entries = between(now?.notes ?? []);
  if (now && now.notes.length === 0 && upgrade.project.ecosystem !== "maven")
    entries.push(...between(await earlierNotes(laboratory, upgrade, dependency)));
  let citations = cite(entries, clues);
  if (citations.length === 0 && forgeEnv) {
    const { notes: published, problem } = await releaseNotes(
      dependency.name,
      [...(now?.links ?? []), ...old.links],
      forgeEnv,
    );
    if (problem) notes.push(problem);
    entries.push(...between(published));
    citations = cite(entries, clues);
  }
  const cited = {
    ...bare,
    citations,
    changelogCitation: citations[0]?.text ?? "",
    changelogSource: citations[0]?.source ?? "",
  };
  const report = {
    ...cited,
    suggestedFix: fixByRule(cited, { failedToInstall: !outcome.check, becameEsmOnly, now, suspects, imports }),
  };
  if (!model) return report;
  try {
    const evidence = { output: outcome.output, sources: filesOf([...suspects, ...imports]), entries };
    return { ...report, ...(await (await import("./model-fix.ts")).fixByModel(model, report, evidence)) };
  } catch (error) {
    if (!(error instanceof CutoverError)) throw error;
    notes.push(`The fix for ${dependency.name} is by rule: ${error.message}`);
    return report;
  }
}
