import { existsSync } from "node:fs";
import { join } from "node:path";
import { shippedNotes } from "../changelog/shipped.ts";
import { type Ecosystem, lockedIn, type Query, type Releases } from "../ecosystem.ts";
import { namesOf } from "../project.ts";
import { orFailure, type Shell, ToolFailure } from "../tools/shell.ts";
import { numbersOf, semantic } from "../versions.ts";

interface Module {
  Path: string;
  Version?: string;
  Versions?: string[];
  Update?: { Version: string };
  Error?: { Err: string };
}

const environment = (shell: Shell, ...flags: string[]): Record<string, string> => ({
  GOPATH: shell.cache("go-path"),
  GOMODCACHE: shell.cache("go"),
  GOTOOLCHAIN: "local",
  GOFLAGS: [shell.settings.env.GOFLAGS ?? "", existsSync(shell.real("vendor/modules.txt")) ? "-mod=mod" : "", ...flags]
    .join(" ")
    .trim(),
});

async function list(shell: Shell, words: string[]): Promise<Map<string, Module>> {
  const { stdout } = await shell.run(["go", "list", "-m", "-e", "-json", ...words], environment(shell));
  const modules: Module[] = JSON.parse(`[${stdout.replace(/^\}\s*\{/gm, "},{")}]`);
  return new Map(modules.map((module) => [module.Path, module]));
}

/** From version 2 on, each major version is another module. */
function nextMajor({ dependency: { name, declarations } }: Query): string {
  const next = Math.max(numbersOf(declarations[0].wanted)[0] ?? 0, 1) + 1;
  return name.startsWith("gopkg.in/")
    ? name.replace(/\.v\d+$/, `.v${next}`)
    : `${name.replace(/\/v\d+$/, "")}/v${next}`;
}

async function releases(shell: Shell, queries: Query[]): Promise<(Releases | Error)[]> {
  const modules = await list(shell, ["-u", "-versions", ...queries.map(({ dependency }) => dependency.name)]);
  const majors = await orFailure(
    list(
      shell,
      queries.map((query) => `${nextMajor(query)}@latest`),
    ),
  );
  return queries.map((query) => {
    const { Versions = [], Update, Error: error, Version = "" } = modules.get(query.dependency.name) ?? {};
    // Go takes a module of which a proxy has no list for one with no releases. Only a commit can be in use then.
    if (error || (Versions.length === 0 && !/\d{14}-/.test(Version)))
      return new ToolFailure("go listed no versions", error?.Err);
    const major = majors instanceof Error ? undefined : majors.get(nextMajor(query));
    const beyond =
      major && !major.Error ? `${major.Version} is the module ${major.Path}, so the imports have to change` : undefined;
    return { versions: Update ? [...Versions, Update.Version] : Versions, beyond };
  });
}

const isIncompatible = (version: string): boolean => version.endsWith("+incompatible");

export const go: Ecosystem = {
  scheme: { ...semantic, follows: (from, version) => isIncompatible(from) || !isIncompatible(version) },
  settings: {
    variables: /^GO(PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|FLAGS|AUTH|VCS|ENV)$/,
    user: (env) => [env.GOENV, ".config/go/env"],
    project: [],
  },
  releases,
  rewrite: (_wanted, { to }) => to,
  async install(shell, upgrades) {
    const wanted = upgrades.map((upgrade) => `${namesOf([upgrade])[0]}@${upgrade.to}`);
    if (wanted.length > 0) {
      await shell.run(["go", "get", ...wanted], environment(shell));
      await shell.run(["go", "mod", "tidy"], environment(shell));
    }
    await shell.run(["go", "mod", "download"], environment(shell));
  },
  conflict: /requires \S+@\S+, not |but does not contain package|module declares its path as|ambiguous import/,
  starved: /module lookup disabled by GOPROXY=off/,
  installed: (_shell, dependency, after) => lockedIn(after, dependency),
  async describe(shell, { name }, version) {
    const label = `${name}@${version}`;
    const folder = join(
      shell.cache("go"),
      label.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`),
    );
    return { notes: shippedNotes(shell.cache("go"), folder, label), links: [`https://${name}`] };
  },
  // Without -count, a repeated test would be answered from the cache.
  forChecks: (shell) => ({
    env: { ...environment(shell, "-count=1"), GOCACHE: shell.cache("go-builds") },
    readable: [shell.cache("go")],
    writable: [shell.cache("go-builds")],
  }),
};
