import { members, type Node } from "../../node.ts";
import { type Both, mapBoth, quote, split, wentFrom } from "../finding.ts";
import type { RuleId } from "../rules.ts";
import { coversType, factsOf, isOnly, isScalarView } from "./facts.ts";
import { about, type SchemaFinding } from "./pair.ts";
import type { View } from "./view.ts";

/** In each list, a format holds every value of those before it. */
const FORMAT_LADDERS = [
  ["int8", "int16", "int32", "int64", "bigint"],
  ["uint8", "uint16", "uint32", "uint64"],
  ["float", "double"],
  ["uri", "uri-reference", "iri-reference"],
  ["uri", "iri", "iri-reference"],
  ["email", "idn-email"],
  ["hostname", "idn-hostname"],
];

const covers = (wide: string[] | undefined, narrow: string[] | undefined): boolean =>
  narrow ? narrow.every((type) => coversType(wide, type)) : !wide;

export function compareTypes(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, (view) => factsOf(view).types);
  const [isWider, isNarrower] = [covers(now, old), covers(old, now)];
  if (isWider && isNarrower) return [];
  const [from, to] = [old, now].map((types) => (types ? types.join(" or ") || "null" : "any"));
  const as = (rule: RuleId) => about(views, ["type"], rule, `changed type from ${from} to ${to}`);
  if (isWider || isNarrower) return [as(isWider ? "type-widened" : "type-narrowed")];
  // As text, every number is also a string.
  const holds = (wide: View, narrow: View) => isOnly(wide, "string") && isScalarView(narrow);
  if (holds(views.new, views.old)) return [{ ...as("type-changed"), asText: as("type-widened") }];
  return [{ ...as("type-changed"), ...(holds(views.old, views.new) && { asText: as("type-narrowed") }) }];
}

export function compareNullable(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, factsOf);
  if (old.nullable === now.nullable) return [];
  // A schema without a type allowed null all along, and the change of type says so.
  const without = old.nullable ? now : old;
  if (!without.types && without.unions.length === 0 && (old.types || now.types)) return [];
  const keywords = ["nullable", "x-nullable", "oneOf", "anyOf", "type"];
  if (now.nullable) return [about(views, keywords, "became-nullable", "became nullable")];
  return [about(views, keywords, "became-not-nullable", "is no longer nullable")];
}

/** 3.0 says with `format` what 3.1 says with the content keywords, and Swagger with `type: file`. */
function formatsOf(view: View): Record<string, unknown> {
  const [format, encoding, media] = ["format", "contentEncoding", "contentMediaType"].map(
    (key) => view.find(key)?.value,
  );
  const isBinary = format === "binary" || view.find("type")?.value === "file";
  return {
    format: isBinary || format === "byte" || format === "password" ? undefined : format,
    contentEncoding: encoding ?? (format === "byte" ? "base64" : undefined),
    contentMediaType: media ?? (isBinary ? "application/octet-stream" : undefined),
  };
}

function formatRule(old: unknown, now: unknown): RuleId {
  if (old === undefined || now === undefined) return old === undefined ? "format-added" : "format-removed";
  const ladder = FORMAT_LADDERS.find((each) => each.includes(String(old)) && each.includes(String(now)));
  if (!ladder) return "format-changed";
  return ladder.indexOf(String(now)) > ladder.indexOf(String(old)) ? "format-widened" : "format-narrowed";
}

export function compareFormats(views: Both<View>): SchemaFinding[] {
  const formats = mapBoth(views, formatsOf);
  return Object.keys(formats.old).flatMap((keyword) => {
    const [old, now] = [formats.old[keyword], formats.new[keyword]];
    if (old === now) return [];
    const rule = keyword === "format" ? formatRule(old, now) : "format-changed";
    return [about(views, [keyword, "format"], rule, wentFrom(keyword, old, now))];
  });
}

function eachValue(values: Both<Map<string, Node>>, ruleForAdded: RuleId): SchemaFinding[] {
  const { gone, added } = split(values);
  const element = ({ value }: Node, effect: "added" | "removed") =>
    ({ kind: "value", name: typeof value === "string" ? value : quote(value), effect }) as const;
  return [
    ...gone.map(([detail, node]): SchemaFinding => {
      const text = `no longer allows ${quote(node.value)}`;
      return { rule: "enum-value-removed", text, detail, old: node, element: element(node, "removed") };
    }),
    ...added.map(([detail, node]): SchemaFinding => {
      const text = `now allows ${quote(node.value)}`;
      return { rule: ruleForAdded, text, detail, new: node, element: element(node, "added") };
    }),
  ];
}

export function compareValues(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, (view) => factsOf(view).values);
  if (!old && !now) return [];
  const listed = [...((old ?? now)?.values() ?? [])].map(({ value }) => value);
  const shown = quote(listed.length === 1 ? listed[0] : listed);
  const as = (rule: RuleId, text: string) => [about(views, ["const", "enum"], rule, text)];
  if (!old) return as("enum-added", `is now limited to ${shown}`);
  if (!now) return as("enum-removed", `is no longer limited to ${shown}`);
  // Where null comes or goes with the type, or stands beside the list, the list's own null is no news.
  const listsNull = [views.old, views.new].every((view) => factsOf(view).nullable && !view.hasNullBranch);
  const findings = eachValue({ old, new: now }, "enum-value-added").filter(
    (each) => listsNull || each.detail !== "null",
  );
  const [removed, added] = findings;
  if (old.size > 1 || now.size > 1 || !removed || !added) return findings;
  const text = wentFrom("its one value", removed.old?.value, added.new?.value);
  return [{ ...removed, rule: "const-changed", text, detail: text, new: added.new }];
}

export function compareOpenValues(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, (view) => view.find("x-extensible-enum"));
  if (!old || !now) return [];
  const values = mapBoth({ old, new: now }, (list) => new Map(members(list).map((node) => [quote(node.value), node])));
  return eachValue(values, "open-enum-value-added");
}
