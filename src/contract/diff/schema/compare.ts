import { type Both, mapBoth } from "../finding.ts";
import { compareLifecycle } from "../lifecycle.ts";
import {
  compareDependencies,
  compareEmptiness,
  compareSchemaMaps,
  compareSlots,
  compareTuples,
} from "./applicators.ts";
import { compareDiscriminators } from "./discriminator.ts";
import { isScalarView } from "./facts.ts";
import {
  compareBounds,
  compareCounts,
  compareDangling,
  compareDefaults,
  comparePatterns,
  compareSteps,
  compareUniqueness,
} from "./limits.ts";
import { about, type Comparison, joined, type SchemaFinding } from "./pair.ts";
import { compareProperties } from "./properties.ts";
import type { Sameness } from "./sameness.ts";
import { compareFormats, compareNullable, compareOpenValues, compareTypes, compareValues } from "./types.ts";
import { compareAsAlternatives, compareUnions } from "./unions.ts";
import type { View } from "./view.ts";

const KEYWORD_CHECKS = [
  ...[compareValues, compareOpenValues, compareCounts, compareBounds, compareSteps, compareUniqueness],
  ...[comparePatterns, compareDefaults, compareDependencies, compareDiscriminators],
];
const SUBSCHEMA_CHECKS = [compareSlots, compareTuples, compareSchemaMaps, compareUnions];

const only = (findings: SchemaFinding[]): Comparison => ({ findings, edges: [] });

/** The cases in which one finding says it all. */
function compareWhole(views: Both<View>): SchemaFinding[] | undefined {
  const dangling = compareDangling(views);
  if (dangling.length > 0) return dangling;
  if (views.old.allowsNothing || views.new.allowsNothing) return compareEmptiness(views);
  if (views.old.allowsAnything === views.new.allowsAnything) return undefined;
  if (views.old.allowsAnything) return [about(views, ["type"], "constraint-added", "is now limited by a schema")];
  return [about(views, ["type"], "constraint-removed", "is no longer limited by a schema")];
}

/** Compares what two schemas say themselves, and names the pairs of subschemas to compare next. */
export function compareSchemas(views: Both<View>, sameness: Sameness, today: string): Comparison {
  const whole = compareWhole(views);
  if (whole) return only(whole);
  const general = only([
    ...compareNullable(views),
    ...compareLifecycle(
      mapBoth(views, ({ find }) => find),
      today,
    ),
  ]);
  const alternatives = compareAsAlternatives(views);
  if (alternatives) return joined([general, alternatives]);
  const types = compareTypes(views);
  const isOtherThing = types[0]?.rule === "type-changed" && !(isScalarView(views.old) && isScalarView(views.new));
  if (isOtherThing) return only(types);
  // A format belongs to its type, and goes with it.
  const formats = compareFormats(views).filter(
    ({ rule }) => types.length === 0 || /^format-(added|narrowed)$/.test(rule),
  );
  return joined([
    only([...types, ...formats, ...KEYWORD_CHECKS.flatMap((check) => check(views))]),
    general,
    compareProperties(views, sameness, today),
    ...SUBSCHEMA_CHECKS.map((check) => check(views)),
  ]);
}
