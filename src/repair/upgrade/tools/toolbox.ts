import { readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { isInside } from "../../../packet/replace-file.ts";
import { isFile } from "../../../pins/code.ts";
import { Scrubber } from "../../sandbox/output.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { ECOSYSTEMS } from "../ecosystems.ts";
import type { Project } from "../project.ts";
import { withoutCredentials } from "./credentials.ts";
import { type Settings, settingsFor } from "./settings.ts";
import { Shell, type ToolContext } from "./shell.ts";

/** Hands the user's registry settings to the package managers, and keeps them from everything else. */
export class Toolbox {
  readonly allowScripts: boolean;
  readonly scrub: (text: string) => string;
  /** The repository's own settings files, of any ecosystem. */
  readonly settingsFiles: string[];
  readonly #settings: Map<Project, Settings>;
  readonly #context: ToolContext;

  /** `root` holds the projects' files. `origin` is where the repository lies, with whatever settings are above it. */
  constructor(
    root: string,
    origin: string,
    projects: Project[],
    env: NodeJS.ProcessEnv,
    { isForeign, ...context }: Omit<ToolContext, "scrub"> & { isForeign: boolean },
  ) {
    const of = (project: Project, { settings } = ECOSYSTEMS[project.ecosystem]): Settings =>
      settingsFor({ root, origin }, project, settings, env, isForeign);
    this.#settings = new Map(projects.map((project) => [project, of(project)]));
    const all = projects.flatMap((project) => Object.values(ECOSYSTEMS).map((ecosystem) => of(project, ecosystem)));
    const scrubber = new Scrubber(Object.fromEntries([...new Set(all.flatMap(({ secrets }) => secrets))].entries()));
    this.scrub = (text) => scrubber.scrub(text).replace(/\[secret \d+\]/g, "[secret]");
    this.settingsFiles = [...new Set(all.flatMap(({ own }) => own))];
    this.allowScripts = context.allowScripts;
    this.#context = { ...context, scrub: this.scrub };
  }

  shell(workspace: Workspace, project: Project): Shell {
    return new Shell(workspace, project, this.#settings.get(project) as Settings, this.#context);
  }

  /** Takes the credentials out of a copy, once its install is done. */
  withhold(workspace: Workspace): void {
    const manifests = [...this.#settings.keys()].flatMap(({ manifests, locks, folder }) => [
      ...manifests,
      ...locks,
      posix.join(folder, "yarn.lock"),
    ]);
    for (const [names, kind] of [
      [this.settingsFiles, "settings"],
      [manifests, "manifest"],
    ] as const)
      for (const file of names.map((name) => join(workspace.root, name)).filter(isFile)) {
        // Through a linked folder it is the user's own, which the sandbox does not show.
        if (!isInside(workspace.root, realpathSync(dirname(file)))) continue;
        const text = readFileSync(file, "utf8");
        const clean = withoutCredentials(text, kind);
        if (clean === text) continue;
        // It may be a link to the user's own file.
        rmSync(file);
        writeFileSync(file, clean);
      }
  }
}
