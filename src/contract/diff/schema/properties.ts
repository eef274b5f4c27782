import { formatSegment } from "../../../model/place.ts";
import type { Node } from "../../node.ts";
import { type Both, mapBoth, split } from "../finding.ts";
import { type Doubt, matchFields, type Rename } from "../rename/fields.ts";
import { factsOf, isScalarView } from "./facts.ts";
import { fieldAt, fieldsBelow, type SchemaField, stepOf } from "./fields.ts";
import { type Access, about, type Comparison, joined, type SchemaFinding } from "./pair.ts";
import type { View } from "./view.ts";

const accessOf = (...views: View[]): Access => ({
  readOnly: views.every((view) => view.is("readOnly")),
  writeOnly: views.every((view) => view.is("writeOnly")),
});
const nameOf = ({ path }: SchemaField): string => path.at(-1) as string;
const isWithin = (inner: SchemaField, outer: SchemaField): boolean =>
  outer.path.every((key, at) => inner.path[at] === key);
const isClosed = (view: View): boolean =>
  [...view.all("additionalProperties"), ...view.all("unevaluatedProperties")].some(({ value }) => value === false);

export function compareRequired(
  wasRequired: boolean,
  isRequired: boolean,
  nodes: Both<Node | undefined>,
): SchemaFinding[] {
  if (wasRequired === isRequired) return [];
  if (wasRequired) return [{ rule: "became-optional", text: "became optional", ...nodes }];
  return [{ rule: "became-required", text: "became required", element: { effect: "became-required" }, ...nodes }];
}

function compareAccess(views: Both<View>, isRequired: boolean): SchemaFinding[] {
  const [old, now] = [accessOf(views.old), accessOf(views.new)];
  const findings: SchemaFinding[] = [];
  if (now.readOnly && !old.readOnly) findings.push(about(views, ["readOnly"], "became-read-only", "became read-only"));
  if (old.readOnly && !now.readOnly) {
    const text = `is no longer read-only${isRequired ? ", and so has to be sent" : ""}`;
    findings.push(about(views, ["readOnly"], isRequired ? "became-required" : "became-writable", text));
  }
  if (old.writeOnly !== now.writeOnly) {
    const text = now.writeOnly ? "became write-only" : "is no longer write-only";
    findings.push(about(views, ["writeOnly"], now.writeOnly ? "became-write-only" : "write-only-exposed", text));
  }
  return findings;
}

type Kept = Pick<SchemaField, "node" | "view" | "isRequired">;

function compareKept(fields: Both<Kept>, way: { step: string; newStep?: string; key?: string }): Comparison {
  const views = mapBoth(fields, ({ view }) => view);
  const access = accessOf(views.old, views.new);
  const nodes = mapBoth(fields, ({ node }) => node);
  const required = compareRequired(fields.old.isRequired, fields.new.isRequired, nodes);
  const findings = [
    ...required.map((finding) => ({ ...finding, ...accessOf(views.new) })),
    ...compareAccess(views, fields.old.isRequired && fields.new.isRequired),
  ];
  return {
    findings: findings.map((finding) => ({ ...finding, step: way.step })),
    edges: [{ views, ...way, ...access }],
  };
}

export function compareRenamed({ old, new: now, evidence }: Rename<SchemaField>): Comparison {
  const way = { step: stepOf(old), newStep: stepOf(now) };
  const isBeside = old.path.slice(0, -1).join() === now.path.slice(0, -1).join();
  const finding: SchemaFinding = {
    rule: "property-renamed",
    text: isBeside ? `was renamed to ${nameOf(now)}` : `moved to ${now.path.join(".")}`,
    old: old.node,
    new: now.node,
    element: { kind: "property", name: nameOf(old), effect: "replaced" },
    replacement: { name: nameOf(now), evidence },
    ...way,
    ...accessOf(old.view, now.view),
  };
  return joined([{ findings: [finding], edges: [] }, compareKept({ old, new: now }, way)]);
}

