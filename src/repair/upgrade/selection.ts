import { suggest } from "../../fixture/located.ts";
import { CutoverError } from "../../model/errors.ts";
import type { Selection } from "./options.ts";
import type { Dependency, Project } from "./project.ts";
import { normalName } from "./python/requirements.ts";
import { wildcard } from "./text/globs.ts";
import { above, compareNumbers, nextBreaking, numbersOf } from "./versions.ts";

type Test = (project: Project, name: string, alias?: string) => boolean;

function nameTest(pattern: string): Test {
  const [plain, python] = [wildcard(pattern), wildcard(normalName(pattern))];
  return ({ ecosystem }, name, alias = name) =>
    ecosystem === "python" ? python.test(name) : plain.test(name) || plain.test(alias);
}

/** The options that include, exclude and cap. */
export class Selector {
  readonly prereleases: boolean;
  readonly #compatible: boolean;
  readonly #include: Test[];
  readonly #exclude: Test[];
  readonly #caps: { test: Test; ceiling: number[] }[];

  /** A name that matches nothing is refused: a misspelt `--exclude` or `--max` would upgrade what had to stay. */
  constructor(
    { include = [], exclude = [], max = [], pre = false, compatible = false }: Selection,
    projects: Project[],
  ) {
    const known = (option: string, pattern: string): Test => {
      const test = nameTest(pattern);
      if (projects.some((project) => project.declarations.some(({ name, alias }) => test(project, name, alias))))
        return test;
      const names = new Set(projects.flatMap(({ declarations }) => declarations.map(({ name }) => name)));
      throw new CutoverError("usage", `${option} ${pattern} matches no dependency`, {
        mend: suggest(pattern, [...names], "dependencies"),
      });
    };
    const split = (values: string[]): string[] =>
      values
        .flatMap((value) => value.split(","))
        .map((value) => value.trim())
        .filter(Boolean);
    this.prereleases = pre;
    this.#compatible = compatible;
    this.#include = split(include).map((pattern) => known("--include", pattern));
    this.#exclude = split(exclude).map((pattern) => known("--exclude", pattern));
    this.#caps = split(max).map((cap) => {
      const [, name, version] = /^(.+)@v?(\d+(?:\.\d+)*)(?:\.[x*])*$/.exec(cap) ?? [];
      if (!name || !version)
        throw new CutoverError("usage", `--max takes NAME@VERSION, such as express@4, and not "${cap}"`);
      return { test: known("--max", name), ceiling: above(numbersOf(version)) };
    });
  }

  whyNot(project: Project, { name, declarations: [{ alias }] }: Dependency): string | undefined {
    const matches = (test: Test): boolean => test(project, name, alias);
    if (this.#exclude.some(matches)) return "--exclude names it";
    return this.#include.length === 0 || this.#include.some(matches) ? undefined : "--include does not name it";
  }

  /** The first version that is too high. */
  ceiling(
    project: Project,
    { name, declarations: [{ alias }] }: Dependency,
    from: string | undefined,
  ): number[] | undefined {
    const caps = this.#caps.filter(({ test }) => test(project, name, alias)).map(({ ceiling }) => ceiling);
    return [...caps, ...(this.#compatible && from ? [nextBreaking(from)] : [])].sort(compareNumbers)[0];
  }
}
