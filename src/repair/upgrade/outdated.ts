import { dependenciesOf, sharedSpans, skip } from "./dependencies.ts";
import type { Releases } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";
import type { Dependency, Project, Upgrade } from "./project.ts";
import type { UpgradeResult } from "./result.ts";
import { connected } from "./search/subsets.ts";
import type { Selector } from "./selection.ts";
import { orFailure, type Shell } from "./tools/shell.ts";
import { toolComplaint } from "./trial/summary.ts";
import { isBelow, type Scheme } from "./versions.ts";

export interface Outdated extends Pick<UpgradeResult, "skipped" | "upToDate"> {
  upgrades: Upgrade[];
}

interface Choice {
  from: string;
  /** Ascending: all that would be an upgrade, and those of them that the options allow. */
  above: string[];
  allowed: string[];
}

/** With no lock, the version in use is the one that an install would pick today. */
export function choose(
  project: Project,
  dependency: Dependency,
  releases: Releases,
  selector: Selector,
): Choice | undefined {
  const scheme: Scheme = ECOSYSTEMS[project.ecosystem].scheme;
  const { declarations } = dependency;
  const versions = [...new Set(releases.versions)].filter(scheme.isValid).sort(scheme.compare);
  const admitted = versions.filter((version) => declarations.every(({ wanted }) => scheme.admits(wanted, version)));
  const latest = versions.find((version) => version === releases.latest);
  const from =
    declarations.find(({ locked }) => locked)?.locked ??
    admitted.find((version) => version === latest) ??
    admitted.findLast((version) => !scheme.isPrerelease(version)) ??
    admitted.at(-1);
  if (!from) return undefined;
  const above = versions.filter(
    (version) => scheme.compare(version, from) > 0 && scheme.follows?.(from, version) !== false,
  );
  const ceiling = selector.ceiling(project, dependency, from);
  const isReleased = (version: string): boolean =>
    !scheme.isPrerelease(version) &&
    (!latest || scheme.compare(from, latest) > 0 || scheme.compare(version, latest) <= 0);
  const allowed = above.filter(
    (version) =>
      (selector.prereleases || isReleased(version)) &&
      isBelow(version, ceiling) &&
      !declarations.some(({ wanted }) => scheme.forbids?.(wanted, version)),
  );
  return { from, above, allowed };
}

/** Asks the project's registries, through its own tool, what is newer. */
export async function findOutdated(shell: Shell, selector: Selector): Promise<Outdated> {
  const { project } = shell;
  const { scheme, releases } = ECOSYSTEMS[project.ecosystem];
  const { dependencies, skipped } = dependenciesOf(project);
  const found: Outdated = { upgrades: [], skipped, upToDate: [] };
  const groups = connected(dependencies, sharedSpans).filter((group) => {
    const reasons = group.map((dependency) => selector.whyNot(project, dependency));
    for (const [index, dependency] of reasons.some(Boolean) ? group.entries() : [])
      skipped.push(skip(dependency, reasons[index] ?? "it shares its version with a dependency that is left out"));
    return !reasons.some(Boolean);
  });
  const queries = groups.flat().map((dependency) => {
    const [{ locked, wanted }] = dependency.declarations;
    const ceiling = selector.ceiling(project, dependency, locked ?? (/^[\^~]?\d/.test(wanted) ? wanted : undefined));
    return { dependency, ceiling, prereleases: selector.prereleases };
  });
  const answers = queries.length > 0 ? await orFailure(releases(shell, queries)) : [];
  const choices = new Map<Dependency, Choice>();
  for (const [index, { dependency }] of queries.entries()) {
    const answer = answers instanceof Error ? answers : (answers[index] as Releases | Error);
    const choice = answer instanceof Error ? undefined : choose(project, dependency, answer, selector);
    if (answer instanceof Error)
      skipped.push(skip(dependency, `its versions could not be looked up: ${toolComplaint(answer)}`, true));
    else if (!choice) skipped.push(skip(dependency, "the registry has no version that the manifest allows", true));
    else choices.set(dependency, choice);
    if (!(answer instanceof Error) && answer.beyond) skipped.push(skip(dependency, answer.beyond));
  }
  for (const group of groups as Upgrade["dependencies"][]) {
    const known = group.flatMap((dependency) => choices.get(dependency) ?? []);
    const [first] = known;
    const to =
      known.length === group.length
        ? first?.allowed.findLast((version) => known.every(({ allowed }) => allowed.includes(version)))
        : undefined;
    if (first && to) {
      const newer = first.above.filter(
        (version) => scheme.compare(version, to) > 0 && (!scheme.isPrerelease(version) || scheme.isPrerelease(to)),
      );
      found.upgrades.push({ project, dependencies: group, from: first.from, to, newer });
      continue;
    }
    for (const dependency of group) {
      const { from, above = [], allowed = [] } = choices.get(dependency) ?? {};
      const newest = above.findLast((version) => !scheme.isPrerelease(version));
      if (allowed.length > 0)
        skipped.push(skip(dependency, `${allowed.at(-1)} is not known for all that share its version`));
      else if (newest)
        skipped.push(skip(dependency, `${newest} is beyond what the options, the manifest or the "latest" tag allow`));
      else if (from)
        found.upToDate.push({ dependency: dependency.name, file: dependency.declarations[0].file, version: from });
    }
  }
  return found;
}
