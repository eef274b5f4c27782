import { dependenciesOf, sharedSpans, skip } from "./dependencies.ts";
import { lockedIn } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";
import type { Outdated } from "./outdated.ts";
import type { Dependency, Project, Upgrade } from "./project.ts";
import { connected } from "./search/subsets.ts";
import { above, numbersOf } from "./versions.ts";

/** The upgrades that lead from a project as it was to the same project as it is. */
export function upgradesMade(before: Project, after: Project | undefined): Outdated {
  const { scheme } = ECOSYSTEMS[before.ecosystem];
  const found: Outdated = { upgrades: [], skipped: [], upToDate: [] };
  for (const group of connected(dependenciesOf(before).dependencies, sharedSpans) as Upgrade["dependencies"][]) {
    const [{ name, declarations }]: [Dependency, ...Dependency[]] = group;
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
