import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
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

const isWithin = (folder: string, file: string): boolean => {
  const path = relative(folder, file);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
};

/** How far a contract's references may reach: its repository, else the current folder if it is in it, else its own. */
function projectOf(file: string, cwd: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return isWithin(cwd, file) ? cwd : dirname(file);
}

function shelfFor(argument: string, cwd: string) {
  const file = resolve(cwd, argument);
  if (!existsSync(file) && /^[a-z]+:\/\//i.test(argument)) {
    throw new CutoverError("usage", "a contract is never fetched from a URL", {
      mend: "Download it, and name the file.",
    });
  }
  if (!existsSync(file) && !isAbsolute(argument) && argument.indexOf(":") > 0) return gitShelf(argument, cwd);
  const [real, here] = [realPath(file), realPath(cwd)];
  const { shelf, entry } = folderShelf(projectOf(real, here), real);
  const label = (name: string) => {
    const path = shelf.label(name);
    return isWithin(here, path) ? relative(here, path).replaceAll(sep, "/") : path;
  };
  return { shelf: { ...shelf, label }, entry };
}

async function open(argument: string, cwd: string): Promise<{ files: ContractFiles; source: ContractSource }> {
  const { shelf, entry } = shelfFor(argument, cwd);
  const files = new ContractFiles(shelf);
  return { files, source: await loadFrom(files, entry) };
}

/** Reads two contracts, and gives their changes with source lines. */
export async function diffFiles({ cwd = process.cwd(), ...named }: DiffFilesOptions): Promise<FileDiff> {
  const opened = { old: await open(named.old, cwd), new: await open(named.new, cwd) };
  const sources = { old: opened.old.source, new: opened.new.source };
  const found = findChanges(sources);
  for (const side of ["old", "new"] as const) {
    const placed = found.flatMap(({ change, nodes }) => (nodes[side] ? [{ change, node: nodes[side] }] : []));
    const positions = opened[side].files.locateAll(placed.map(({ node }) => node));
    for (const { change, node } of placed) change.source[side] = positions.get(node);
  }
  return { changes: found.map(({ change }) => change), ...sources };
}
