import { visibleFiles } from "../../candidate/listing.ts";
import { portablePath } from "../../pins/code.ts";
import { readCargo } from "./cargo/read.ts";
import { readGo } from "./go/read.ts";
import { readMaven } from "./maven/read.ts";
import { readNpm } from "./npm/read.ts";
import type { EcosystemName, Project } from "./project.ts";
import { readPython } from "./python/read.ts";
import { Files, type Unreadable } from "./text/files.ts";

const READERS = [readNpm, readPython, readGo, readCargo, readMaven];
const OTHER_PEOPLES = /(^|\/)(vendor|site-packages|\.venv|\.tox|\.yarn)\//;

/** `names` are relative to `root`, with forward slashes. */
export const filesOf = (root: string, names = visibleFiles(root).map((file) => portablePath(root, file))): Files =>
  new Files(
    root,
    names.filter((name) => !OTHER_PEOPLES.test(name)),
  );

/** A manifest or lock file that cannot be read is left in `files.unreadable`. */
export const readProjects = (files: Files): Project[] => READERS.flatMap((read) => read(files));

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
