import { basename } from "node:path";
import semver from "semver";
import { ensure } from "../../../model/maps.ts";
import { escapeRegExp } from "../../../model/words.ts";
import type { DeclaredPackage } from "../../upgrade/manifests.ts";
import { normalName } from "../../upgrade/python/requirements.ts";
import type { Identifier } from "../types.ts";
import type { Finder } from "./found.ts";

/** The versions that a declaration allows, whichever ecosystem wrote it. */
const asRange = (written: string): string | null =>
  semver.validRange(
    written
      .replace(/~=\s*(\d+\.\d+)(?![.\d])/, "^$1")
      .replace(/~=/, "~")
      .replace(/==+/g, "=")
      .replace(/!=[^,]*/g, "")
      .replaceAll(",", " "),
    { loose: true },
  );

/** A range counts only if all that it allows is meant: `>=3` may well install 5. */
export function isWithin(written: string, versions: string | undefined, exact = false): boolean {
  if (versions === undefined) return true;
  const [declared, meant] = [exact ? semver.coerce(written)?.version : written && asRange(written), asRange(versions)];
  // A notice whose range cannot be read is taken to mean every version.
  return !meant || Boolean(declared && semver.subset(declared, meant));
}

const ECOSYSTEMS: Record<string, string> = { python: "pypi", go: "golang" };

export const isOfEcosystem = (identifier: Identifier, ecosystem: DeclaredPackage["ecosystem"]): boolean =>
  !identifier.ecosystem || identifier.ecosystem === (ECOSYSTEMS[ecosystem] ?? ecosystem);

/** The identifiers that a declared package answers to. A notice seldom says that a name is a package's, so any may be. */
export function packageFinder(identifiers: Identifier[]): (declared: DeclaredPackage) => Identifier[] {
  const byName = new Map<string, Identifier[]>();
  for (const identifier of identifiers) ensure(byName, normalName(identifier.value), () => []).push(identifier);
  return ({ ecosystem, name, version, exact }) =>
    [...new Set([name, name.replace(/\/v\d+$/, ""), name.replace(/^.*:/, "")])]
      .flatMap((each) => byName.get(normalName(each)) ?? [])
      .filter((each) => isOfEcosystem(each, ecosystem))
      .filter((each) => ecosystem !== "npm" || each.value.toLowerCase() === name)
      .filter((each) => isWithin(version, each.versions, exact));
}

const VERSION = String.raw`v?(?<version>\d+(?:\.\d+){0,2})`;

/** How configuration picks a runtime: an image, a version manager's file, a CI setting, a function's runtime. */
function spellings(name: string): { files: RegExp; pattern: RegExp }[] {
  const word = name === "node" ? "node(?:js)?" : name === "go" ? "go(?:lang)?" : escapeRegExp(name);
  const inFiles = (files: RegExp, source: string) => ({ files, pattern: new RegExp(source, "dgim") });
  return [
    inFiles(
      /^/,
      String.raw`(?:^\s*FROM\s+(?:--\S+\s+)?|(?:image|container)["']?\s*[:=]\s*["']?)(?:[\w-]+\.[\w.:-]+/)?(?:(?:docker/)?library/)?${word}:${VERSION}`,
    ),
    inFiles(/^/, String.raw`\b${word}[-_]version["']?\s*[:=]\s*["']?${VERSION}`),
    inFiles(/^/, String.raw`(?<=\b${word}(?:[-_]version)?["']?: ?\[[^\]\n]{0,100})(?<![\w.])${VERSION}`),
    inFiles(/^/, String.raw`\bruntime["']?\s*[:=]\s*["']?${word}${VERSION}`),
    inFiles(/^package\.json$/, String.raw`"${word}"\s*:\s*"[~^]?${VERSION}(?:\.x)*"`),
    inFiles(/^\.tool-versions$|mise\.toml$/, `^${word}[ ="]+${VERSION}`),
    inFiles(new RegExp(`^\\.${word}-version$${name === "node" ? "|^\\.nvmrc$" : ""}`), String.raw`^\ufeff?${VERSION}`),
  ];
}

export function runtimeFinder(runtimes: Identifier[]): Finder {
  const byName = new Map<string, Identifier[]>();
  for (const runtime of runtimes) ensure(byName, runtime.value, () => []).push(runtime);
  const searches = [...byName].flatMap(([name, meant]) => spellings(name).map((each) => ({ ...each, meant })));
  return (text, file) =>
    searches
      .filter(({ files }) => files.test(basename(file)))
      .flatMap(({ pattern, meant }) =>
        [...text.matchAll(pattern)].flatMap(({ groups, indices }) => {
          const [start, end] = indices?.groups?.version ?? [0, 0];
          return meant
            .filter(({ versions }) => isWithin(groups?.version ?? "", versions))
            .map((of) => ({ of, start, end }));
        }),
      );
}
