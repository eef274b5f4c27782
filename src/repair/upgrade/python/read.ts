import { posix } from "node:path";
import pep440 from "@renovatebot/pep440";
import { ensure } from "../../../model/maps.ts";
import type { Declaration, Project } from "../project.ts";
import type { Files } from "../text/files.ts";
import { members } from "../text/globs.ts";
import { lockedPackages, type PlacedString, tomlStrings, valuesAt } from "../text/strings.ts";
import { readWorkspaces } from "../workspaces.ts";
import { normalName, parseRequirement, readRequirements, withIncluded } from "./requirements.ts";

const REQUIREMENTS = /(^|\/)(([\w.-]+[-_.])?requirements([-_.][\w.-]+)?|requirements\/[^/]+)\.txt$/i;
const LISTS =
  /^(project\/(dependencies|optional-dependencies\/[^/]+)|dependency-groups\/[^/]+|tool\/uv\/dev-dependencies)\/\d+$/;
const POETRY =
  /^tool\/poetry\/(?:dependencies|dev-dependencies|group\/[^/]+\/dependencies)\/(\w[\w.-]*)(?:\/(version|git|path|url))?$/;

export const OWN_PACKAGE = "it is part of this project";
export const isPyproject = (file: string): boolean => posix.basename(file) === "pyproject.toml";
export const listedRequirements = (strings: PlacedString[]): PlacedString[] =>
  strings.filter(({ path }) => LISTS.test(path.join("/")));

function readPyproject(strings: PlacedString[]): Declaration[] {
  const poetry = strings.flatMap(({ path, value, span, line }): Declaration[] => {
    const [, name, field = "version"] = POETRY.exec(path.join("/")) ?? [];
    if (!name || name === "python") return [];
    const place = { name: normalName(name), file: span.file, line };
    if (field !== "version") return [{ ...place, wanted: "", skip: "it does not come from a registry" }];
    return [{ ...place, wanted: value, span }];
  });
  const listed = listedRequirements(strings).flatMap(
    ({ value, span, line }) => parseRequirement(value, span, line) ?? [],
  );
  return [...listed, ...poetry];
}

/** A lock may hold a version for each Python; the newest Python gets the highest. */
function lockedVersions(files: Files, lock: string | undefined): Map<string, string> {
  const packages = lockedPackages(files, lock).filter(({ version }) => pep440.valid(version));
  packages.sort((a, b) => pep440.compare(a.version, b.version));
  return new Map(packages.map(({ name, version }) => [normalName(name), version]));
}

function readProject(files: Files, folder: string, found: string[], pyprojects: string[]): Project {
  const own = found.filter(isPyproject).flatMap((file) => tomlStrings(files, file));
  const patterns = [
    ...valuesAt(own, "tool", "uv", "workspace", "members"),
    ...valuesAt(own, "tool", "uv", "workspace", "exclude").map((pattern) => `!${pattern}`),
  ];
  const memberFiles = members(folder, patterns, pyprojects);
  const strings = [...own, ...memberFiles.flatMap((file) => tomlStrings(files, file))];
  const locks = own.length > 0 ? files.inFolder(folder, "uv.lock", "poetry.lock").slice(0, 1) : [];
  const isPoetry = locks[0]?.endsWith("poetry.lock") || valuesAt(own, "tool", "poetry", "dependencies").length > 0;
  const tool = locks[0]?.endsWith("uv.lock") ? "uv" : isPoetry ? "poetry" : "pip";
  const texts = withIncluded(
    files,
    found.filter((file) => !isPyproject(file)),
  );
  const local = new Set(valuesAt(strings, "project", "name").map(normalName));
  const sources = strings.filter(({ path }) => path.join("/").startsWith("tool/uv/sources/"));
  const elsewhere = new Set(
    sources
      .filter(({ path }) => /^(git|path|url)$/.test(`${path.at(-1)}`))
      .map(({ path }) => normalName(path[3] as string)),
  );
  const declarations = [...readPyproject(strings), ...texts.flatMap((file) => readRequirements(files, file))];
  const indexOf = (name: string): string | undefined => {
    const named = sources.find(({ path }) => normalName(path[3] as string) === name && path.at(-1) === "index")?.value;
    const index = own.find(({ path, value }) => path[2] === "index" && path[4] === "name" && value === named)?.path;
    return index && `${named}=${valuesAt(own, ...index.slice(0, 4), "url")[0]}`;
  };
  const isPdm = locks.length === 0 && files.inFolder(folder, "pdm.lock").length > 0;
  const locked = lockedVersions(files, locks[0]);
  // pip installs the files together, so a pin in one settles a range in another.
  for (const { name, locked: pin } of declarations) if (pin && !locked.has(name)) locked.set(name, pin);
  for (const declaration of declarations) {
    const { name, file } = declaration;
    declaration.locked ??= locked.get(name);
    declaration.registry = indexOf(name);
    if (local.has(name)) declaration.skip = OWN_PACKAGE;
    else if (isPdm) declaration.skip = "PDM locks this project, and Cutover does not run PDM";
    else if (elsewhere.has(name)) declaration.skip = "it does not come from a registry";
    else if (tool !== "pip" && !isPyproject(file))
      declaration.skip = `${tool} installs this project, and not from this file`;
  }
  const manifests = [...found.filter(isPyproject), ...memberFiles, ...texts];
  return { ecosystem: "python", tool, folder, manifests, locks, declarations };
}

export function readPython(files: Files): Project[] {
  const pyprojects = files.matching(/(^|\/)pyproject\.toml$/);
  const homeOf = (file: string): string => posix.dirname(file.replace(/(^|\/)requirements\/(?=[^/]+$)/, "$1"));
  const byFolder = new Map<string, string[]>();
  for (const file of [...pyprojects, ...files.matching(REQUIREMENTS)])
    ensure(byFolder, homeOf(file), () => []).push(file);
  const firsts = [...byFolder.values()].map(([first]) => first as string);
  return readWorkspaces(files, firsts, (first) =>
    readProject(files, homeOf(first), byFolder.get(homeOf(first)) ?? [], pyprojects),
  ).filter(({ declarations }) => declarations.length > 0);
}
