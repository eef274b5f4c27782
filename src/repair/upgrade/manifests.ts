import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { listFiles } from "../source/files.ts";
import { readCargo } from "./cargo/read.ts";
import { readGo } from "./go/read.ts";
import { readMaven } from "./maven/read.ts";
import { readNpm } from "./npm/read.ts";
import type { EcosystemName, Project } from "./project.ts";
import { readPython } from "./python/read.ts";
import { Files, type Unreadable } from "./text/files.ts";

const READERS = { npm: readNpm, python: readPython, go: readGo, cargo: readCargo, maven: readMaven };
/** What an install writes where the project keeps no lock file. */
const NEW_LOCKS = ["Cargo.lock", "yarn.lock"];
const OTHER_PEOPLES = /(^|\/)(vendor|\.tox|\.yarn)\//;

/** `names` are relative to `root`, with forward slashes. */
export const filesOf = (root: string, names = listFiles(root)): Files =>
  new Files(
    root,
    names.filter((name) => !OTHER_PEOPLES.test(name)),
  );

/** A manifest or lock file that cannot be read is left in `files.unreadable`. */
export const readProjects = (files: Files): Project[] => Object.values(READERS).flatMap((read) => read(files));

/** A project as it stands in a copy. */
export function readProjectAgain(root: string, { ecosystem, folder, manifests, locks }: Project): Project | undefined {
  const made = NEW_LOCKS.map((name) => posix.join(folder, name)).filter((name) => existsSync(join(root, name)));
  return READERS[ecosystem](new Files(root, [...manifests, ...locks, ...made])).find((each) => each.folder === folder);
}

export interface DeclaredPackage {
  ecosystem: EcosystemName;
  /** Python's in their normal form; Maven's as `group:artifact`. */
  name: string;
  /** The locked or pinned version, else the range as written, else empty. */
  version: string;
  /** True if `version` is one version, and no range. */
  exact: boolean;
  file: string;
  line: number;
}

/** Every package that a repository's manifests name. It runs nothing and asks no registry. */
export function listPackages(
  root: string,
  names?: string[],
): { packages: DeclaredPackage[]; unreadable: Unreadable[] } {
  const files = filesOf(root, names);
  const packages = readProjects(files).flatMap(({ ecosystem, declarations }) =>
    declarations.map(({ name, locked, wanted, file, line }) => ({
      ecosystem,
      name,
      // A URL in place of a range may hold a password.
      version: locked ?? (wanted.includes("/") ? "" : wanted),
      exact: locked !== undefined,
      file,
      line,
    })),
  );
  return { packages, unreadable: files.unreadable };
}
