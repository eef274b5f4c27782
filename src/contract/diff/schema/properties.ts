import { formatSegment } from "../../../model/place.ts";
import type { Node } from "../../node.ts";
import { type Both, mapBoth, split } from "../finding.ts";
import { afterDeprecation } from "../lifecycle.ts";
import { Claims } from "../rename/claims.ts";
import { type Doubt, matchFields, type Rename } from "../rename/fields.ts";
import { factsOf, isClosed, isScalarView } from "./facts.ts";
import { dropCommonplace, fieldAt, fieldsBelow, type SchemaField, stepOf } from "./fields.ts";
import { type Access, about, type Comparison, joined, type SchemaFinding } from "./pair.ts";
import { edgesToRest } from "./rest.ts";
import type { Sameness } from "./sameness.ts";
import type { View } from "./view.ts";

const accessOf = (...views: View[]): Access => ({
  readOnly: views.every((view) => view.is("readOnly")),
  writeOnly: views.every((view) => view.is("writeOnly")),
});
const nameOf = ({ path }: SchemaField): string => path.at(-1) as string;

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
function untold(field: SchemaField, told: Claims): SchemaField[] {
  if (told.covers(field)) return [];
  if (!told.has(field)) return [field];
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

function findRenames(views: Both<View>, changed: Both<SchemaField[]>) {
  if (changed.old.length === 0 || changed.new.length === 0) return matchFields<SchemaField>([], []);
  const pools = mapBoth(changed, (fields) => [...fields, ...fields.flatMap((each) => fieldsBelow(each))]);
  const changedNames = new Set(changed.old.map(nameOf));
  const staying = [...views.old.properties.keys()].filter((name) => !changedNames.has(name));
  dropCommonplace(
    pools.old,
    staying.map((name) => fieldAt(views.old, name)),
  );
  const context = [views.old.name, views.new.name, views.old.parts[0]?.key].filter((each) => typeof each === "string");
  return matchFields(pools.old, pools.new, context);
}

/** A value that became an object may live on inside it, and the other way round. */
const isReshaped = ({ old, new: now }: Both<Kept>): boolean =>
  (old.view.properties.size > 0 && isScalarView(now.view)) || (now.view.properties.size > 0 && isScalarView(old.view));

export function compareProperties(views: Both<View>, sameness: Sameness, today: string): Comparison {
  const { gone, added, kept } = split(mapBoth(views, (view) => view.properties));
  const required = mapBoth(views, (view) => factsOf(view).required);
  const mayDiffer = kept.filter(
    ([key, nodes]) => required.old.has(key) !== required.new.has(key) || !sameness.holds(nodes),
  );
  const keptFields = new Map(
    mayDiffer.map(([key, nodes]) => [
      key,
      mapBoth(views, (view, side): Kept => {
        return {
          node: nodes[side][0] as Node,
          view: view.of(nodes[side]),
          isRequired: required[side].has(key),
        };
      }),
    ]),
  );
  const reshaped = [...keptFields].filter(([, fields]) => isReshaped(fields));
  const changed = mapBoth({ old: gone, new: added }, (some, side) =>
    [...some, ...reshaped].map(([name]) => fieldAt(views[side], name)),
  );
  const { renames, doubts } = findRenames(views, changed);
  for (const rename of renames) for (const { path } of [rename.old, rename.new]) keptFields.delete(path[0] as string);
  const left = mapBoth(changed, (fields, side) => {
    const told = new Claims();
    for (const rename of renames) told.add(rename[side]);
    return fields.filter((field) => !keptFields.has(nameOf(field))).flatMap((field) => untold(field, told));
  });
  const findings = [
    ...left.old.map((field) => ({
      ...presence(field, "removed", doubts.get(field.path.join("."))),
      ...afterDeprecation(field.view.find, today),
      isRefused: isClosed(views.new),
    })),
    ...left.new.map((field) => ({ ...presence(field, "added"), wasRefused: isClosed(views.old) })),
    ...compareUndeclared(views),
  ];
  return joined([
    ...renames.map(compareRenamed),
    { findings, edges: edgesToRest(views, left) },
    ...[...keptFields].map(([key, fields]) => compareKept(fields, { step: formatSegment(key), key })),
  ]);
}
