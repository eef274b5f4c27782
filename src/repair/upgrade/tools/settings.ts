import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isInside } from "../../../packet/replace-file.ts";
import { isFile } from "../../../pins/code.ts";
import { isCredentialName, isSecretVariable } from "../../../redact/patterns.ts";
import { KEY_VARIABLE, PASSPHRASE_VARIABLE } from "../../../signing/variables.ts";
import { globalSettings } from "../../sandbox/global-settings.ts";
import { homeOf } from "../../sandbox/toolchain.ts";
import { foldersAbove } from "../../workspace/surroundings.ts";
import type { Project } from "../project.ts";
import { credentialsIn, VARIABLE } from "./credentials.ts";

/** Where an ecosystem's tools learn of registries and logins. */
export interface SettingsPlaces {
  variables: RegExp;
  /** From the home folder, or absolute. `~/.config` follows XDG_CONFIG_HOME. */
  user(env: NodeJS.ProcessEnv): (string | undefined)[];
  /** In the project's folder, or one above it. */
  project: string[];
}

/** The user's own set-up for one project's tools. Only lookups and installs get it. */
export interface Settings {
  env: Record<string, string>;
  readable: string[];
  /** The settings files that lie in the repository. */
  own: string[];
  secrets: string[];
}

const SHARED_FILES = [".netrc", ".gitconfig", ".git-credentials", ".config/git/config"];
const SHARED_VARIABLES = /^(NETRC|XDG_CONFIG_HOME|GIT_CONFIG_(GLOBAL|NOSYSTEM)|GIT_SSL_\w+)$/;
const ABSOLUTE_PATH = /(?<=^|[=\s"'>,]|file:\/\/)\/[^/\s"'<>,][^\s"'<>,]*/gm;

const textOf = (file: string): string => readFileSync(file, "utf8");

export function settingsFor(
  { root, origin }: { root: string; origin: string },
  project: Project,
  places: SettingsPlaces,
  env: NodeJS.ProcessEnv,
  /** Someone else's settings could send any variable that they name to any host. */
  isForeign: boolean,
): Settings {
  const home = homeOf(env);
  const config = env.XDG_CONFIG_HOME || join(home, ".config");
  const inFolders = (folders: string[]): string[] =>
    folders.flatMap((folder) => places.project.map((name) => join(folder, name)));
  const users = [
    ...places.user(env),
    ...SHARED_FILES,
    ...globalSettings(env),
    env.NETRC,
    env.GIT_CONFIG_GLOBAL,
    ...inFolders(foldersAbove(origin)),
  ]
    .flatMap((name) =>
      name ? (name.startsWith("/") ? name : join(home, name).replace(join(home, ".config"), config)) : [],
    )
    .filter(isFile);
  const folders = project.manifests
    .flatMap((file) => foldersAbove(join(root, file)))
    .filter((at) => isInside(root, at));
  const own = inFolders([...new Set(folders)]).filter(isFile);
  const texts = [...users, ...own].map(textOf);
  const manifests = [...project.manifests, ...project.locks].map((file) => textOf(join(root, file)));
  const requirements = manifests.filter((_, index) => project.manifests[index]?.endsWith(".txt"));
  const naming = isForeign ? users.map(textOf) : [...texts, ...requirements];
  const named = new Set(naming.flatMap((text) => [...text.matchAll(VARIABLE)].map(([, name]) => name)));
  const passed = Object.entries(env).flatMap(([name, value]): [string, string][] => {
    const isWanted = named.has(name) || places.variables.test(name) || SHARED_VARIABLES.test(name);
    return value !== undefined && isWanted && name !== KEY_VARIABLE && name !== PASSPHRASE_VARIABLE
      ? [[name, value]]
      : [];
  });
  // Certificates and local indexes. Only the user may point at them: a repository could name any file.
  const mentioned = [...users.map(textOf), ...passed.filter(([name]) => !named.has(name)).map(([, value]) => value)]
    .flatMap((text) => text.match(ABSOLUTE_PATH) ?? [])
    .filter((path) => existsSync(path) && !/^\/(dev|proc)\//.test(path) && !isInside(origin, path))
    .filter((path) => ![home, origin, "/tmp", "/var/tmp"].some((kept) => isInside(path, kept)));
  const secrets = [
    ...texts.flatMap((text) => credentialsIn(text, "settings", env)),
    ...[...manifests, ...passed.map(([, value]) => value)].flatMap((text) => credentialsIn(text, "manifest", env)),
    ...passed.flatMap(([name, value]) =>
      value.length >= 6 && (isCredentialName(name) || isSecretVariable(name, value)) ? [value] : [],
    ),
  ];
  return {
    env: Object.fromEntries(passed),
    readable: [...users, ...mentioned],
    own: own.map((file) => posix.relative(root, file)),
    secrets: [...new Set(secrets)],
  };
}
