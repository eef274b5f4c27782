import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** What the tools of a package in a monorepo look for above it. */
const SHARED_SETTINGS =
  /^(package\.json|pnpm-workspace\.yaml|[jt]sconfig.*\.json|babel\.config\..*|pom\.xml|Cargo\.(toml|lock)|pyproject\.toml)$/;

export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

export const hoistedModules = (origin: string): string[] =>
  foldersAbove(origin)
    .map((folder) => join(folder, "node_modules"))
    .filter(existsSync);

/** Where the links in a `node_modules` lead: to the other packages of a monorepo, or to one that is linked in. */
function linkedPackages(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return [path];
    return entry.isDirectory() && entry.name.startsWith("@") ? linkedPackages(path) : [];
  });
}

/** What lies outside a repository and is needed to run it. A link counts only if it leads to a package. */
export function surroundingsOf(origin: string, dependencies: string[], linkedOut: string[]): string[] {
  const above = foldersAbove(origin);
  const inWorkTree = existsSync(join(origin, ".git"))
    ? []
    : above.slice(0, above.findIndex((folder) => existsSync(join(folder, ".git"))) + 1);
  const settings = inWorkTree.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => SHARED_SETTINGS.test(name))
      .map((name) => join(folder, name)),
  );
  const hoisted = hoistedModules(origin);
  const modules = [...hoisted, ...dependencies.filter((folder) => basename(folder) === "node_modules")];
  const packages = [...linkedOut, ...modules.flatMap(linkedPackages)]
    .filter((path) => existsSync(basename(path) === "node_modules" ? path : join(path, "package.json")))
    // Under pnpm a package finds its own dependencies beside it.
    .flatMap((path) => [path, realpathSync(path).replace(/(\/node_modules)\/.*/, "$1")])
    .filter((path) => !above.includes(realpathSync(path)));
  return [...new Set([...settings, ...hoisted, ...packages])];
}
