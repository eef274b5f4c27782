import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Query, Releases } from "../ecosystem.ts";
import { namesOf, type Upgrade } from "../project.ts";
import { askEach, orFailure, type Shell, ToolFailure } from "../tools/shell.ts";
import { VENV } from "./environment.ts";
import { type PipInputs, readInputs } from "./pip-inputs.ts";

/** pip goes on without an index that fails, and would take what the others have for the newest. */
const INDEX_FAILED = /Could not fetch URL (?!\S+ 404 ).*/;

/** Python runs with -I throughout: a `pip.py` in the project would otherwise run with the credentials. */
const pip = (shell: Shell, { options, env }: PipInputs, ...words: string[]): ReturnType<Shell["run"]> =>
  shell.run(["python3", "-Im", "pip", ...words, ...options], {
    ...env,
    PIP_CACHE_DIR: shell.cache("pip"),
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
    PIP_NO_INPUT: "1",
    PIP_REQUIRE_VIRTUALENV: "0",
    PIP_USER: "0",
  });

export function pipReleases(shell: Shell, queries: Query[]): Promise<(Releases | Error)[]> {
  const inputs = readInputs(shell);
  return askEach(queries, async ({ dependency: { name }, prereleases }) => {
    const answer = await orFailure(
      pip(shell, inputs, "index", "versions", "-vv", ...(prereleases ? ["--pre"] : []), name),
    );
    const failure = INDEX_FAILED.exec(answer.output)?.[0];
    if (answer instanceof Error && !failure) throw answer;
    const versions = "stdout" in answer && /^Available versions: (.+)/m.exec(answer.stdout)?.[1]?.trim().split(", ");
    if (!versions || failure) throw new ToolFailure("pip listed no versions", failure);
    return { versions };
  });
}

export async function pipInstall(shell: Shell, upgrades: Upgrade[]): Promise<void> {
  const inputs = readInputs(shell);
  const { required, constraints, built } = inputs;
  const foreign = built.find((text) => /:\/\/|@/.test(text));
  if (foreign && !shell.allowScripts)
    throw new ToolFailure("a requirement has to be built from its source, which needs --allow-scripts");
  const listed = (name: string, lines: string[]): string => {
    const file = join(shell.cache("pip-input"), name);
    writeFileSync(file, lines.join("\n"));
    return file;
  };
  const hasPackage = shell.project.manifests.some((file) =>
    /^\[build-system\]/m.test(shell.workspace.read(file) ?? ""),
  );
  const sources = built.length > 0 || !hasPackage ? built : ["-e ."];
  const pins = upgrades.map((upgrade) => `${namesOf([upgrade])[0]}==${upgrade.to}`);
  await shell.run(["python3", "-Im", "venv", "--without-pip", VENV]);
  const unbuilt = shell.allowScripts ? [] : ["--only-binary", ":all:", "--no-build-isolation"];
  const install = (...words: string[]) =>
    pip(shell, inputs, "--python", `${VENV}/bin/python`, "install", ...unbuilt, ...words);
  const result = await orFailure(
    install(
      ...["-r", listed("required.txt", [...required, ...(shell.allowScripts ? sources : [])])],
      ...["-c", listed("constraints.txt", [...constraints, ...pins])],
    ),
  );
  if (!(result instanceof Error)) return;
  // pip calls it a conflict too when it cannot get a version at all. Then this fails, and says so.
  if (pins.length > 0) await install("--dry-run", "--no-deps", ...pins);
  throw result;
}
