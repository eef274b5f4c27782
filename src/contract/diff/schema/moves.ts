import { matchFields } from "../rename/fields.ts";
import type { SchemaField } from "./fields.ts";
import { type Comparison, joined, type Pair } from "./pair.ts";
import { compareRenamed } from "./properties.ts";

const MAX_DEPTH = 2;

function unexplained(pair: Pair, effect: string, above: string[] = []): SchemaField[] {
  return pair.findings.flatMap(({ field, element }) =>
    field && element?.effect === effect ? [{ ...field, path: [...above, ...field.path] }] : [],
  );
}

function unexplainedBelow(pair: Pair, effect: string, above: string[] = []): SchemaField[] {
  if (above.length === MAX_DEPTH) return [];
  return pair.links.flatMap(({ edge: { key }, target }) => {
    if (key === undefined || !target.differs || target === pair) return [];
    return [...unexplained(target, effect, [...above, key]), ...unexplainedBelow(target, effect, [...above, key])];
  });
}

/** Fields that moved into or out of an object that both contracts have. It needs the nested pairs compared. */
export function findMoves(pair: Pair): Comparison {
  const [gone, added] = [unexplained(pair, "removed"), unexplained(pair, "added")];
  const inward = gone.length > 0 ? matchFields(gone, unexplainedBelow(pair, "added")).renames : [];
  const outward = added.length > 0 ? matchFields(unexplainedBelow(pair, "removed"), added).renames : [];
  return joined([...inward, ...outward].map(compareRenamed));
}
