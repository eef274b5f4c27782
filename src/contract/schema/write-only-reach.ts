import { field, type Node } from "../node.ts";
import type { References } from "../references.ts";
import { type Part, partsOf, referencesOf } from "../structure.ts";
import type { Discriminators } from "./discriminator.ts";

/** Answers whether a schema, as written, leads to `writeOnly` anywhere. Most do not, and need no search. */
export function writeOnlyReach(references: References, discriminators: Discriminators): (schema: Node) => boolean {
  const clean = new Set<unknown>();
  return (schema) => {
    const seen = new Set<unknown>();
    const pending: Part[] = [{ node: schema, kind: "schema" }];
    for (let part = pending.pop(); part; part = pending.pop()) {
      const { node, kind } = part;
      if (typeof node.value !== "object" || seen.has(node.value) || clean.has(node.value)) continue;
      seen.add(node.value);
      for (const inner of partsOf(part)) pending.push(inner);
      if (kind !== "schema") continue;
      if (field(node, "writeOnly") === true || field(node, "$dynamicRef") !== undefined) return true;
      const targets = referencesOf(part).flatMap((each) => references.find(String(each.value), each) ?? []);
      const subtypes = [...(discriminators.of(node)?.choices.values() ?? []), discriminators.of(node)?.fallback ?? []];
      for (const next of [...targets, ...subtypes.flat()]) pending.push({ node: next, kind });
    }
    for (const value of seen) clean.add(value);
    return false;
  };
}
