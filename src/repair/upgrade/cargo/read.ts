import { posix } from "node:path";
import semver from "semver";
import { ensure } from "../../../model/maps.ts";
import type { Declaration, Project } from "../project.ts";
import type { Files } from "../text/files.ts";
import { members } from "../text/globs.ts";
import { lockedPackages, type PlacedString, tomlStrings, valuesAt } from "../text/strings.ts";
import { readWorkspaces } from "../workspaces.ts";

/** Cargo's requirement in npm's spelling: a bare version is a caret range, and a comma means "and". */
export const cargoRange = (wanted: string): string =>
  wanted
    .split(",")
    .map((part) => part.trim().replace(/^(?=\d[^*]*$)/, "^"))
    .join(" ");

interface Entry {
  key: string;
  first: PlacedString;
  fields: Map<string, PlacedString>;
}

/** A dependency is a string or a table. One that is inherited from the workspace is found there. */
function entries(strings: PlacedString[]): Entry[] {
  const found = new Map<string, Entry>();
  for (const string of strings) {
    const { path } = string;
    const at = path[0] === "target" ? 2 : path[0] === "workspace" ? 1 : 0;
    const [section = "", key, field = "version"] = path.slice(at);
    if (!key || !/^((dev|build)[-_])?dependencies$/.test(section)) continue;
    const entry = ensure(found, path.slice(0, at + 2).join("\n"), () => ({ key, first: string, fields: new Map() }));
    entry.fields.set(field, string);
  }
  return [...found.values()].filter(({ fields }) => ["version", "path", "git"].some((field) => fields.has(field)));
}

function readWorkspace(files: Files, manifest: string, all: string[]): Project {
  const folder = posix.dirname(manifest);
  const own = tomlStrings(files, manifest);
  const patterns = [
    ...valuesAt(own, "workspace", "members"),
    ...entries(own).flatMap(({ fields }) => fields.get("path")?.value ?? []),
    ...valuesAt(own, "workspace", "exclude").map((pattern) => `!${pattern}`),
  ];
  const manifests = [manifest, ...members(folder, patterns, all)];
  const locks = files.inFolder(folder, "Cargo.lock");
  const locked = new Map<string, string[]>();
  for (const { name, version, source } of lockedPackages(files, locks[0]))
    if (source) ensure(locked, name, () => []).push(version);
  const patched = new Set(own.filter(({ path }) => path[0] === "patch").map(({ path }) => path[2]));
  const declare = ({ key, first, fields }: Entry): Declaration => {
    const name = fields.get("package")?.value ?? key;
    const version = fields.get("version");
    const { line, span } = version ?? first;
    const place = { name, file: span.file, line, wanted: version?.value ?? "", ...(name !== key && { alias: key }) };
    if (fields.has("path") || fields.has("git")) return { ...place, skip: "it does not come from a registry" };
    if (patched.has(name)) return { ...place, skip: "a [patch] decides its version" };
    const current = semver.maxSatisfying(locked.get(name) ?? [], cargoRange(place.wanted));
    return { ...place, span, locked: current ?? undefined, registry: fields.get("registry")?.value };
  };
  const declarations = manifests.flatMap((file) =>
    entries(file === manifest ? own : tomlStrings(files, file)).map(declare),
  );
  return { ecosystem: "cargo", tool: "cargo", folder, manifests, locks, declarations };
}

export function readCargo(files: Files): Project[] {
  const all = files.matching(/(^|\/)Cargo\.toml$/);
  return readWorkspaces(files, all, (manifest) => readWorkspace(files, manifest, all));
}
