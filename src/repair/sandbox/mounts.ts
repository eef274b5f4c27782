import { existsSync, realpathSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { isInside } from "../../packet/replace-file.ts";
import { globalSettings, standInFor } from "./global-settings.ts";
import type { Sandbox } from "./sandbox.ts";
import { homeOf, toolchainOf } from "./toolchain.ts";

export const ISOLATION = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];

/** Where a command runs. A Workspace is one. */
export interface Place {
  sandbox: Sandbox;
  root: string;
  /** The copy is mounted over this path too, so that whatever names the original reaches the copy. */
  origin: string;
  scratch: string;
  lent: { path: string; from: string }[];
  surroundings: string[];
  virtualEnvs: string[];
}

/** What a command may reach beyond the copy and the toolchain. */
export interface Access {
  /** For installs and live checks. Without it there is only a loopback of the command's own. */
  network?: boolean;
  /** Further files and folders, at their own absolute paths. Those that do not exist are passed over. */
  readable?: string[];
  writable?: string[];
}

type Mount = { at: string; words: string[] };

const bind = (how: string, from: string, at = from): Mount => ({ at, words: [how, from, at] });
const overlay = (from: string, at = from): Mount => ({ at, words: ["--overlay-src", from, "--tmp-overlay", at] });
const empty = (at: string): Mount => ({ at, words: ["--tmpfs", at] });

/** A command may have put a link in the place of a folder of the copy. */
export const isPlainFolder = (path: string): boolean => existsSync(path) && realpathSync(path) === path;

/** The root of the copy, as a command sees it. */
export const seenRoot = (place: Place): string => (place.sandbox.confines ? place.origin : place.root);

/** Covers the global settings wherever a mounted folder shows them, unless the command was given that very file. */
function coveredSettings({ sandbox, scratch, origin }: Place, bound: string[], readable: string[]): Mount[] {
  const given = readable.map((path) => realpathSync(path));
  const files = globalSettings(sandbox.env).filter((file) => !given.includes(file) && !isInside(origin, file));
  return bound.flatMap((folder) => {
    const real = realpathSync(folder);
    return files
      .filter((file) => isInside(real, file))
      .map((file) => bind("--ro-bind", standInFor(file, scratch), join(folder, relative(real, file))));
  });
}

/** The arguments of bubblewrap, up to the command. */
export function confinement(place: Place, { network, readable = [], writable = [] }: Access, cwd: string): string[] {
  const { sandbox, origin, root, lent } = place;
  const home = homeOf(sandbox.env);
  const interpreters = place.virtualEnvs.map((path) =>
    join(lent.find((each) => each.path === path)?.from ?? join(root, path), "bin/python"),
  );
  const { programs, caches } = toolchainOf(sandbox.env, interpreters);
  const emptied = [...new Set(["/tmp", "/var/tmp", home])].filter((path) => path !== "/");
  const realHome = existsSync(home) ? realpathSync(home) : home;
  const isSafe = (path: string): boolean => {
    const real = realpathSync(path);
    const holdsHome = isInside(real, realHome) && !/^\/(usr|opt)$/.test(path);
    return !holdsHome && !emptied.includes(real) && !isInside(origin, real) && !isInside(origin, path);
  };
  const existing = (paths: string[]): string[] => paths.map((path) => resolve(path)).filter(existsSync);
  // Test runners keep their caches in the nearest node_modules, which may lie above the repository.
  const hoisted = place.surroundings.filter((path) => basename(path) === "node_modules");
  const shown = [...existing([...programs, ...place.surroundings]).filter(isSafe), ...existing(readable)];
  const isCovered = (path: string): boolean =>
    shown.some(
      (other) => path.startsWith(`${other}/`) && !emptied.some((gap) => isInside(other, gap) && isInside(gap, path)),
    );
  const bound = [...new Set(shown)].filter((path) => !isCovered(path));
  const mounts = [
    ...emptied.map(empty),
    ...bound.map((path) => bind("--ro-bind", path)),
    ...coveredSettings(place, bound, existing(readable)),
    ...[...new Set(existing([...caches, ...hoisted]))]
      .filter((path) => isSafe(path) && !writable.some((folder) => isInside(folder, path)))
      .map((path) => (sandbox.overlays ? overlay(path) : bind("--ro-bind", path))),
    ...existing(writable).map((path) => bind("--bind", path)),
    bind("--bind", root),
    bind("--bind", root, origin),
    ...lent
      .filter(({ path }) => isPlainFolder(join(root, path)))
      .map(({ path, from }) => overlay(from, join(origin, path))),
  ];
  // A folder is mounted before what lies in it.
  mounts.sort((left, right) => left.at.split("/").length - right.at.split("/").length);
  return [
    ...ISOLATION,
    ...(network ? ["--share-net"] : []),
    ...["--proc", "/proc", "--dev", "/dev"],
    ...mounts.flatMap(({ words }) => words),
    ...["--remount-ro", "/", "--chdir", join(origin, cwd), "--"],
  ];
}
