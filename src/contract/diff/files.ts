import { existsSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { projectRoot } from "../../fixture/find.ts";
import type { ContractChange } from "../../model/change.ts";
import type { ContractSource } from "../../model/contract.ts";
import { CutoverError } from "../../model/errors.ts";
import { ContractFiles, folderShelf, realPath } from "../files.ts";
import { loadFrom } from "../load.ts";
import { findChanges } from "./diff.ts";
import { gitShelf } from "./git.ts";

export interface DiffFilesOptions {
  /** Each a file, or `git-ref:path`. */
  old: string;
  new: string;
  cwd?: string | undefined;
}

export interface FileDiff {
  changes: ContractChange[];
  old: ContractSource;
  new: ContractSource;
}

/** The way from a folder to a file in it. */
function within(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return path.split(sep)[0] === ".." || isAbsolute(path) ? undefined : path.replaceAll(sep, "/");
}

export const namesRevision = (argument: string, cwd: string): boolean =>
  argument.indexOf(":") > 0 && !isAbsolute(argument) && !existsSync(resolve(cwd, argument));

function shelfFor(argument: string, cwd: string) {
  if (/^https?:\/\//i.test(argument)) {
    throw new CutoverError("usage", "a contract is never fetched from a URL", {
      mend: "Download it, and name the file.",
    });
  }
  if (namesRevision(argument, cwd)) return gitShelf(argument, cwd);
  const file = realPath(resolve(cwd, argument));
  // Its references may reach all of its project, and all of the current folder if that holds the project.
  const project = projectRoot(dirname(file));
  return folderShelf(within(cwd, project) === undefined || project !== dirname(file) ? project : cwd, file);
}

async function open(argument: string, cwd: string): Promise<{ files: ContractFiles; source: ContractSource }> {
  const { shelf, entry } = shelfFor(argument, cwd);
  const files = new ContractFiles(shelf);
  try {
    return { files, source: await loadFrom(files, entry) };
  } catch (error) {
    // With a column, the line would be quoted from the disk, where a revision's file is not.
    if (error instanceof CutoverError && namesRevision(argument, cwd)) delete error.position?.column;
    throw error;
  }
}

/** Reads two contracts, and gives their changes with source lines. */
export async function diffFiles({ cwd: given = process.cwd(), ...named }: DiffFilesOptions): Promise<FileDiff> {
  const cwd = realPath(given);
  const opened = { old: await open(named.old, cwd), new: await open(named.new, cwd) };
  const sources = { old: opened.old.source, new: opened.new.source };
  const found = findChanges(sources);
  for (const side of ["old", "new"] as const) {
    const positions = opened[side].files.locateAll(found.flatMap(({ nodes }) => nodes[side] ?? []));
    for (const { change, nodes } of found) {
      const position = nodes[side] && positions.get(nodes[side]);
      if (position)
        change.source[side] = {
          ...position,
          file: (isAbsolute(position.file) && within(cwd, position.file)) || position.file,
        };
    }
  }
  return { changes: found.map(({ change }) => change), ...sources };
}
