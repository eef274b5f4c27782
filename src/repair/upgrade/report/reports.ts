import { ensure } from "../../../model/maps.ts";
import { type Dependency, namesOf, type Project, type Upgrade } from "../project.ts";
import type { UpgradeReport } from "../result.ts";
import type { Findings } from "../search/search.ts";
import type { Outcome } from "../trial/outcome.ts";
import { type Explainer, explain } from "./explain.ts";
import { blame, rowOf, safeDetails } from "./rows.ts";
import { ProjectSources } from "./usages.ts";

export interface Reporter extends Explainer {
  /** Where the projects' sources are. */
  root: string;
  repeats: number;
  allowScripts: boolean;
  /** Why a pass proves nothing, if it does not. */
  doubt: string | undefined;
}

/** A report for each dependency that the search has placed. */
export async function reportsOf(found: Findings<Upgrade, Outcome>, reporter: Reporter): Promise<UpgradeReport[]> {
  const { laboratory, root, repeats, allowScripts, doubt } = reporter;
  const read = new Map<Project, ProjectSources>();
  const sourcesOf = ({ project }: Upgrade): ProjectSources =>
    ensure(read, project, () => new ProjectSources(root, project));
  const lacksItsScript = async (upgrade: Upgrade, dependency: Dependency): Promise<boolean> =>
    !allowScripts &&
    laboratory.describeNew(upgrade, dependency)?.hasInstallScript === true &&
    !(await laboratory.describeOld(upgrade, dependency)).hasInstallScript;
  const reports: UpgradeReport[] = [];
  for (const rejected of found.rejected) {
    const { item: upgrade } = rejected;
    const { status, outcome, details } = blame(rejected, found, repeats);
    for (const dependency of upgrade.dependencies) {
      const row = rowOf(upgrade, dependency, status, details);
      const errorSummary = `it now has an install script, which did not run without --allow-scripts: ${outcome.summary}`;
      if (status !== "breaking") reports.push(row);
      else if (outcome.check && !outcome.veto && (await lacksItsScript(upgrade, dependency)))
        reports.push(rowOf(upgrade, dependency, "inconclusive", { errorSummary }));
      else reports.push(await explain(reporter, { upgrade, dependency, outcome, sources: sourcesOf(upgrade) }, row));
    }
  }
  for (const upgrade of found.safe)
    for (const dependency of upgrade.dependencies) {
      const now = laboratory.describeNew(upgrade, dependency);
      const imports = sourcesOf(upgrade).importsOf(now?.imports ?? [dependency.name]);
      const movesWith = namesOf(found.together.find((group) => group.includes(upgrade)) ?? []);
      const details = { ...safeDetails(found.passed?.runs ?? [], imports, now), movesWith };
      reports.push(
        doubt
          ? rowOf(upgrade, dependency, "inconclusive", { errorSummary: doubt })
          : rowOf(upgrade, dependency, "safe", details),
      );
    }
  return reports;
}
