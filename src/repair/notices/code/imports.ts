import { ensure } from "../../../model/maps.ts";
import { normalName } from "../../upgrade/python/requirements.ts";
import { IMPORTS } from "../../upgrade/report/usages.ts";
import type { Identifier } from "../types.ts";
import { type Finder, type Found, lineBefore } from "./found.ts";
import { isOfEcosystem } from "./versions.ts";

/** Finds the imports of packages that are retired whole. An import does not say which version it gets. */
export function importFinder(packages: Identifier[]): Finder {
  const byName = new Map<string, Identifier[]>();
  for (const each of packages) if (!each.versions) ensure(byName, normalName(each.value), () => []).push(each);
  return (text, file) => {
    const ecosystem = (["npm", "python", "go"] as const).find((each) => IMPORTS[each][0].test(file));
    if (!ecosystem || byName.size === 0) return [];
    const isPython = ecosystem === "python";
    const found: Found[] = [];
    for (const { 0: path, index: start } of text.matchAll(IMPORTS[ecosystem][1])) {
      if (isPython && /^\s*from .* import /.test(lineBefore(text, start))) continue;
      for (const { index } of path.matchAll(isPython ? /\.|$/g : /\/|$/g)) {
        const name = path.slice(0, index);
        for (const of of byName.get(normalName(name)) ?? [])
          if (isOfEcosystem(of, ecosystem) && (isPython || of.value === name))
            found.push({ of, start, end: start + index });
      }
    }
    return found;
  };
}
