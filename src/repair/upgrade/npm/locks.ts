import { posix } from "node:path";
import semver from "semver";
import { parse as parseYaml } from "yaml";
import type { Tool } from "../project.ts";
import type { Files } from "../text/files.ts";

/** The locked version of what a member (by its folder, from the lock file's) declares under a key, with a range. */
export type Lookup = (member: string, key: string, range: string) => string | undefined;

type Versions = Record<string, { version?: string } | undefined>;

/** Where Node looks for a package from a folder, the nearest first. */
export const searchPath = (member: string, key: string): string[] => [
  posix.join(member, "node_modules", key),
  ...(member === "." ? [] : searchPath(posix.dirname(member), key)),
];

function npmLock(text: string): Lookup {
  const { packages, dependencies }: { packages?: Versions; dependencies?: Versions } = JSON.parse(text);
  if (!packages) return (_member, key) => dependencies?.[key]?.version?.replace(/^npm:.+@/, "");
  return (member, key) =>
    searchPath(member, key)
      .map((path) => packages[path])
      .find(Boolean)?.version;
}

type Importer = Record<string, Record<string, string | { version: string } | undefined> | undefined>;

function pnpmLock(text: string): Lookup {
  // The lists of every package are most of the file, and of no use here. Newer locks put pnpm's own lock first.
  const own = text
    .trimStart()
    .split(/^---\r?\n/m)
    .at(-1) as string;
  const lock: Importer & { importers?: Record<string, Importer> } =
    parseYaml(own.split(/^packages:/m)[0] as string, { schema: "failsafe" }) ?? {};
  return (member, key) => {
    const importer = lock.importers?.[member] ?? lock;
    const entry =
      importer.dependencies?.[key] ?? importer.devDependencies?.[key] ?? importer.optionalDependencies?.[key];
    const version = typeof entry === "string" ? entry : entry?.version;
    return version && /(?:^|[@/])(\d+\.\d+\.\d+[^(_]*)/.exec(version)?.[1];
  };
}

function yarnLock(text: string): Lookup {
  const versions = new Map<string, string>();
  for (const [, keys = "", version = ""] of text.matchAll(
    /^ ?([^\s#].*):\r?\n(?: {2}.*\r?\n)*? {2}version:? "?([^"\s]+)/gm,
  ))
    for (const key of keys.replaceAll('"', "").split(", ")) versions.set(key, version);
  return (_member, key, range) => versions.get(`${key}@${range}`) ?? versions.get(`${key}@npm:${range}`);
}

export function readLock(files: Files, tool: Tool, lock: string | undefined): Lookup {
  if (!lock) return () => undefined;
  const lookup = files.parse(lock, tool === "npm" ? npmLock : tool === "pnpm" ? pnpmLock : yarnLock);
  return (...place) => semver.valid(lookup(...place)) ?? undefined;
}
