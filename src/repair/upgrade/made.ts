import { posix } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { dependenciesOf, sharedSpans, skip } from "./dependencies.ts";
import { lockedIn } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";
import type { Outdated } from "./outdated.ts";
import type { Project, Upgrade } from "./project.ts";
import type { SkippedDependency } from "./result.ts";
import { connected } from "./search/subsets.ts";
import { above, numbersOf } from "./versions.ts";

/** The upgrades that lead from a project as it was to the same project as it is. */
export function upgradesMade(before: Project, after: Project | undefined): Outdated {
  const { scheme } = ECOSYSTEMS[before.ecosystem];
  const found: Outdated = { upgrades: [], skipped: [], upToDate: [] };
  for (const group of connected(dependenciesOf(before).dependencies, sharedSpans) as Upgrade["dependencies"][]) {
    const [{ name, declarations }] = group;
    const [from, to] = [declarations[0].locked, lockedIn(after, group[0])];
    if (from && to && scheme.compare(from, to) !== 0) {
      // No registry was asked, so a later release is assumed, and the trials pin this one.
      const newer = [above([...numbersOf(to), 0, 0].slice(0, 3)).join(".")];
      found.upgrades.push({ project: before, dependencies: group, from, to, newer });
    } else if (
      !(from && to) &&
      !after?.declarations.some((each) => each.name === name && each.wanted === declarations[0].wanted)
    )
      found.skipped.push(
        skip(
          group[0],
          "it was removed, or has no locked version to compare; it is judged only with the whole checkout",
        ),
      );
  }
  return found;
}

/** An install gets the user's credentials, and settings that someone else wrote could send them anywhere. */
export function refuseNewSettings(changed: string[]): void {
  const names = Object.values(ECOSYSTEMS).flatMap(({ settings }) => settings.project);
  const file = changed.find((each) => names.some((name) => `/${each}`.endsWith(`/${name}`)));
  if (!file) return;
  throw new CutoverError("input", `${file} was changed too, and it decides where registry credentials are sent`, {
    mend: "Review and merge that change first.",
  });
}

/** A project that was passed over cannot be vouched for, if the checkout changes something in its folder. */
export const failedIfChanged = (skipped: SkippedDependency[], changed: string[]): SkippedDependency[] =>
  skipped.map((each) => ({
    ...each,
    failed:
      each.failed ||
      changed.some(
        (file) =>
          file === each.file || (posix.dirname(each.file) !== "." && posix.dirname(file) === posix.dirname(each.file)),
      ),
  }));
