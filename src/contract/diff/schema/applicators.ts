import { members, type Node } from "../../node.ts";
import { type Both, mapBoth, quote, split } from "../finding.ts";
import { about, type Bearing, type Comparison, type Edge, joined, type SchemaFinding } from "./pair.ts";
import type { View } from "./view.ts";

type Slot = Pick<Edge, "step" | "bearing" | "within"> & {
  keyword: string;
  /** It governs the members that nothing else declares. */
  isRest?: true;
  /** Even an empty schema has an effect here. */
  countsEmpty?: true;
};

const SLOTS: Slot[] = [
  { keyword: "items", step: "[*]", isRest: true },
  { keyword: "unevaluatedItems", step: "[*]", isRest: true, within: "unevaluatedItems" },
  { keyword: "additionalProperties", step: ".*", isRest: true },
  { keyword: "unevaluatedProperties", step: ".*", isRest: true, within: "unevaluatedProperties" },
  { keyword: "contains", step: "[*]", countsEmpty: true, within: "contains" },
  { keyword: "not", step: "", countsEmpty: true, bearing: "opposite", within: "not" },
  ...["propertyNames", "contentSchema", "if", "then", "else"].map((keyword) => ({
    keyword,
    step: "",
    within: keyword,
  })),
];

const isList = ({ value }: Node): boolean => Array.isArray(value);
const tupleOf = (view: View): Node[][] =>
  [...view.all("prefixItems"), ...view.all("items").filter(isList)].map(members);

/** Draft 4 writes a tuple as a list under `items`, and the rest under `additionalItems`. */
const schemasAt = (view: View, keyword: string): Node[] =>
  view.all(keyword === "items" && view.all(keyword).some(isList) ? "additionalItems" : keyword);

function compareSlot(
  views: Both<View>,
  nodes: Both<Node[]>,
  { keyword, isRest, countsEmpty, ...edge }: Slot,
): Comparison {
  const inner = mapBoth(views, (view, side) => view.of(nodes[side]));
  const strictness = mapBoth(inner, (view, side) => {
    if (view.allowsNothing && !countsEmpty) return 2;
    return Number(countsEmpty ? nodes[side].length > 0 : !view.allowsAnything);
  });
  if (strictness.old === strictness.new)
    return { findings: [], edges: strictness.old === 1 ? [{ views: inner, ...edge }] : [] };
  const isStricter = strictness.new > strictness.old;
  const at = { old: nodes.old[0], new: nodes.new[0] };
  const finding: SchemaFinding =
    isRest && Math.max(strictness.old, strictness.new) === 2
      ? isStricter
        ? { rule: "extra-members-refused", text: `now refuses ${keyword}`, ...at }
        : { rule: "extra-members-allowed", text: `now allows ${keyword}`, ...at }
      : isStricter
        ? { rule: "constraint-added", text: `is now limited by ${keyword}`, ...at }
        : { rule: "constraint-removed", text: `is no longer limited by ${keyword}`, ...at };
  return { findings: [finding], edges: [] };
}

/** The fewer values meet an `if`, the fewer `then` applies to, and the more `else`. */
function bearingOf(slot: Slot, { old, new: now }: Both<View>): Bearing | undefined {
  const has = (keyword: string) => old.find(keyword) || now.find(keyword);
  if (slot.keyword === "contains" && has("maxContains")) return "unknown";
  if (slot.keyword !== "if") return slot.bearing;
  return has("then") && has("else") ? "unknown" : has("then") ? "opposite" : "same";
}

export function compareSlots(views: Both<View>): Comparison {
  const conditionCameOrWent = !views.old.find("if") !== !views.new.find("if");
  const slots = SLOTS.filter(({ keyword }) => views.old.find(keyword) || views.new.find(keyword)).filter(
    ({ keyword }) => !(conditionCameOrWent && (keyword === "then" || keyword === "else")),
  );
  return joined(
    slots.flatMap((slot) => {
      const nodes = mapBoth(views, (view) => schemasAt(view, slot.keyword));
      const placed = { ...slot, bearing: bearingOf(slot, views) };
      if (!["if", "then", "else", "not", "contains"].includes(slot.keyword)) return [compareSlot(views, nodes, placed)];
      // Several of these, from `allOf`, do not add up to one.
      return inTurn(nodes).map((each) => compareSlot(views, each, placed));
    }),
  );
}

