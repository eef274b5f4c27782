import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse, stringify } from "smol-toml";
import { seenRoot } from "../../sandbox/mounts.ts";
import { homeOf } from "../../sandbox/toolchain.ts";
import { withoutCredentials } from "../tools/credentials.ts";
import { type Shell, ToolFailure } from "../tools/shell.ts";

type Tables = Record<string, Record<string, unknown>>;

export const usersHome = (env: NodeJS.ProcessEnv): string => resolve(env.CARGO_HOME || join(homeOf(env), ".cargo"));

const CONFIG = /(^|\/)config(\.toml)?$/;

const usersConfigs = (shell: Shell): string[] => {
  const home = usersHome(shell.workspace.sandbox.env);
  return shell.settings.readable.filter(
    (file) => CONFIG.test(file) && (file.startsWith(`${home}/`) || file.includes("/.cargo/")),
  );
};

function parsed(file: string): { source?: Tables; registries?: Tables } {
  try {
    return parse(readFileSync(file, "utf8").replace(/^\ufeff/, ""));
  } catch {
    throw new ToolFailure("a config.toml of Cargo is not valid TOML");
  }
}

/** Cargo keeps downloads beside logins. This home has the downloads, and of the settings only where they came from. */
export function cargoHome(shell: Shell): string {
  const home = shell.cache("cargo");
  if (existsSync(join(home, "config.toml"))) return home;
  const configs = usersConfigs(shell).map(parsed);
  const source = Object.assign({}, ...configs.map((config) => config.source));
  const named = configs.flatMap((config) => Object.entries(config.registries ?? {}));
  const registries = Object.fromEntries(named.map(([name, { index, protocol }]) => [name, { index, protocol }]));
  writeFileSync(join(home, "config.toml"), withoutCredentials(stringify({ source, registries }), "manifest"));
  // These lead nowhere in a check's sandbox.
  for (const name of ["credentials", "credentials.toml"])
    symlinkSync(join(usersHome(shell.workspace.sandbox.env), name), join(home, name));
  return home;
}

export function runCargo(shell: Shell, ...words: string[]): ReturnType<Shell["run"]> {
  const own = shell.settings.own.map((file) => join(seenRoot(shell.workspace), file));
  const texts = [...usersConfigs(shell), ...shell.settings.own.map((file) => join(shell.workspace.root, file))].map(
    parsed,
  );
  if (texts.some(({ source = {} }) => Object.values(source).some(({ directory }) => directory)))
    throw new ToolFailure("its crates are vendored, so Cargo knows of no other version");
  // The last one counts most, and the project's own have to stay above the user's.
  const configs = [...usersConfigs(shell), ...own.toReversed()].flatMap((file) => ["--config", file]);
  return shell.run(["cargo", ...configs, ...words], { CARGO_HOME: cargoHome(shell), CARGO_NET_OFFLINE: "false" });
}
