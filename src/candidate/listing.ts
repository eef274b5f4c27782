import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Ignore } from "ignore";
import { portablePath } from "../pins/code.ts";

/** Git's answer, or undefined where git is missing or refuses the folder. */
export function git(folder: string, ...words: string[]): string | undefined {
  // A git hook sets these for its own repository.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  try {
    return execFileSync("git", words, { cwd: folder, env, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
  } catch {
    return undefined;
  }
}

/** Tracked files and the new ones that are not ignored, in submodules too. */
function gitFiles(root: string): string[] | undefined {
  const names = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")?.split("\0");
  return names
    ?.filter((name) => name !== "" && !name.split("/").includes("node_modules"))
    .map((name) => join(root, name))
    .flatMap((path) => (existsSync(join(path, ".git")) ? visibleFiles(path) : [path]));
}

function readIgnoreFile(file: string): Ignore {
  const ignore: (options: object) => Ignore = createRequire(import.meta.url)("ignore");
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(readFileSync(file, "utf8"));
}

function walk(folder: string, above: [folder: string, rules: Ignore][]): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
  const ignores = hasRules ? above.concat([[folder, readIgnoreFile(join(folder, ".gitignore"))]]) : above;
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    const verdicts = ignores.map(([base, rules]) =>
      rules.test(portablePath(base, path) + (entry.isDirectory() ? "/" : "")),
    );
    const isIgnored = verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored;
    if (isIgnored || entry.name === "node_modules" || entry.name === ".git") return [];
    return entry.isDirectory() ? walk(path, ignores) : [path];
  });
}

/** The files under a folder, less the ignored ones and `node_modules`. */
export const visibleFiles = (folder: string): string[] =>
  (existsSync(join(folder, ".git")) ? gitFiles(folder) : undefined) ?? walk(folder, []);