function presence(field: SchemaField, effect: "added" | "removed", doubt?: Doubt): SchemaFinding {
  const need = field.isRequired ? "required" : "optional";
  return {
    rule: `${need}-property-${effect}`,
    text: effect === "added" ? `was added, and is ${need}` : "was removed",
    [effect === "added" ? "new" : "old"]: field.node,
    element: { kind: "property", name: nameOf(field), effect },
    step: stepOf(field),
    field,
    ...accessOf(field.view),
    ...doubt,
  };
}

/** What is left to tell of a field once its renamed parts are told: itself, or the rest of what it holds. */
function untold(field: SchemaField, told: SchemaField[]): SchemaField[] {
  if (told.some((each) => isWithin(field, each))) return [];
  if (!told.some((each) => isWithin(each, field))) return [field];
  const inside = fieldsBelow(field).filter(({ path }) => path.length === field.path.length + 1);
  return inside.flatMap((each) => untold(each, told));
}

/** `required` may name a field that these schemas do not describe. */
function compareUndeclared(views: Both<View>): SchemaFinding[] {
  const { gone, added } = split(mapBoth(views, (view) => factsOf(view).required));
  const isUndeclared = ([name]: [string, Node]) => !views.old.properties.has(name) && !views.new.properties.has(name);
  return [...gone, ...added].filter(isUndeclared).flatMap(([name, node]) => {
    const isNew = !factsOf(views.old).required.has(name);
    const nodes = isNew ? { old: undefined, new: node } : { old: node, new: undefined };
    return compareRequired(!isNew, isNew, nodes).map((each) => ({ ...each, detail: name, step: formatSegment(name) }));
  });
}

export function compareProperties(views: Both<View>): Comparison {
  const { gone, added, kept } = split(mapBoth(views, (view) => view.properties));
  const keptFields = kept.map(([key, nodes]) => {
    const fields = mapBoth(views, (view, side) => {
      return { node: nodes[side][0] as Node, view: view.of(nodes[side]), isRequired: factsOf(view).required.has(key) };
    });
    return { key, fields };
  });
  // A value that became an object may live on inside it, and the other way round.
  const holds = (outer: Kept, inner: Kept) => outer.view.properties.size > 0 && isScalarView(inner.view);
  const reshaped = keptFields.filter(({ fields }) => holds(fields.old, fields.new) || holds(fields.new, fields.old));
  const names = { old: gone.map(([name]) => name), new: added.map(([name]) => name) };
  const tops = mapBoth(names, (some, side) =>
    [...some, ...reshaped.map(({ key }) => key)].map((name) => fieldAt(views[side], name)),
  );
  const mayHaveRenames = tops.old.length > 0 && tops.new.length > 0;
  const pools = mapBoth(tops, (fields) =>
    mayHaveRenames ? [...fields, ...fields.flatMap((each) => fieldsBelow(each))] : [],
  );
  const context = [views.old.name, views.new.name, views.old.parts[0]?.key].filter((each) => typeof each === "string");
  const { renames, doubts } = matchFields(pools.old, pools.new, context);

  const told = mapBoth(views, (_, side) => renames.map((rename) => rename[side]));
  const dissolved = new Set([...told.old, ...told.new].map(({ path }) => path[0]));
  const left = mapBoth(tops, (fields, side) =>
    fields
      .filter((field) => names[side].includes(nameOf(field)) || dissolved.has(nameOf(field)))
      .flatMap((field) => untold(field, told[side])),
  );
  const findings = [
    ...left.old.map((field) => ({
      ...presence(field, "removed", doubts.get(field.path.join("."))),
      isRefused: isClosed(views.new),
    })),
    ...left.new.map((field) => presence(field, "added")),
    ...compareUndeclared(views),
  ];
  return joined([
    ...renames.map(compareRenamed),
    { findings, edges: [] },
    ...keptFields
      .filter(({ key }) => !dissolved.has(key))
      .map(({ key, fields }) => compareKept(fields, { step: formatSegment(key), key })),
  ]);
}