/** Pairs lists by position, once what is written alike in both is paired. */
function inTurn(nodes: Both<Node[]>): Both<Node[]>[] {
  const textOf = ({ key, parent }: Node) =>
    JSON.stringify(
      members(parent as Node).find((each) => each.key === (key === "then" || key === "else" ? "if" : key))?.value,
    );
  const rest = [...nodes.new];
  const take = (index: number) => (index < 0 ? [] : rest.splice(index, 1));
  const alike = nodes.old.map((node) => take(rest.findIndex((other) => textOf(other) === textOf(node))));
  const pairs = nodes.old.map((node, index) => ({ old: [node], new: alike[index]?.length ? alike[index] : take(0) }));
  return [...pairs, ...rest.map((node) => ({ old: [], new: [node] }))];
}

export function compareTuples(views: Both<View>): Comparison {
  const tuples = mapBoth(views, tupleOf);
  const length = Math.max(0, ...[...tuples.old, ...tuples.new].map((tuple) => tuple.length));
  const comparison: Comparison = { findings: [], edges: [] };
  for (let index = 0; index < length; index++) {
    const own = mapBoth(tuples, (some) => some.flatMap((tuple) => tuple[index] ?? []));
    const inner = mapBoth(views, (view, side) => view.of(own[side].length > 0 ? own[side] : schemasAt(view, "items")));
    const at = { step: `[${index}]`, old: own.old[0], new: own.new[0] };
    if (!at.old && inner.old.allowsAnything)
      comparison.findings.push({ rule: "tuple-item-added", text: "was added to prefixItems", ...at });
    else if (!at.new && inner.new.allowsAnything)
      comparison.findings.push({ rule: "tuple-item-removed", text: "was removed from prefixItems", ...at });
    else comparison.edges.push({ views: inner, step: at.step });
  }
  return comparison;
}

/** Draft 4's `dependencies` holds both lists of names and schemas. */
function dependents(view: View, keyword: string, holdsNames: boolean): Map<string, Node[]> {
  const older = [...view.named("dependencies")].filter(([, nodes]) => nodes.every(isList) === holdsNames);
  return new Map([...older, ...view.named(keyword)]);
}

export function compareSchemaMaps(views: Both<View>): Comparison {
  const patterns = mapBoth(views, (view) => view.named("patternProperties"));
  const schemas = mapBoth(views, (view) => dependents(view, "dependentSchemas", false));
  const each = (maps: Both<Map<string, Node[]>>, keyword: string, step: string, fallback: string) =>
    [...new Set([...maps.old.keys(), ...maps.new.keys()])].map((key) => {
      const nodes = mapBoth(maps, (map, side) => map.get(key) ?? views[side].all(fallback));
      const name = `${keyword} ${quote(key)}`;
      return compareSlot(views, nodes, { keyword: name, step, within: name });
    });
  return joined([
    ...each(patterns, "patternProperties", ".*", "additionalProperties"),
    ...each(schemas, "dependentSchemas", "", ""),
  ]);
}

export function compareDependencies(views: Both<View>): SchemaFinding[] {
  const { gone, added } = split(
    mapBoth(views, (view) => {
      const lists = [...dependents(view, "dependentRequired", true)];
      const names = lists.flatMap(([key, nodes]) => nodes.flatMap(members).map((node) => [key, node] as const));
      return new Map(names.map(([key, node]) => [`${quote(node.value)} whenever it has ${quote(key)}`, node]));
    }),
  );
  return [
    ...gone.map(([need, old]): SchemaFinding => ({ rule: "dependency-removed", text: `no longer needs ${need}`, old })),
    ...added.map(([need, node]): SchemaFinding => ({ rule: "dependency-added", text: `now needs ${need}`, new: node })),
  ];
}

export function compareEmptiness(views: Both<View>): SchemaFinding[] {
  if (views.old.allowsNothing === views.new.allowsNothing) return [];
  if (views.new.allowsNothing) return [about(views, [], "constraint-added", "no longer allows any value")];
  return [about(views, [], "constraint-removed", "now allows a value")];
}
