import { ensure } from "../../../model/maps.ts";
import { listSome } from "../../../model/words.ts";
import type { CheckRun } from "../../verdict/evidence.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Description } from "../ecosystem.ts";
import { ECOSYSTEMS } from "../ecosystems.ts";
import { type Dependency, namesOf, type Project, type Upgrade } from "../project.ts";
import type { Toolbox } from "../tools/toolbox.ts";
import { bumped } from "./bump.ts";
import { type Experiment, runChecks } from "./checking.ts";
import { install, installedVersions, isVersion, misinstalled, writtenFiles } from "./install.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";

export interface Bench {
  /** The repository without any upgrade, and with nothing installed. */
  source: Workspace;
  toolbox: Toolbox;
  progress(line: string): void;
}

/** Makes each experiment in a fresh copy, so that none can leave anything behind for the next. */
export class Laboratory {
  trials = 0;
  /** How the checks ended without any upgrade. */
  before: CheckRun[] = [];
  /** What the first install gave. */
  oldVersions = new Map<Dependency, string | undefined>();
  readonly #bench: Bench;
  readonly #upgrades: Upgrade[];
  readonly #old: Workspace;
  readonly #descriptions = new Map<Dependency, Map<string, Description>>();
  #experiment: Experiment;

  constructor(bench: Bench, experiment: Experiment, upgrades: Upgrade[]) {
    this.#bench = bench;
    this.#experiment = experiment;
    this.#upgrades = upgrades;
    this.#old = bench.source.fork("omit");
  }

  /** Installs the repository as it is. A project that fails to install is left out from here on. */
  async prepare(): Promise<Map<Project, Outcome>> {
    const { toolbox, progress } = this.#bench;
    const failures = new Map<Project, Outcome>();
    this.trials++;
    for (const project of this.#experiment.projects) {
      progress(`Installing ${project.manifests[0]} as it is`);
      const failure = await install(toolbox, this.#old, project, []);
      if (failure) failures.set(project, failure);
    }
    this.#experiment = {
      ...this.#experiment,
      projects: this.#experiment.projects.filter((project) => !failures.has(project)),
    };
    const upgrades = this.#upgrades.filter(({ project }) => !failures.has(project));
    this.oldVersions = installedVersions(toolbox, this.#old, upgrades);
    toolbox.withhold(this.#old);
    return failures;
  }

  async baseline(): Promise<Outcome> {
    this.#bench.progress("Running the checks without any upgrade");
    const outcome = await this.#checkFork(this.#old);
    this.before = outcome.runs;
    return outcome;
  }

  /** The checks with one project not installed. If they pass, they cannot judge its upgrades. */
  runWithout(project: Project): Promise<Outcome> {
    const projects = this.#experiment.projects.filter((other) => other !== project);
    return this.#inCopy(this.#bench.source, `without ${project.manifests[0]} installed`, async (copy) => {
      const failure = await this.#install(copy, [], projects);
      this.#bench.toolbox.withhold(copy);
      return failure ?? runChecks({ ...this.#experiment, projects }, this.#bench.toolbox, copy, this.#old, this.before);
    });
  }

  /** `made` is a repository in which the upgrades are written already. */
  run(upgrades: Upgrade[], times: number, made?: Workspace): Promise<Outcome> {
    const { source, toolbox } = this.#bench;
    const what = made ? "the checkout as it is" : listSome(namesOf(upgrades).toReversed(), 4) || "no upgrade";
    return this.#inCopy(made ?? source, what + (times > 1 ? `, ${times} times` : ""), async (copy) => {
      if (!made) copy.write(bumped(upgrades, (file) => copy.read(file)));
      const failure = await this.#install(copy, made ? [] : upgrades);
      if (failure) return failure;
      const versions = installedVersions(toolbox, copy, this.#upgrades);
      const summary = misinstalled(upgrades, versions);
      if (summary) return outcomeOf("inconclusive", { summary });
      await this.#read(copy, upgrades);
      const dragged = this.#upgrades.filter(
        (each) => !upgrades.includes(each) && isVersion(each, versions.get(each.dependencies[0]), each.to),
      );
      const changes = copy.changes(this.#experiment.projects.flatMap(writtenFiles));
      toolbox.withhold(copy);
      const outcomes = times === 1 ? [await runChecks(this.#experiment, toolbox, copy, this.#old, this.before)] : [];
      while (outcomes.length < times) outcomes.push(await this.#checkFork(copy));
      const worst = outcomes.find(({ verdict }) => verdict !== "pass") ?? { ...(outcomes[0] as Outcome), changes };
      return {
        ...worst,
        dragged,
        verdict: outcomes.every(({ verdict }) => verdict === worst.verdict) ? worst.verdict : "flaky",
      };
    });
  }

  describeOld({ project }: Upgrade, dependency: Dependency): Promise<Description> {
    const shell = this.#bench.toolbox.shell(this.#old, project);
    return ECOSYSTEMS[project.ecosystem].describe(shell, dependency, this.oldVersions.get(dependency) ?? "");
  }

  /** None if no trial managed to install it. */
  describeNew({ to }: Upgrade, dependency: Dependency): Description | undefined {
    return this.#descriptions.get(dependency)?.get(to);
  }

  /** Installs another release of a package, only to read it. */
  async readRelease(upgrade: Upgrade): Promise<void> {
    const copy = this.#bench.source.fork("omit");
    try {
      copy.write(bumped([upgrade], (file) => copy.read(file)));
      if (await this.#install(copy, [upgrade], [upgrade.project])) return;
      if (!misinstalled([upgrade], installedVersions(this.#bench.toolbox, copy, [upgrade])))
        await this.#read(copy, [upgrade]);
    } finally {
      copy.dispose();
    }
  }

  dispose(): void {
    this.#old.dispose();
  }

  async #install(
    copy: Workspace,
    upgrades: Upgrade[],
    projects = this.#experiment.projects,
  ): Promise<Outcome | undefined> {
    for (const project of projects) {
      const failure = await install(this.#bench.toolbox, copy, project, upgrades);
      if (failure) return failure;
    }
    return undefined;
  }

  async #read(copy: Workspace, upgrades: Upgrade[]): Promise<void> {
    for (const { project, dependencies, to } of upgrades)
      for (const dependency of dependencies) {
        const known = ensure(this.#descriptions, dependency, () => new Map());
        const shell = this.#bench.toolbox.shell(copy, project);
        if (!known.has(to)) known.set(to, await ECOSYSTEMS[project.ecosystem].describe(shell, dependency, to));
      }
  }

  #checkFork(installed: Workspace): Promise<Outcome> {
    const copy = installed.fork();
    return runChecks(this.#experiment, this.#bench.toolbox, copy, this.#old, this.before).finally(() => copy.dispose());
  }

  async #inCopy(source: Workspace, what: string, work: (copy: Workspace) => Promise<Outcome>): Promise<Outcome> {
    const copy = source.fork("omit");
    const outcome = await work(copy).finally(() => copy.dispose());
    this.#bench.progress(`Trial ${++this.trials}, ${what}: ${outcome.verdict}`);
    return outcome;
  }
}
