import { accessSync, constants, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sha256 } from "../../model/hash.ts";
import { isFile } from "../../pins/code.ts";
import { findProgram, searchPath } from "./toolchain.ts";

/** Where an installation keeps settings that may hold a registry's login. */
const IN_INSTALLATION = ["etc/npmrc", "etc/yarnrc", "conf/settings.xml", "pip.conf", ".condarc", "etc/gitconfig"];
const NAMING_A_FILE = /^(npm_config_(user|global)config|PIP_CONFIG_FILE|NETRC)$/i;
const NAMING_AN_INSTALLATION = /^((npm_config_|CONDA_)?PREFIX|MAVEN_HOME|M2_HOME|VIRTUAL_ENV)$/i;

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** A version manager keeps its other versions beside the one in use. */
const withOtherVersions = (prefix: string): string[] =>
  /^v?\d/.test(basename(prefix)) && isReadable(dirname(prefix))
    ? readdirSync(dirname(prefix)).map((name) => join(dirname(prefix), name))
    : [prefix];

/** The package managers' settings that lie among the toolchains, where a check could read them. */
export function globalSettings(env: NodeJS.ProcessEnv): string[] {
  const named = (pattern: RegExp): string[] =>
    Object.entries(env).flatMap(([name, value]) => (pattern.test(name) && value?.startsWith("/") ? [value] : []));
  const programs = [process.execPath, ...["node", "mvn", "python3"].flatMap((name) => findProgram(name, env) ?? [])];
  const installations = [
    ...["/usr", "/usr/local", ...named(NAMING_AN_INSTALLATION), ...searchPath(env).map(dirname)],
    ...programs.flatMap((program) => withOtherVersions(dirname(dirname(realpathSync(program))))),
  ];
  const files = [
    ...["/etc/maven/settings.xml", ...named(NAMING_A_FILE)],
    ...[...new Set(installations)].flatMap((folder) => IN_INSTALLATION.map((name) => join(folder, name))),
  ];
  return [
    ...new Set(
      files
        .filter(isFile)
        .filter(isReadable)
        .map((file) => realpathSync(file)),
    ),
  ];
}

/** Writes what a check sees in place of such a file. Maven refuses an empty one, and has to find its downloads. */
export function standInFor(file: string, scratch: string): string {
  const settings = file.endsWith(".xml") ? readFileSync(file, "utf8").replace(/<!--[\s\S]*?-->/g, "") : undefined;
  const downloads = settings?.match(/<localRepository>[^<]*<\/localRepository>/)?.[0] ?? "";
  const standIn = join(scratch, `settings-${sha256(file)}`);
  writeFileSync(standIn, settings === undefined ? "" : `<settings>${downloads}</settings>`);
  return standIn;
}
