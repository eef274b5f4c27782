import { posix } from "node:path";
import type { Workspace } from "../../workspace/workspace.ts";
import { ECOSYSTEMS } from "../ecosystems.ts";
import { readProjectAgain } from "../manifests.ts";
import type { Dependency, Project, Upgrade } from "../project.ts";
import { orFailure } from "../tools/shell.ts";
import type { Toolbox } from "../tools/toolbox.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { toolComplaint } from "./summary.ts";

/** Installs one project of a copy whose manifests are already rewritten. Nothing comes back if that worked. */
export async function install(
  toolbox: Toolbox,
  workspace: Workspace,
  project: Project,
  upgrades: Upgrade[],
): Promise<Outcome | undefined> {
  const ecosystem = ECOSYSTEMS[project.ecosystem];
  const own = upgrades.filter((upgrade) => upgrade.project === project);
  const failure = await orFailure(ecosystem.install(toolbox.shell(workspace, project), own));
  if (!failure) return undefined;
  const { output } = failure;
  const isConflict = ecosystem.conflict.test(output.replace(/^npm warn.*/gim, ""));
  const mayNeedBuild =
    project.ecosystem === "python" &&
    !toolbox.allowScripts &&
    /matching distribution|usable wheels|no-build/.test(output);
  const hint = mayNeedBuild && !isConflict ? " (a package that has no wheel needs --allow-scripts)" : "";
  const summary = `${isConflict ? "the versions do not fit together" : "the install failed"}: ${toolComplaint(failure)}${hint}`;
  return outcomeOf(isConflict ? "fail" : "inconclusive", { summary, output: output.slice(-16_000) });
}

/** The version of each dependency that an installed copy really has. */
export function installedVersions(
  toolbox: Toolbox,
  workspace: Workspace,
  upgrades: Upgrade[],
): Map<Dependency, string | undefined> {
  const projects = [...new Set(upgrades.map(({ project }) => project))];
  const after = new Map(projects.map((project) => [project, readProjectAgain(workspace.root, project)]));
  return new Map(
    upgrades.flatMap(({ project, dependencies }) =>
      dependencies.map((dependency) => [
        dependency,
        ECOSYSTEMS[project.ecosystem].installed(toolbox.shell(workspace, project), dependency, after.get(project)),
      ]),
    ),
  );
}

export const isVersion = ({ project }: Upgrade, left: string | undefined, right: string): boolean => {
  const { scheme } = ECOSYSTEMS[project.ecosystem];
  return left !== undefined && scheme.isValid(left) && scheme.compare(left, right) === 0;
};

/** An override or another package may hold a version back. Green checks would then say nothing about the new one. */
export function misinstalled(upgrades: Upgrade[], versions: Map<Dependency, string | undefined>): string | undefined {
  for (const upgrade of upgrades) {
    const other = upgrade.dependencies.find((dependency) => !isVersion(upgrade, versions.get(dependency), upgrade.to));
    if (other) return `the install gave ${versions.get(other) ?? "no version"} of ${other.name}, and not ${upgrade.to}`;
  }
  return undefined;
}

/** A lock file that the project did not keep is not added, except Go's, without which nothing builds. */
export const writtenFiles = ({ ecosystem, folder, manifests, locks }: Project): string[] => [
  ...manifests,
  ...(ecosystem === "go" ? [posix.join(folder, "go.sum")] : locks),
];
