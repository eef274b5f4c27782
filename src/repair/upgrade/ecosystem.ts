import type { Notes } from "./changelog/entries.ts";
import type { Dependency, Project, Upgrade } from "./project.ts";
import type { SettingsPlaces } from "./tools/settings.ts";
import type { Shell } from "./tools/shell.ts";
import type { Scheme } from "./versions.ts";

export interface Query {
  dependency: Dependency;
  /** For a tool that can name only the newest version: the first one that is too high. */
  ceiling: number[] | undefined;
  prereleases: boolean;
}

export interface Releases {
  versions: string[];
  /** The one that the publisher recommends, if the registry has such a tag. */
  latest?: string;
  /** Something newer that no change of version can reach. */
  beyond?: string;
}

/** What an installed package says of itself. */
export interface Description {
  notes: Notes[];
  /** Addresses that may name its repository. */
  links: string[];
  /** How source code names it, if not by the package's name. */
  imports?: string[];
  isEsmOnly?: boolean;
  hasInstallScript?: boolean;
  /** A runtime that it asks for and that this machine does not have. */
  unmetRuntime?: string;
}

/** All that differs between ecosystems. A method that runs a tool throws a ToolFailure if the tool fails. */
export interface Ecosystem {
  scheme: Scheme;
  settings: SettingsPlaces;
  /** An answer for each query, in order; an Error where the registry gave none. */
  releases(shell: Shell, queries: Query[]): Promise<(Releases | Error)[]>;
  /** What to write in place of `wanted`, in the same style. */
  rewrite(wanted: string, upgrade: Upgrade): string;
  /** Brings the lock file in line with the rewritten manifests, and downloads all that the checks need. */
  install(shell: Shell, upgrades: Upgrade[]): Promise<void>;
  /** In a failed install: the versions do not fit together. No other failure of an install is held against them. */
  conflict: RegExp;
  /** In a failed check: it lacked a download, which says nothing about the upgrade. */
  starved?: RegExp;
  /** The version that the checks will really get. `after` is the project as the install left it. */
  installed(shell: Shell, dependency: Dependency, after: Project | undefined): string | undefined;
  describe(shell: Shell, dependency: Dependency, version: string): Promise<Description>;
  /** What a check needs to find the installed packages. None of it holds a credential. */
  forChecks(shell: Shell): { env: Record<string, string>; readable?: string[]; writable?: string[]; path?: string };
}

/** The version that the lock file, or the manifest of a tool that has none, now gives a dependency. */
export function lockedIn(after: Project | undefined, { name, declarations: [first] }: Dependency): string | undefined {
  return after?.declarations.find(
    (each) => each.name === name && each.file === first.file && each.alias === first.alias && each.locked,
  )?.locked;
}
