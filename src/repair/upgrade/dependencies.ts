import { ensure } from "../../model/maps.ts";
import type { Declaration, Dependency, Project } from "./project.ts";
import type { SkippedDependency } from "./result.ts";
import { isWithin } from "./text/files.ts";

export const skip = (
  { name, declarations: [{ file }] }: Dependency,
  reason: string,
  failed = false,
): SkippedDependency => ({
  dependency: name,
  file,
  reason,
  failed,
});

/** A project inside another of its kind is an example or a test's data, which the outer one's checks do not install. */
export const isNested = (project: Project, all: Project[]): boolean =>
  all.some(
    (other) =>
      other.ecosystem === project.ecosystem &&
      other.folder !== project.folder &&
      isWithin(other.folder, project.folder),
  );

/** A project's declarations, grouped by what one install makes of them. */
export function dependenciesOf({ ecosystem, declarations }: Project): {
  dependencies: Dependency[];
  skipped: SkippedDependency[];
} {
  const groups = new Map<string, Declaration[]>();
  for (const declaration of declarations.filter((each) => !each.skip)) {
    const { name, alias, locked, wanted } = declaration;
    // A Python environment holds one version of a package. The others can hold one for each member.
    ensure(groups, ecosystem === "python" ? name : `${name} ${alias} ${locked ?? wanted}`, () => []).push(declaration);
  }
  const dependencies = [...groups.values()].map(
    (group) => ({ name: group[0]?.name, declarations: group }) as Dependency,
  );
  const named = new Set(dependencies.map(({ name }) => name));
  const skipped = new Map<string, SkippedDependency>();
  for (const { name, file, skip: reason } of declarations)
    if (reason && !(ecosystem === "maven" && named.has(name)))
      ensure(skipped, `${name} ${reason}`, () => ({ dependency: name, file, reason, failed: false }));
  return { dependencies, skipped: [...skipped.values()] };
}

export const sharedSpans = ({ declarations }: Dependency): string[] =>
  declarations.flatMap(({ span }) => (span ? `${span.file}:${span.start}` : []));
