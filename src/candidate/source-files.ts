import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { CutoverError } from "../model/errors.ts";
import type { Fixture } from "../model/fixture.ts";
import { once } from "../model/once.ts";
import { isInside } from "../packet/replace-file.ts";
import { isFile, withImports } from "../pins/code.ts";
import { visibleFiles } from "./listing.ts";

/** What a running service leaves behind, and what a shell makes of a command's output. */
const LEFT_BY_A_RUN = /\.(log|pid)$|\/(__pycache__\/|nohup\.out$)/;
const SCRIPT = /\.([cm]?[jt]sx?|py|rb|php|sh)$/;

export const inGit = ({ root }: Fixture): boolean => existsSync(join(root, ".git"));

const matches = (pattern: string, cwd: string): string[] =>
  globSync(pattern, { cwd, dot: true, absolute: true, ignore: ["**/node_modules", "**/.git"] }).map((file) =>
    resolve(file),
  );

function workTree(fixture: Fixture): Set<string> {
  const files = new Set(visibleFiles(inGit(fixture) ? fixture.root : fixture.folder));
  // Git says nothing of a fixture in a folder that it ignores.
  if (!files.has(fixture.file) && inGit(fixture)) for (const file of visibleFiles(fixture.folder)) files.add(file);
  return files;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The scripts that a command line names, and the folders that it reaches outside the tree, also through a shell script. */
function namedBy(command: string, folder: string, base: string, depth = 0): string[] {
  const words = command.split(/[\s"'=;&|]+/).filter(Boolean);
  const folders = words
    .filter((word) => word.startsWith(".") || word.includes("/"))
    .map((word) => resolve(folder, word))
    .filter(isFolder);
  const scripts = [folder, ...folders]
    .flatMap((from) => words.filter((word) => SCRIPT.test(word)).map((word) => resolve(from, word)))
    .filter(isFile);
  // Only a relative path is the project's own; an absolute one may be a system folder.
  const beside = folders.filter((each) => !isInside(base, each) && !isInside(each, base) && !words.includes(each));
  const shellScripts = depth === 0 ? scripts.filter((file) => file.endsWith(".sh")) : [];
  return [
    ...withImports(scripts).keys(),
    ...beside.flatMap(visibleFiles),
    ...shellScripts.flatMap((file) => namedBy(readFileSync(file, "utf8"), folder, base, 1)),
  ];
}

/** What the fixture plainly runs counts even if it is ignored, or lies outside the work tree or the globs. */
export function entryFiles({ candidate: { source }, folder }: Fixture, base: string): string[] {
  if ("file" in source) return [source.file, ...withImports([source.file]).keys()];
  return source.kind === "command" ? namedBy(source.command, folder, base) : [];
}

/** A link to a folder outside the tree stands for the files in it. */
function throughLink(file: string, base: string): string[] {
  const leadsOut = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() && isFolder(file);
  const target = leadsOut ? realpathSync(file) : undefined;
  const root = target && realpathSync(base);
  return target && root && !isInside(root, target) && !isInside(target, root) ? [file, ...visibleFiles(file)] : [file];
}

/** The files that a candidate is made of: its `source` globs, or else the work tree. */
export function sourceFiles(fixture: Fixture): string[] {
  const { folder, candidate } = fixture;
  const base = inGit(fixture) ? fixture.root : folder;
  const visible = once(() => workTree(fixture));
  const globs = candidate.sourceGlobs ?? [];
  const chosen = globs
    .filter((glob) => !glob.startsWith("!"))
    .flatMap((glob) => {
      const found = matches(glob, folder);
      if (found.length === 0) {
        throw new CutoverError("input", `no file matches the candidate's source "${glob}"`, {
          position: { file: fixture.file },
          mend: "Paths are relative to the fixture's file.",
        });
      }
      if (found.length === 1) return found;
      const unignored = found.filter((file) => visible().has(file) || !isInside(base, file));
      // A glob that finds only ignored files, such as a build, was written to mean them.
      return unignored.length > 0 ? unignored : found;
    });
  const excluded = new Set(
    globs.filter((glob) => glob.startsWith("!")).flatMap((glob) => matches(glob.slice(1), folder)),
  );
  const files = (chosen.length > 0 ? chosen : [...visible()]).flatMap((file) => throughLink(file, base));
  return [...new Set([...files, ...entryFiles(fixture, base)])].filter(
    (file) => !excluded.has(file) && !LEFT_BY_A_RUN.test(file),
  );
}
