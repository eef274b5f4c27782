import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Query, Releases } from "../ecosystem.ts";
import { namesOf, type Upgrade } from "../project.ts";
import { askEach, type Shell, ToolFailure } from "../tools/shell.ts";
import { VENV } from "./environment.ts";

const uvEnvironment = (shell: Shell): Record<string, string> => ({
  UV_CACHE_DIR: shell.cache("uv"),
  UV_LINK_MODE: "copy",
  UV_PROJECT_ENVIRONMENT: VENV,
  UV_PYTHON_DOWNLOADS: "never",
  UV_FROZEN: "0",
  UV_LOCKED: "0",
});

function poetryEnvironment(shell: Shell): Record<string, string> {
  if (!shell.allowScripts)
    throw new ToolFailure(
      "Poetry may build a package from its source merely to resolve it, so it needs --allow-scripts",
    );
  return { POETRY_CACHE_DIR: shell.cache("poetry"), POETRY_NO_INTERACTION: "1", VIRTUAL_ENV: shell.seen(VENV) };
}

/** Neither tool lists versions, but each will say what it would choose: freely, and under the ceiling. */
const resolving =
  (choose: (shell: Shell, query: Query, bound: string, index: number) => Promise<string>) =>
  (shell: Shell, queries: Query[]): Promise<(Releases | Error)[]> =>
    askEach(queries, async (query, index) => {
      const versions: string[] = [];
      for (const bound of ["", ...(query.ceiling ? [`<${query.ceiling.join(".")}`] : [])]) {
        const output = await choose(shell, query, bound, index);
        const version = new RegExp(`^${query.dependency.name}(?:==| +)(\\d\\S*)`, "im").exec(output)?.[1];
        if (!version) throw new ToolFailure(`${shell.project.tool} chose no version`, output);
        versions.push(version);
      }
      return { versions };
    });

export const uvReleases = resolving(async (shell, { dependency, prereleases }, bound, index) => {
  const file = join(shell.cache("uv-input"), `${index}.txt`);
  writeFileSync(file, dependency.name + bound);
  const { registry } = dependency.declarations[0];
  const flags = [
    "--no-deps",
    ...(prereleases ? ["--prerelease=allow"] : []),
    ...(shell.allowScripts ? [] : ["--no-build"]),
  ];
  const env = { ...uvEnvironment(shell), ...(registry && { UV_INDEX: registry }) };
  return (await shell.run(["uv", "pip", "compile", file, ...flags], env)).stdout;
});

export async function uvInstall(shell: Shell, upgrades: Upgrade[]): Promise<void> {
  // Not `==`: a lock covers older Pythons too, for which the version may not exist.
  const raised = upgrades.map((upgrade) => `--upgrade-package=${namesOf([upgrade])[0]}<=${upgrade.to}`);
  const unbuilt = shell.allowScripts ? [] : ["--no-build", "--no-install-workspace"];
  await shell.run(
    ["uv", "sync", "--all-packages", "--all-extras", "--all-groups", ...raised, ...unbuilt],
    uvEnvironment(shell),
  );
}

export const poetryReleases = resolving(async (shell, { dependency }, bound) => {
  const { VIRTUAL_ENV: _, ...env } = poetryEnvironment(shell);
  return (
    await shell.run(["poetry", "debug", "resolve", dependency.name + bound], {
      ...env,
      POETRY_VIRTUALENVS_CREATE: "false",
    })
  ).stdout;
});

export async function poetryInstall(shell: Shell, upgrades: Upgrade[]): Promise<void> {
  const env = poetryEnvironment(shell);
  await shell.run(["python3", "-Im", "venv", "--without-pip", VENV]);
  if (upgrades.length > 0) await shell.run(["poetry", "update", "--lock", ...namesOf(upgrades)], env);
  await shell.run(["poetry", "install", "--all-extras", "--all-groups", "--no-root"], env);
}
