export interface Identifier {
  /** A `name` is anything else that code spells out, such as a parameter. A `runtime` is an image or a toolchain. */
  type: "model" | "host" | "endpoint" | "api-version" | "package" | "runtime" | "name";
  /** An endpoint is a path, which may have `{parameters}` and end in `/*`. */
  value: string;
  /** Of an endpoint. */
  method?: string;
  /** Of an endpoint. For an API version such as `v1`, its host or its provider's name. */
  host?: string;
  /** The Kubernetes kind that an API version is retired for. */
  resource?: string;
  /** Of a package, as a package URL names it: `npm`, `pypi`, `golang`, `cargo`, `maven`. */
  ecosystem?: string;
  /** Of a package or a runtime: the versions that are meant, as a semver range. */
  versions?: string;
}

/** Each is a day in UTC, as `2025-06-30`. */
export interface NoticeDates {
  announced?: string;
  deprecated?: string;
  shutdown?: string;
}

/** An `advance-notice` says that something will be deprecated, and not when. */
export type NoticeKind = "deprecation" | "shutdown" | "advance-notice" | "release" | "note";

/** What a feed says of one or more things that share their fate. */
export interface Announcement {
  /** The feed's own. */
  id?: string;
  title: string;
  kind: NoticeKind;
  provider?: string;
  identifiers: Identifier[];
  dates: NoticeDates;
  /** Where a product's releases take the place of dates. */
  releases?: { of?: string; deprecated?: string; removed?: string };
  /** Alternatives, in the feed's order. */
  replacements: string[];
  link?: string;
}

export interface Notice extends Omit<Announcement, "link"> {
  id: string;
  /** The announcement's link, or else its feed. */
  source: string;
  /** The feeds that hold it. */
  feeds: string[];
}

export interface NoticeUsage {
  /** As it was named. */
  repository: string;
  file: string;
  line: number;
  kind: "runtime" | "configuration" | "test";
  /** As the file writes it. The rest of the line is never shown, since it may hold a secret. */
  identifier: string;
}

/** A usage with its offsets in the file. */
export interface Located extends NoticeUsage {
  start: number;
  end: number;
  of: Identifier;
}

export interface JudgedNotice<Usage = NoticeUsage> extends Notice {
  status: "needs-you" | "watching";
  reason: string;
  usages: Usage[];
}

export interface FeedReport {
  feed: string;
  notices: number;
  warnings: string[];
  /** Why it could not be read whole. */
  error?: string;
  /** With an error: when the copy that stands in for it was read. */
  keptFrom?: string;
}

export interface NoticesOptions {
  repositories: string[];
  /** Files, URLs and packets, beside those that each repository subscribes to. */
  feeds?: string[];
  /** The day to judge by, as `2025-06-30`. */
  today?: string;
  /** Add `feeds` to each repository's subscriptions. */
  subscribe?: boolean;
  /** Ids of notices to dismiss in each repository, for this `reason`. */
  dismiss?: string[];
  reason?: string;
  /** Write a plan for `migrate apply` to `out`: for the notices in `only`, or else for all that need you. */
  fix?: boolean;
  only?: string[];
  out?: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface NoticesResult {
  format: 1;
  today: string;
  /** False if a feed could not be read, so that a notice may be missing. */
  complete: boolean;
  /** Those that need you come first, the earliest shutdown at the top. */
  notices: (JudgedNotice & { usageCount: number })[];
  dismissed: { id: string; repository: string; reason?: string; usages: number }[];
  feeds: FeedReport[];
  repositories: { repository: string; files: number; skipped: { file: string; reason: string }[] }[];
  /** With `fix`. */
  plan?: { file: string; actions: string[]; questions: string[]; uncertain: string[] };
}
