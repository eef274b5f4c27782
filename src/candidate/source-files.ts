import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { CutoverError } from "../model/errors.ts";
import type { Fixture } from "../model/fixture.ts";
import { isInside } from "../packet/replace-file.ts";
import { isFile, withImports } from "../pins/code.ts";
import { visibleFiles } from "./listing.ts";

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

/** What the fixture plainly runs, though it may lie outside the work tree or the globs. */
function entryFiles({ candidate: { source, sourceGlobs }, folder }: Fixture, base: string): string[] {
  const isOutside = (file: string): boolean => !sourceGlobs && !isInside(base, file);
  if ("file" in source) return [source.file, ...[...withImports([source.file]).keys()].filter(isOutside)];
  const words = source.kind === "command" ? source.command.split(/[\s"'=;&|]+/) : [];
  const scripts = words.filter((word) => SCRIPT.test(word)).map((word) => resolve(folder, word));
  return [...withImports(scripts.filter(isFile)).keys()].filter(isOutside);
}

/** The files that a candidate is made of: its `source` globs, or else the work tree. */
export function sourceFiles(fixture: Fixture): string[] {
  const { folder, candidate } = fixture;
  const base = inGit(fixture) ? fixture.root : folder;
  const visible = workTree(fixture);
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
      const unignored = found.filter((file) => visible.has(file) || !isInside(base, file));
      // A glob that finds only ignored files, such as a build, was written to mean them.
      return unignored.length > 0 ? unignored : found;
    });
  const excluded = new Set(
    globs.filter((glob) => glob.startsWith("!")).flatMap((glob) => matches(glob.slice(1), folder)),
  );
  const files = (chosen.length > 0 ? chosen : [...visible]).filter((file) => !excluded.has(file));
  return [...new Set([...files, ...entryFiles(fixture, base)])];
}
