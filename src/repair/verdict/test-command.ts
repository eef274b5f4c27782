import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { isFile } from "../../pins/code.ts";
import { findProgram } from "../sandbox/toolchain.ts";
import { foldersAbove } from "../workspace/surroundings.ts";

export type Ecosystem = "node" | "python" | "go" | "cargo" | "maven" | "gradle";

/** Whether a command does nothing but print and exit, as npm's placeholder does. */
const onlyPrints = (command: string): boolean =>
  command
    .replace(/"[^"$`]*"|'[^']*'/g, "")
    .split(/&&|\|\||[;\n]/)
    .every((part) => /^\s*(?:true|:|exit \d+|echo(?: [^$`|>]*)?)?\s*$/.test(part));

const textOf = (file: string): string => (isFile(file) ? readFileSync(file, "utf8").replace(/^\uFEFF/, "") : "");

function manifestIn(folder: string): { scripts?: Record<string, unknown>; packageManager?: unknown } | null {
  try {
    return JSON.parse(textOf(join(folder, "package.json")));
  } catch {
    return null;
  }
}

/** Whether a command only prints and exits, itself or in the scripts of `package.json` that it starts. */
export function testsNothing(command: string, folder: string): boolean {
  const scripts = manifestIn(folder)?.scripts ?? {};
  const started = /\b(?:npm|pnpm|yarn)(?: -s| --silent)?(?: run(?:-script)?)? ([\w:.-]+)(?: -s| --silent)?/g;
  const spelledOut = (text: string, seen: string[]): string =>
    text.replace(started, (whole, given: string) => {
      const name = given === "t" ? "test" : given;
      if (typeof scripts[name] !== "string" || seen.includes(name)) return whole;
      return spelledOut([`pre${name}`, name, `post${name}`].map((each) => scripts[each] ?? "").join(";"), [
        ...seen,
        name,
      ]);
    });
  return onlyPrints(spelledOut(command, []));
}

function nodeCommand(folder: string, env: NodeJS.ProcessEnv): string | undefined {
  const manifest = manifestIn(folder);
  const script = manifest?.scripts?.test;
  if (typeof script !== "string" || testsNothing(script, folder)) return undefined;
  const has = (name: string, at = folder): boolean => existsSync(join(at, name));
  // Only Yarn can start a package of a Plug'n'Play workspace.
  const isYarn = has("yarn.lock") || foldersAbove(folder).some((at) => has(".pnp.cjs", at));
  const named = /^(npm|pnpm|yarn)@/.exec(String(manifest?.packageManager))?.[1];
  const manager = named ?? (has("pnpm-lock.yaml") ? "pnpm" : isYarn ? "yarn" : "npm");
  // npm runs the same script, where the project's own tool is not installed.
  return `${findProgram(manager, env) ? manager : "npm"} test`;
}

function pythonCommand(folder: string): string | undefined {
  const ignore = ["**/node_modules", "**/site-packages"];
  const tests = globSync(["**/test*.py", "**/*_test.py"], { cwd: folder, ignore, deep: 5, followSymbolicLinks: false });
  // Tests further down belong to a project of their own, unless the top is Python's too.
  const marks = globSync(["*.py", "test{,s}/**/*.py", "{pyproject.toml,setup.cfg,pytest.ini,requirements*.txt}"], {
    cwd: folder,
    followSymbolicLinks: false,
  });
  if (tests.length === 0 || marks.length === 0) return undefined;
  if (isFile(join(folder, "manage.py")) && !/pytest/.test(pythonSettings(folder))) return "python3 manage.py test";
  const areUnittest = tests.every((file) => !/^(async )?def test|pytest/m.test(textOf(join(folder, file))));
  const usesUnittest = tests.some((file) => /unittest/.test(textOf(join(folder, file))));
  if (!areUnittest || !usesUnittest || /pytest/.test(pythonSettings(folder))) return "python3 -m pytest";
  // Discovery does not enter a folder that is not a package.
  const start = ["tests", "test"].find(
    (name) => tests.every((file) => file.startsWith(`${name}/`)) && !isFile(join(folder, name, "__init__.py")),
  );
  return `python3 -m unittest discover${start ? ` -s ${start}` : ""}`;
}

const pythonSettings = (folder: string): string =>
  globSync(["{pyproject.toml,setup.cfg,tox.ini,pytest.ini,requirements*.txt}"], { cwd: folder, absolute: true })
    .map(textOf)
    .join("\n");

/** The usual test command of each kind of project that the folder holds. None of them needs the network. */
export function usualTestCommands(folder: string, env = process.env): { ecosystem: Ecosystem; command: string }[] {
  const has = (...names: string[]): boolean => names.some((name) => existsSync(join(folder, name)));
  const commands: Record<Ecosystem, string | false | undefined> = {
    node: nodeCommand(folder, env),
    python: pythonCommand(folder),
    go: has("go.mod") && "go test -v ./...",
    cargo: has("Cargo.toml") && "cargo test",
    maven: has("pom.xml") && `${has("mvnw") ? "sh mvnw" : "mvn"} --batch-mode --offline test`,
    gradle:
      has("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts") &&
      `${has("gradlew") ? "sh gradlew" : "gradle"} --offline --no-daemon --console=plain cleanTest test`,
  };
  return (Object.keys(commands) as Ecosystem[]).flatMap((ecosystem) => {
    const command = commands[ecosystem];
    return command ? [{ ecosystem, command }] : [];
  });
}
