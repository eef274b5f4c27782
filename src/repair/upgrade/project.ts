export type EcosystemName = "npm" | "python" | "go" | "cargo" | "maven";

/** A stretch of a manifest's text. */
export interface Span {
  file: string;
  start: number;
  end: number;
}

/** One place where a manifest asks for a package. */
export interface Declaration {
  /** As the registry knows it. For Maven, `group:artifact`. */
  name: string;
  /** The name that the project uses, where it gave the package another. */
  alias?: string;
  file: string;
  line: number;
  /** The version or range as written; empty where there is none. */
  wanted: string;
  /** Where `wanted` stands. */
  span?: Span;
  /** What the lock file or an exact pin makes of it. */
  locked?: string;
  /** A registry that the manifest names for this package. */
  registry?: string;
  /** Why it cannot be upgraded. */
  skip?: string;
}

export type Tool = "npm" | "pnpm" | "yarn" | "yarn-berry" | "pip" | "uv" | "poetry" | "go" | "cargo" | "maven";

/** What one install covers: a manifest, or a workspace with its members. Every path is relative to the repository. */
export interface Project {
  ecosystem: EcosystemName;
  tool: Tool;
  folder: string;
  /** The first is the one in `folder`. */
  manifests: string[];
  locks: string[];
  declarations: Declaration[];
}

/** A package of one project, at one version, with every place that declares it. */
export interface Dependency {
  name: string;
  declarations: [Declaration, ...Declaration[]];
}

/** The smallest change that can be tried. It has several dependencies only if they share a version property. */
export interface Upgrade {
  project: Project;
  dependencies: [Dependency, ...Dependency[]];
  from: string;
  to: string;
  /** Releases above `to`, which the new range must not let in. */
  newer: string[];
}

export const namesOf = (upgrades: Upgrade[]): string[] =>
  upgrades.flatMap(({ dependencies }) => dependencies.map(({ name }) => name));
