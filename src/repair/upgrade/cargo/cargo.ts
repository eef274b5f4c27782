import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import semver from "semver";
import { stringify } from "smol-toml";
import { namesIn, packageText, shippedNotes } from "../changelog/shipped.ts";
import { type Ecosystem, lockedIn, type Query, type Releases } from "../ecosystem.ts";
import { Files } from "../text/files.ts";
import { lockedPackages } from "../text/strings.ts";
import { askEach, orFailure, type Shell } from "../tools/shell.ts";
import { semantic } from "../versions.ts";
import { cargoHome, runCargo, usersHome } from "./home.ts";
import { cargoRange } from "./read.ts";

const admits = (wanted: string, version: string): boolean => semver.satisfies(version, cargoRange(wanted));

/** Cargo has no command that lists versions, so it is asked to resolve a package that needs only this one. */
async function resolved(shell: Shell, { dependency }: Query, version: string, index: number): Promise<string[]> {
  const folder = shell.cache(`cargo-probes/${shell.project.folder}/${index}-${Buffer.from(version).toString("hex")}`);
  const probe = {
    package: dependency.name,
    version,
    registry: dependency.declarations[0].registry,
    "default-features": false,
  };
  const manifest = { package: { name: "cutover-probe", version: "0.0.0" }, lib: { path: "lib.rs" }, workspace: {} };
  writeFileSync(join(folder, "Cargo.toml"), stringify({ ...manifest, dependencies: { probe } }));
  await runCargo(shell, "generate-lockfile", "--manifest-path", join(folder, "Cargo.toml"));
  const packages = lockedPackages(new Files(folder, []), "Cargo.lock");
  // It may need another version of itself, and the probe's entry then says which one it got.
  const exact = `${packages.find(({ name }) => name === "cutover-probe")?.dependencies}`.split(" ")[1];
  return exact ? [exact] : packages.filter(({ name }) => name === dependency.name).map((each) => each.version);
}

async function published(shell: Shell, query: Query, index: number): Promise<Releases> {
  const [{ locked, wanted }] = query.dependency.declarations;
  const ranges = ["*", ...(query.ceiling ? [`<${query.ceiling.join(".")}`] : []), ...(locked ? [] : [wanted])];
  const versions: string[] = [];
  for (const range of ranges) versions.push(...(await resolved(shell, query, range, index)));
  // No range admits every pre-release. Asked for the impossible, Cargo names the newest that it has.
  const refusal = query.prereleases && (await orFailure(resolved(shell, query, "=999999.0.0", index)));
  const named = refusal instanceof Error ? /didn't match: (.*)/.exec(refusal.output)?.[1] : undefined;
  return { versions: [...versions, ...(named?.split(", ") ?? [])] };
}

/** The lock also holds the crates of other platforms, which no check here compiles. */
const builtHere = (shell: Shell): string =>
  join(shell.workspace.scratch, `crates-${encodeURIComponent(shell.project.folder)}`);

export const cargo: Ecosystem = {
  scheme: { ...semantic, admits },
  settings: {
    variables: /^CARGO_(REGISTR|HTTP_|NET_|RESOLVER_)/,
    user: (env) =>
      ["config", "config.toml", "credentials", "credentials.toml"].map((name) => join(usersHome(env), name)),
    project: [".cargo/config", ".cargo/config.toml"],
  },
  releases: (shell, queries) => askEach(queries, (query, index) => published(shell, query, index)),
  rewrite(wanted, { to, newer }) {
    const version = to.replace(/\+.*/, "");
    const signs = [/^\s*([\^~=]?\s*)\d[^,]*$/.exec(wanted)?.[1] ?? "", "="];
    return signs.find((sign) => !newer.some((each) => admits(sign + version, each))) + version;
  },
  async install(shell) {
    await runCargo(shell, "fetch");
    const { stdout } = await runCargo(shell, "tree", "--workspace", "--all-features", "--depth=1", "--prefix=none");
    writeFileSync(builtHere(shell), `\n${stdout}`);
  },
  conflict: /all possible versions conflict|conflicts with a previous package|does not have (that|these) features?/,
  starved: /but --offline was specified|you're using offline mode/,
  installed(shell, dependency, after) {
    const version = lockedIn(after, dependency);
    return readFileSync(builtHere(shell), "utf8").includes(`\n${dependency.name} v${version}`) ? version : undefined;
  },
  async describe(shell, { name, declarations: [{ alias }] }, version) {
    const sources = join(cargoHome(shell), "registry/src");
    const folders = namesIn(sources).map((registry) => join(sources, registry, `${name}-${version}`));
    const manifests = folders.map((folder) => packageText(sources, join(folder, "Cargo.toml"))).join("\n");
    return {
      notes: folders.flatMap((folder) => shippedNotes(sources, folder, `${name}@${version}`)),
      links: manifests.match(/(?<=^repository = ")[^"]+/gm) ?? [],
      imports: [(alias ?? name).replaceAll("-", "_")],
    };
  },
  forChecks(shell) {
    const indexes = Object.entries(shell.settings.env).filter(
      ([name, value]) => /_(INDEX|PROTOCOL)$/.test(name) && !value.includes("@"),
    );
    return { env: { ...Object.fromEntries(indexes), CARGO_HOME: cargoHome(shell) }, readable: [cargoHome(shell)] };
  },
};
