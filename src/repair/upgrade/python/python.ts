import type { Ecosystem } from "../ecosystem.ts";
import type { Shell } from "../tools/shell.ts";
import { addOwnSource, describePython, distribution, VENV } from "./environment.ts";
import { poetryInstall, poetryReleases, uvInstall, uvReleases } from "./lockers.ts";
import { pipInstall, pipReleases } from "./pip.ts";
import { pythonVersions, rewriteSpecifier } from "./versions.ts";

const TOOLS = {
  pip: { releases: pipReleases, install: pipInstall },
  uv: { releases: uvReleases, install: uvInstall },
  poetry: { releases: poetryReleases, install: poetryInstall },
};
const toolOf = ({ project }: Shell) => TOOLS[project.tool as keyof typeof TOOLS];

export const python: Ecosystem = {
  scheme: pythonVersions,
  settings: {
    variables: /^(PIP|UV|POETRY)_/,
    user: (env) => [
      ...[env.PIP_CONFIG_FILE, ".config/pip/pip.conf", ".pip/pip.conf", "/etc/pip.conf", "/etc/xdg/pip/pip.conf"],
      ...[env.UV_CONFIG_FILE, ".config/uv/uv.toml", "/etc/uv/uv.toml", ".local/share/uv/credentials/credentials.toml"],
      ...[".config/pypoetry/config.toml", ".config/pypoetry/auth.toml"],
    ],
    project: ["pip.conf", "uv.toml", "poetry.toml"],
  },
  releases: (shell, queries) => toolOf(shell).releases(shell, queries),
  rewrite(wanted, { to, newer, project }) {
    const text = rewriteSpecifier(wanted, to, newer);
    // Poetry alone cannot be told where to stop.
    return project.tool === "poetry" && newer.some((version) => pythonVersions.admits(text, version))
      ? `==${to}`
      : text;
  },
  async install(shell, upgrades) {
    await toolOf(shell).install(shell, upgrades);
    addOwnSource(shell);
  },
  // Each tool says the same of a package that it could not find, so a requirement has to be named as the cause.
  conflict:
    /The conflict is caused by:(?![\s\S]*no matching distributions)(?=[\s\S]*depends on)|requires a different Python|No solution found(?![\s\S]*(no usable wheels|not found in|no version of|could not be queried))|depends on[\s\S]*version solving failed(?<!match any versions[\s\S]*)/,
  installed: (shell, { name }) => distribution(shell, name)?.version,
  describe: (shell, { name }, version) => describePython(shell, name, version),
  forChecks: (shell) => ({ env: { VIRTUAL_ENV: shell.seen(VENV), UV_NO_SYNC: "1" }, path: shell.seen(VENV, "bin") }),
};
