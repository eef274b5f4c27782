import {
  constants,
  copyFileSync,
  type Dirent,
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { git } from "../../candidate/listing.ts";
import { isInside } from "../../packet/replace-file.ts";

/** Made again when needed. A stale one could stand in for a patched file. */
const CACHES = /^(__pycache__|\.(pytest_cache|mypy_cache|ruff_cache|tox|nox|gradle|turbo|parcel-cache))$/;
const ENV_FILE = /^\.env(\.|rc$|$)/;

export interface Copied {
  /** Each `node_modules` and virtual environment, from the root. */
  dependencies: string[];
  /** Where links lead that leave the tree. */
  linkedOut: string[];
  /** Ignored `.env` files, which hold someone's own secrets. */
  withheld: string[];
}

interface CopyOptions {
  withDependencies: boolean;
  /** Git is asked only there. In a copy, a check could have left settings that make git run its code. */
  isOriginal: boolean;
}

export const isVirtualEnv = (folder: string): boolean => existsSync(join(folder, "pyvenv.cfg"));

const isBuildOutput = (name: string, siblings: Dirent[]): boolean =>
  name === "target" && siblings.some((each) => each.name === "Cargo.toml" || each.name === "pom.xml");

/** Copies a tree, less git's folder and caches. Links stay links, and one into the tree leads into the copy. */
export function copyTree(from: string, to: string, { withDependencies, isOriginal }: CopyOptions): Copied {
  const copied: Copied = { dependencies: [], linkedOut: [], withheld: [] };

  function copyLink(path: string): void {
    const target = resolve(from, dirname(path), readlinkSync(join(from, path)));
    const staysInside = isInside(from, target);
    if (!staysInside) copied.linkedOut.push(target);
    symlinkSync(staysInside ? relative(dirname(join(from, path)), target) || "." : target, join(to, path));
  }

  function copyFile(path: string): void {
    copyFileSync(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
    // Build tools tell by the times that a patched file is newer than its output.
    const { atime, mtime } = statSync(join(from, path));
    utimesSync(join(to, path), atime, mtime);
  }

  /** Several checkouts may share one installation through a link. */
  function leadsToDependencies(path: string): boolean {
    const target = existsSync(join(from, path)) ? realpathSync(join(from, path)) : from;
    const isModules = [path, target].every((each) => basename(each) === "node_modules");
    return !isInside(from, target) && (isModules || isVirtualEnv(target));
  }

  function addDependencies(path: string): void {
    copied.dependencies.push(path);
    if (withDependencies) copyFolder(path, true);
  }

  function copyFolder(folder: string, inDependencies: boolean): void {
    mkdirSync(join(to, folder));
    const entries = readdirSync(join(from, folder), { withFileTypes: true });
    for (const entry of entries) {
      const { name } = entry;
      const path = join(folder, name);
      if (name === ".git") continue;
      try {
        if (isOriginal && !inDependencies && !entry.isDirectory() && ENV_FILE.test(name) && isIgnored(from, path))
          copied.withheld.push(path);
        else if (entry.isSymbolicLink() && isOriginal && !inDependencies && leadsToDependencies(path))
          addDependencies(path);
        else if (entry.isSymbolicLink()) copyLink(path);
        else if (entry.isFile()) copyFile(path);
        else if (!entry.isDirectory()) continue;
        else if (inDependencies) copyFolder(path, true);
        else if (name === "node_modules" || isVirtualEnv(join(from, path))) addDependencies(path);
        else if (!CACHES.test(name) && !isBuildOutput(name, entries)) copyFolder(path, false);
      } catch (error) {
        // Such as a database's folder that a container owns. The user's own tests cannot read it either.
        if (!/^(EACCES|ENOENT)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
      }
    }
  }

  copyFolder("", false);
  return copied;
}

const isIgnored = (root: string, path: string): boolean => git(root, "check-ignore", "--", `./${path}`) !== undefined;
