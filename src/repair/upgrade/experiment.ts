import { listSome } from "../../model/words.ts";
import { gradeRun } from "../verdict/grade-run.ts";
import type { FileChange } from "../workspace/patch.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { skip } from "./dependencies.ts";
import { namesOf, type Upgrade } from "./project.ts";
import { type Reporter, reportsOf } from "./report/reports.ts";
import { rowsOf } from "./report/rows.ts";
import type { UpgradeResult } from "./result.ts";
import { related } from "./search/related.ts";
import { type Findings, Search } from "./search/search.ts";
import type { Experiment } from "./trial/checking.ts";
import { type Bench, Laboratory } from "./trial/laboratory.ts";
import type { Outcome } from "./trial/outcome.ts";

export interface Study extends Bench, Pick<Reporter, "model" | "forgeEnv" | "repeats"> {
  /** A checkout that has made the upgrades itself, and is to be judged as it is. */
  made?: Workspace;
}

export interface Conclusion extends Pick<UpgradeResult, "reports" | "skipped" | "checks" | "trials" | "notes"> {
  /** The safe set's files. */
  changes: FileChange[];
  /** What stands in the way of a pass, beyond the reports. */
  verdict?: "fail" | "inconclusive";
  veto?: boolean;
}

export const noConclusion = (): Conclusion => ({
  reports: [],
  skipped: [],
  checks: [],
  trials: 0,
  notes: [],
  changes: [],
});

const unrepeatable = ({ items, outcome }: NonNullable<Findings<Upgrade, Outcome>["unrepeatable"]>): string =>
  `the same experiment (${listSome(namesOf(items)) || "no upgrade"}) gave different results, so the checks are flaky and nothing is blamed: ${outcome.summary}`;

/** Leaves out the upgrades on which these checks cannot rule. */
async function testable(
  laboratory: Laboratory,
  { projects }: Experiment,
  all: Upgrade[],
  into: Conclusion,
): Promise<Upgrade[]> {
  let upgrades = all.filter((upgrade) => {
    const versions = upgrade.dependencies.map((dependency) => laboratory.oldVersions.get(dependency));
    if (versions.every(Boolean)) upgrade.from = versions[0] as string;
    else
      into.skipped.push(
        ...upgrade.dependencies.map((each) =>
          skip(each, `${upgrade.to} is out, but the install leaves the package out on this machine`),
        ),
      );
    return versions.every(Boolean);
  });
  for (const project of projects.length > 1 ? projects : []) {
    const own = upgrades.filter((upgrade) => upgrade.project === project);
    if (own.length === 0 || (await laboratory.runWithout(project)).verdict !== "pass") continue;
    into.reports.push(
      ...rowsOf(
        own,
        "inconclusive",
        `the checks pass without ${project.manifests[0]} installed, so they do not test it`,
      ),
    );
    upgrades = upgrades.filter((upgrade) => upgrade.project !== project);
  }
  return upgrades;
}

/** The checkout's own result decides. The search only says which of its upgrades is at fault. */
async function searchIn(
  study: Study,
  laboratory: Laboratory,
  upgrades: Upgrade[],
  into: Conclusion,
): Promise<Findings<Upgrade, Outcome> | string> {
  const { made, repeats } = study;
  const search = () =>
    new Search(upgrades, { run: (items, times) => laboratory.run(items, times), related }).run(repeats);
  if (!made) return search();
  const run = (items: Workspace[], times: number) => laboratory.run(items[0] ? upgrades : [], times, items[0]);
  const whole = await new Search([made], { run, related: () => [] }).run(repeats);
  const failure = whole.rejected[0]?.outcome;
  if (whole.unrepeatable)
    return unrepeatable({ ...whole.unrepeatable, items: whole.unrepeatable.items[0] ? upgrades : [] });
  if (!failure) return { safe: upgrades, passed: whole.passed, together: [], rejected: [], exhaustive: true };
  if (failure.verdict !== "fail") return failure.summary;
  Object.assign(into, { verdict: "fail", veto: failure.veto });
  const found = await search();
  return found.rejected.length > 0
    ? found
    : `the checkout fails, and not for the versions of its direct dependencies: ${failure.summary}`;
}

async function conclude(
  study: Study,
  laboratory: Laboratory,
  experiment: Experiment,
  all: Upgrade[],
  into: Conclusion,
): Promise<void> {
  const giveUp = (upgrades: Upgrade[], why: string): void => {
    into.reports.push(...rowsOf(upgrades, "inconclusive", why));
    if (upgrades.length === 0 && study.made) into.notes.push(`Nothing is proved: ${why}`);
    if (upgrades.length > 0 || study.made) into.verdict ??= "inconclusive";
  };
  if (experiment.checks.length === 0)
    return giveUp(all, "the project has no test command that is known; name one with --test");
  const failures = await laboratory.prepare();
  for (const [project, { summary }] of failures)
    giveUp(
      all.filter((upgrade) => upgrade.project === project),
      `without any upgrade, ${summary}`,
    );
  const installed = all.filter(({ project }) => !failures.has(project));
  if (failures.size > 0 && installed.length === 0) return;
  const { verdict, summary, check, runs } = await laboratory.baseline();
  const graded = runs.map(gradeRun);
  into.checks = graded.map(({ reason }, index) => ({
    check: experiment.checks[index]?.name ?? "",
    before: reason,
    after: "not run",
  }));
  const mayLackScripts = !study.toolbox.allowScripts && /bindings|\.node\b|install|PackageNotFound/i.test(summary);
  const hint = mayLackScripts ? " (install scripts did not run; see --allow-scripts)" : "";
  if (verdict !== "pass") return giveUp(installed, `${check} is already red without any upgrade${hint}: ${summary}`);
  const unsure = into.checks.find((_, index) => graded[index]?.grade !== "pass");
  const doubt = unsure && `${unsure.check} proves nothing, even without any upgrade: ${unsure.before}`;
  if (doubt && !runs.some((run, index) => run.kind === "replay" || graded[index]?.grade === "pass"))
    return giveUp(installed, doubt);
  const upgrades = await testable(laboratory, experiment, installed, into);
  if (upgrades.length === 0 && !study.made) return;
  const found = await searchIn(study, laboratory, upgrades, into);
  if (typeof found === "string") return giveUp(upgrades, found);
  if (found.unrepeatable) return giveUp(upgrades, unrepeatable(found.unrepeatable));
  const { allowScripts } = study.toolbox;
  into.reports.push(
    ...(await reportsOf(found, {
      ...study,
      laboratory,
      root: study.source.root,
      allowScripts,
      doubt,
      notes: into.notes,
    })),
  );
  for (const [index, run] of found.passed?.runs.entries() ?? [])
    Object.assign(into.checks[index] ?? {}, { after: gradeRun(run).reason });
  if (doubt) into.verdict ??= "inconclusive";
  else if (!study.made) into.changes = found.passed?.changes ?? [];
}

/** Runs the checks as they are, then with everything bumped, and on a failure finds the culprits. */
export async function runExperiment(study: Study, experiment: Experiment, upgrades: Upgrade[]): Promise<Conclusion> {
  const conclusion = noConclusion();
  const laboratory = new Laboratory(study, experiment, upgrades);
  await conclude(study, laboratory, experiment, upgrades, conclusion).finally(() => laboratory.dispose());
  return { ...conclusion, trials: laboratory.trials };
}
