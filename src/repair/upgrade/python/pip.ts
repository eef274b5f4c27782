import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Query, Releases } from "../ecosystem.ts";
import { namesOf, type Upgrade } from "../project.ts";
import { Files } from "../text/files.ts";
import { tomlStrings } from "../text/strings.ts";
import { VARIABLE } from "../tools/credentials.ts";
import { askEach, type Shell, ToolFailure } from "../tools/shell.ts";
import { VENV } from "./environment.ts";
import { isPyproject, listedRequirements } from "./read.ts";
import { inclusion, parseRequirement, requirementLines } from "./requirements.ts";

const INDEX_OPTION =
  /^\s*(-i|--index-url|--extra-index-url|-f|--find-links|--trusted-host|--no-index|--pre)(?:[\s=]+["']?([^\s"']+)["']?)?$/;
/** pip goes on without an index that fails, and would take what the others have for the newest. */
const INDEX_FAILED = /Could not fetch URL (?!\S+ 404 ).*/;

/** Python runs with -I throughout: a `pip.py` in the project would otherwise run with the credentials. */
const environment = (shell: Shell): Record<string, string> => ({
  PIP_CACHE_DIR: shell.cache("pip"),
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
  PIP_NO_INPUT: "1",
  PIP_REQUIRE_VIRTUALENV: "0",
  PIP_USER: "0",
});

/** The project's files as pip's arguments. Paths and URLs are kept apart, since pip builds them whatever it is told. */
function readInputs(shell: Shell) {
  const { manifests, folder } = shell.project;
  const files = new Files(shell.workspace.root, manifests);
  const lines = manifests.flatMap((file) =>
    isPyproject(file)
      ? listedRequirements(tomlStrings(files, file)).map(({ value }) => ({ file, text: value }))
      : requirementLines(files, file).map(({ text }) => ({ file, text })),
  );
  const constraining = new Set(
    lines.map(({ file, text }) => inclusion(file, text)).flatMap((each) => (each?.constrains ? each.file : [])),
  );
  const own = new Set(
    shell.project.declarations.filter(({ skip }) => skip?.includes("part of")).map(({ name }) => name),
  );
  const inputs = {
    options: [] as string[],
    required: [] as string[],
    constraints: [] as string[],
    built: [] as string[],
  };
  for (const { file, text: written } of lines) {
    const text = written
      .replace(VARIABLE, (whole, name) => shell.settings.env[name] ?? whole)
      .replace(/\s--hash[= ]\S+/g, "");
    const [, option, value] = INDEX_OPTION.exec(text) ?? [];
    const name = parseRequirement(text, { file, start: 0 }, 0)?.name;
    const isLocalLink = /^(-f|--find)/.test(option ?? "") && !/^\/|:/.test(value ?? "");
    if (option)
      inputs.options.push(
        option,
        ...(value ? [isLocalLink ? shell.seen(posix.relative(folder, posix.dirname(file)), value) : value] : []),
      );
    else if (name && !/^[^;]*@/.test(text))
      own.has(name) || inputs[constraining.has(file) ? "constraints" : "required"].push(text);
    else if (/^\s*([^-\s]|-e|--editable)/.test(text)) inputs.built.push(text);
  }
  return inputs;
}

export function pipReleases(shell: Shell, queries: Query[]): Promise<(Releases | Error)[]> {
  const { options } = readInputs(shell);
  return askEach(queries, async ({ dependency, prereleases }) => {
    const words = ["index", "versions", "-vv", ...options, ...(prereleases ? ["--pre"] : []), dependency.name];
    const asked = shell.run(["python3", "-Im", "pip", ...words], environment(shell));
    const { stdout, output } = await asked.catch((error) => {
      if (!(error instanceof ToolFailure)) throw error;
      return { stdout: "", output: error.output || error.message };
    });
    const versions = /^Available versions: (.+)/m.exec(stdout)?.[1]?.trim().split(", ");
    const failure = INDEX_FAILED.exec(output)?.[0];
    if (!versions || failure) throw new ToolFailure("pip listed no versions", failure ?? output);
    return { versions };
  });
}

export async function pipInstall(shell: Shell, upgrades: Upgrade[]): Promise<void> {
  const { options, required, constraints, built } = readInputs(shell);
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
  await shell.run(
    [
      "python3",
      ...["-Im", "pip", "--python", `${VENV}/bin/python`, "install", ...options],
      ...["-r", listed("required.txt", [...required, ...(shell.allowScripts ? sources : [])])],
      ...["-c", listed("constraints.txt", [...constraints, ...pins])],
      ...(shell.allowScripts ? [] : ["--only-binary", ":all:", "--no-build-isolation"]),
    ],
    environment(shell),
  );
}
