import semver from "semver";
import { type Ecosystem, lockedIn, type Releases } from "../ecosystem.ts";
import type { Upgrade } from "../project.ts";
import { askEach, type Shell, ToolFailure } from "../tools/shell.ts";
import { semantic } from "../versions.ts";
import { berryFolders, describeNpm, isPlugAndPlay, versionInModules } from "./installed.ts";
import { lookUpTogether } from "./look-up.ts";

/** The tool that is installed does the work, and fetches no other version of itself. */
const AS_INSTALLED = { npm_config_manage_package_manager_versions: "false", npm_config_update_notifier: "false" };
const QUICK_RETRIES = { npm_config_fetch_retry_mintimeout: "500", npm_config_fetch_retry_maxtimeout: "2000" };

function environment(shell: Shell): Record<string, string> {
  const own = shell.project.tool === "yarn" && {
    YARN_CACHE_FOLDER: shell.cache("yarn"),
    YARN_DISABLE_SELF_UPDATE_CHECK: "true",
  };
  return {
    ...AS_INSTALLED,
    ...berryFolders(shell),
    ...own,
    npm_config_cache: shell.cache("npm"),
    // The cache is as old as this run, so no trial need ask again.
    npm_config_prefer_offline: "true",
    // This reaches the install that prepares a dependency from git, too.
    ...(!shell.allowScripts && { npm_config_ignore_scripts: "true" }),
  };
}

/** Both Yarns go by one name. Each would ignore the other's registry settings, and its flags against scripts. */
async function checkYarn(shell: Shell): Promise<void> {
  if (!shell.project.tool.startsWith("yarn")) return;
  const version = (await shell.run(["yarn", "--version"], environment(shell))).stdout.trim();
  if (version.startsWith("1.") !== (shell.project.tool === "yarn"))
    throw new ToolFailure(
      `the project is for ${shell.project.tool === "yarn" ? "Yarn 1" : "Yarn 2 or later"}, and yarn here is ${version}`,
    );
}

async function published(shell: Shell, name: string): Promise<Releases> {
  const { tool } = shell.project;
  const fields = ["versions", "dist-tags", "--json"];
  const { stdout, output } = await shell.run(
    tool === "yarn"
      ? ["yarn", "info", name, "--json"]
      : tool === "yarn-berry"
        ? ["yarn", "npm", "info", name, "--json", "--fields", "versions,dist-tags"]
        : [tool, "view", name, ...fields],
    { ...environment(shell), ...QUICK_RETRIES },
  );
  try {
    const answer = [JSON.parse(tool === "yarn" ? `${stdout.trim().split("\n").at(-1)}` : stdout)].flat()[0];
    const { versions, "dist-tags": tags } = tool === "yarn" ? answer.data : answer;
    return { versions: [versions].flat().map((version) => version.toString()), latest: tags?.latest };
  } catch {
    throw new ToolFailure(`${tool} listed no versions`, output);
  }
}

async function install(shell: Shell, upgrades: Upgrade[]): Promise<void> {
  const { allowScripts, project } = shell;
  const env = environment(shell);
  if (upgrades.length === 0) await checkYarn(shell);
  const unless = (...flags: string[]): string[] => (allowScripts ? [] : flags);
  if (project.tool === "npm") {
    const flags = ["--include=dev", "--package-lock", "--no-audit", "--no-fund", ...unless("--ignore-scripts")];
    const { output } = await shell.run(["npm", "install", ...flags], env);
    // With a lock at hand npm only warns of a conflict between peers, and then refuses the lock that it wrote.
    if (upgrades.length > 0 && output.includes("ERESOLVE"))
      await shell.run(["npm", "ci", "--dry-run", "--ignore-scripts", ...flags], env);
  } else if (project.tool === "pnpm") {
    // Without its hooks pnpm would resolve other versions than the project gets.
    if (!allowScripts && project.locks.some((lock) => shell.workspace.read(lock)?.includes("\npnpmfileChecksum:")))
      throw new ToolFailure("the project has a .pnpmfile.cjs, which runs only with --allow-scripts");
    const folders = [`--store-dir=${shell.cache("pnpm")}`, `--config.cache-dir=${shell.cache("pnpm-metadata")}`];
    const flags = ["--no-frozen-lockfile", "--prod=false", ...unless("--ignore-scripts", "--ignore-pnpmfile")];
    await shell.run(["pnpm", "install", ...flags, ...folders], env);
  } else if (project.tool === "yarn") {
    await shell.run(["yarn", "install", "--non-interactive", "--production=false", ...unless("--ignore-scripts")], env);
  } else {
    const scripts: Record<string, string> = allowScripts ? {} : { YARN_ENABLE_SCRIPTS: "false" };
    await shell.run(["yarn", "install", "--no-immutable", ...unless("--mode=skip-build")], { ...env, ...scripts });
  }
}

export const npm: Ecosystem = {
  scheme: semantic,
  settings: {
    // Less what `npx cutover` says of its own run.
    variables:
      /^(p?npm_config_(?!(local_prefix|user_agent|call|package|yes|global|workspaces?|loglevel|verify_deps_before_run)$)|YARN_|COREPACK_)/i,
    user: () => [
      ...[".npmrc", ".yarnrc", ".yarnrc.yml", ".config/pnpm/rc", ".config/pnpm/auth.ini", ".config/pnpm/config.yaml"],
      "/etc/npmrc",
    ],
    project: [".npmrc", ".yarnrc", ".yarnrc.yml"],
  },
  async releases(shell, queries) {
    await checkYarn(shell);
    const names = [...new Set(queries.map(({ dependency }) => dependency.name))];
    const known = await lookUpTogether(shell, names, { ...environment(shell), ...QUICK_RETRIES });
    const answers = await askEach(names, async (name) => known.get(name) ?? published(shell, name));
    return queries.map(({ dependency }) => answers[names.indexOf(dependency.name)] as Releases | Error);
  },
  rewrite(wanted, { to, newer }) {
    const [, sign = "^"] = /^\s*(\^|~|>=\s*|=?v?(?=\d+\.\d+\.\d))[\w.+-]+\s*$/.exec(wanted) ?? [];
    const signs = [/^[*x]?$/.test(wanted) ? ">=" : sign, "~"];
    return (signs.find((each) => !newer.some((version) => semver.satisfies(version, each + to))) ?? "") + to;
  },
  install,
  conflict:
    /\b(ERESOLVE|EOVERRIDE|EBADPLATFORM|ERR_PNPM_PEER_DEP_ISSUES|ERR_PNPM_UNSUPPORTED_ENGINE)\b(?! overriding)|(error|ERR!) code EBADENGINE|The engine "node" is incompatible/,
  installed: (shell, dependency, after) =>
    isPlugAndPlay(shell) ? lockedIn(after, dependency) : versionInModules(shell, dependency),
  describe: describeNpm,
  forChecks(shell) {
    const berry = berryFolders(shell);
    const env = { ...AS_INSTALLED, ...berry, npm_config_verify_deps_before_run: "false" };
    return { env, readable: berry.YARN_GLOBAL_FOLDER ? [`${berry.YARN_GLOBAL_FOLDER}/cache`] : [] };
  },
};
