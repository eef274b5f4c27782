import { posix } from "node:path";
import semver from "semver";
import { isScalar, parseDocument } from "yaml";
import type { Declaration, Project, Span, Tool } from "../project.ts";
import type { Files } from "../text/files.ts";
import { members } from "../text/globs.ts";
import { jsonStrings, type PlacedString, valuesAt } from "../text/strings.ts";
import { readWorkspaces } from "../workspaces.ts";
import { readLock } from "./locks.ts";

const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies"];
const LOCKS = { pnpm: ["pnpm-lock.yaml"], yarn: ["yarn.lock"], npm: ["npm-shrinkwrap.json", "package-lock.json"] };
const PACKAGE_NAME = /^(@\w[\w.~-]*\/[\w.~-]+|\w[\w.~-]*)$/;

function toolOf(files: Files, folder: string, manager = ""): { tool: Tool; locks: string[] } {
  const kinds = ["pnpm", "yarn", "npm"] as const;
  const kind =
    kinds.find((each) => manager.startsWith(`${each}@`)) ??
    kinds.find((each) => files.inFolder(folder, ...LOCKS[each]).length > 0) ??
    (files.inFolder(folder, "pnpm-workspace.yaml").length > 0 ? "pnpm" : "npm");
  const locks = files.inFolder(folder, ...LOCKS[kind]);
  const isBerry =
    kind === "yarn" &&
    (/^yarn@(?!1\.)/.test(manager) || locks.some((lock) => files.parse(lock, (text) => /^__metadata:/m.test(text))));
  return { tool: isBerry ? "yarn-berry" : kind, locks };
}

/** pnpm's own file: the members, and the catalogs that hold ranges for them. */
function pnpmWorkspace(files: Files, file: string) {
  return files.parse(file, (text) => {
    const document = parseDocument(text.replace(/^ (?=\S)/, "\ufeff"));
    if (document.errors[0]) throw document.errors[0];
    const catalogued = (catalog: string, key: string): { value: string; span: Span } | undefined => {
      const isDefault = catalog === "" || catalog === "default";
      const node =
        (isDefault && document.getIn(["catalog", key], true)) ||
        document.getIn(["catalogs", catalog || "default", key], true);
      if (!isScalar(node) || !node.range) return undefined;
      const quote = node.type === "PLAIN" ? 0 : 1;
      return { value: String(node.source), span: { file, start: node.range[0] + quote, end: node.range[1] - quote } };
    };
    return { patterns: [...(document.toJS()?.packages ?? [])].map(String), catalogued };
  });
}

function declare(key: string, { value, span }: Pick<PlacedString, "value" | "span">, line: number, file: string) {
  const [prefix = "", name = key] = /^npm:(@?[^@]+)@/.exec(value) ?? [];
  const wanted = value.slice(prefix.length);
  const declaration: Declaration = { name, file, line, wanted, span: { ...span, start: span.start + prefix.length } };
  if (name !== key) declaration.alias = key;
  if (!PACKAGE_NAME.test(name)) declaration.skip = "it is not the name of a package";
  else if (semver.validRange(wanted) === null)
    declaration.skip = /^[\w.-]+$/.test(wanted) ? `it follows the tag "${wanted}"` : "it does not come from a registry";
  return declaration;
}

function readProject(files: Files, manifest: string, all: string[]): Project {
  const folder = posix.dirname(manifest);
  const own = jsonStrings(files, manifest);
  const { tool, locks } = toolOf(files, folder, valuesAt(own, "packageManager")[0]);
  const settings = tool === "pnpm" ? files.inFolder(folder, "pnpm-workspace.yaml") : [];
  const workspace = settings[0] ? pnpmWorkspace(files, settings[0]) : undefined;
  const listed = own.filter(({ path }) => path[0] === "workspaces" && path[1] !== "nohoist").map(({ value }) => value);
  const manifests = [manifest, ...members(folder, workspace?.patterns ?? listed, all)];
  const contents = manifests.map((file) => ({ file, strings: file === manifest ? own : jsonStrings(files, file) }));
  const local = new Set(contents.slice(1).flatMap(({ strings }) => valuesAt(strings, "name")));
  const isBun = locks.length === 0 && files.inFolder(folder, "bun.lock", "bun.lockb").length > 0;
  const lookup = readLock(files, tool, locks[0]);
  const declarations = contents.flatMap(({ file, strings }) =>
    strings
      .filter(({ path }) => path.length === 2 && SECTIONS.includes(path[0] as string))
      .map((entry) => {
        const key = entry.path[1] as string;
        const catalog = /^catalog:(.*)/.exec(entry.value)?.[1];
        const written = (catalog !== undefined && workspace?.catalogued(catalog, key)) || entry;
        const declaration = declare(key, written, entry.line, file);
        const locked = lookup(posix.relative(folder, posix.dirname(file)) || ".", key, entry.value);
        // A lock that the manifest has outgrown is not what an install would give.
        if (locked && semver.satisfies(locked, declaration.wanted, { includePrerelease: true }))
          declaration.locked = locked;
        else if (semver.valid(declaration.wanted)) declaration.locked = semver.valid(declaration.wanted) as string;
        if (local.has(key) && !locked) declaration.skip = "it is part of this workspace";
        if (isBun) declaration.skip = "Bun locks this project, and Cutover does not run Bun";
        return declaration;
      }),
  );
  return { ecosystem: "npm", tool, folder, manifests: [...manifests, ...settings], locks, declarations };
}

export function readNpm(files: Files): Project[] {
  const all = files.matching(/(^|\/)package\.json$/);
  return readWorkspaces(files, all, (manifest) => readProject(files, manifest, all));
}
