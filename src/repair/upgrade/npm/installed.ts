import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import semver from "semver";
import { CHANGELOG, packageText, shippedNotes } from "../changelog/shipped.ts";
import type { Description } from "../ecosystem.ts";
import type { Dependency } from "../project.ts";
import { orFailure, type Shell } from "../tools/shell.ts";
import { searchPath } from "./locks.ts";

interface PackageJson {
  version?: string;
  type?: string;
  main?: string;
  exports?: unknown;
  bin?: unknown;
  scripts?: Record<string, string>;
  engines?: { node?: string };
  repository?: string | { url?: string };
}

/** Under Plug'n'Play a package is a zip file, which only Yarn's own Node can look into. */
const UNZIP = `const [key, from, to] = process.argv.slice(1), fs = require("fs");
const folder = require("pnpapi").resolveToUnqualified(key, from + "/");
for (const name of fs.readdirSync(folder))
  if (name === "package.json" || ${CHANGELOG}.test(name)) fs.writeFileSync(to + "/" + name, fs.readFileSync(folder + "/" + name));`;

export const isPlugAndPlay = (shell: Shell): boolean => existsSync(shell.real(".pnp.cjs"));

const placeOf = (shell: Shell, { name, declarations: [{ alias, file }] }: Dependency) => ({
  key: alias ?? name,
  member: posix.relative(shell.project.folder, posix.dirname(file)) || ".",
});

function folderOf(shell: Shell, dependency: Dependency): string | undefined {
  const { member, key } = placeOf(shell, dependency);
  return searchPath(member, key)
    .map((path) => shell.real(path))
    .find(existsSync);
}

function manifestIn(root: string, folder: string | undefined): PackageJson {
  try {
    return JSON.parse((folder && packageText(root, join(folder, "package.json"))) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

export const versionInModules = (shell: Shell, dependency: Dependency): string | undefined =>
  semver.valid(manifestIn(shell.workspace.root, folderOf(shell, dependency)).version) ?? undefined;

export async function describeNpm(shell: Shell, dependency: Dependency, version: string): Promise<Description> {
  const label = `${dependency.name}@${version}`;
  const { key, member } = placeOf(shell, dependency);
  const unzipped = isPlugAndPlay(shell) ? shell.cache(`unzipped/${label}`) : undefined;
  if (unzipped)
    await orFailure(shell.run(["yarn", "node", "-e", UNZIP, key, shell.seen(member), unzipped], berryFolders(shell)));
  const [root, folder] = [unzipped ?? shell.workspace.root, unzipped ?? folderOf(shell, dependency)];
  const { type, main, exports, bin, scripts = {}, engines, repository } = manifestIn(root, folder);
  const address = String((typeof repository === "string" ? repository : repository?.url) ?? "");
  const node = semver.validRange(engines?.node);
  return {
    notes: folder ? shippedNotes(root, folder, label) : [],
    links: [address.replace(/^(github:)?(?=[\w.-]+\/[\w.-]+$)/, "https://github.com/")],
    imports: [key, ...(typeof bin === "object" ? Object.keys(bin ?? {}) : [])],
    isEsmOnly: type === "module" && !/"require"|\.cjs"/.test(JSON.stringify([main, exports])),
    hasInstallScript:
      ["preinstall", "install", "postinstall"].some((name) => scripts?.[name]) || existsSync(`${folder}/binding.gyp`),
    unmetRuntime: node && !semver.satisfies(process.version, node) ? `Node ${engines?.node}` : undefined,
  };
}

export const berryFolders = (shell: Shell): Record<string, string> =>
  shell.project.tool === "yarn-berry"
    ? { YARN_GLOBAL_FOLDER: shell.cache("yarn-berry"), YARN_ENABLE_TELEMETRY: "0" }
    : {};
