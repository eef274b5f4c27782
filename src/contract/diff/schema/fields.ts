import { formatSegment } from "../../../model/place.ts";
import { members, type Node } from "../../node.ts";
import { canonical } from "../finding.ts";
import type { Field } from "../rename/field.ts";
import { factsOf } from "./facts.ts";
import type { View } from "./view.ts";

/** A field of a schema, as the matcher sees it and as the comparison needs it back. */
export interface SchemaField extends Field {
  node: Node;
  view: View;
  isRequired: boolean;
}

const MAX_DEPTH = 3;

export const stepOf = ({ path }: Field): string => path.map(formatSegment).join("");

const textAt = (view: View, keyword: string): string | undefined => {
  const value = view.find(keyword)?.value;
  return typeof value === "string" ? value : undefined;
};

export function describeField(path: string[], view: View): Field {
  const { types, values } = factsOf(view);
  const element = types?.join() === "array" ? view.of(view.all("items")) : view;
  // What a named schema says is said of every field of that type.
  const ownPart = view.name === undefined ? view : view.of([]);
  const said = view.all("description").find(({ parent }) => parent === view.parts[0] && parent?.key !== view.name);
  return {
    path,
    types,
    itemTypes: element === view ? undefined : factsOf(element).types,
    format: textAt(view, "format"),
    pattern: textAt(view, "pattern"),
    values: values && [...values.keys()],
    description: typeof said?.value === "string" ? said.value : undefined,
    example: (ownPart.find("example") ?? ownPart.all("examples").flatMap(members)[0])?.value,
    members: [...element.properties.keys()],
    schemaName: element.name,
  };
}

export function fieldAt(parent: View, name: string, above: string[] = []): SchemaField {
  const nodes = parent.properties.get(name) as Node[];
  const view = parent.of(nodes);
  const isRequired = factsOf(parent).required.has(name);
  return { ...describeField([...above, name], view), node: nodes[0] as Node, view, isRequired };
}

/** The fields nested in one, down to a few levels. A field never moves into or out of a list. */
export function fieldsBelow({ view, path, isRequired }: SchemaField, budget = { left: 200 }): SchemaField[] {
  if (path.length >= MAX_DEPTH || view.properties.size > budget.left) return [];
  budget.left -= view.properties.size;
  const fields = [...view.properties.keys()].map((name) => fieldAt(view, name, path));
  for (const field of fields) {
    field.isRequired &&= isRequired;
    field.isInEntity = view.properties.has("id");
  }
  return [...fields, ...fields.flatMap((field) => fieldsBelow(field, budget))];
}

/** What is also said of a field that stays is no sign of a rename. */
export function dropCommonplace(fields: Field[], staying: Field[]): void {
  for (const trait of ["description", "example", "values", "pattern", "members"] as const) {
    const common = new Set(staying.map((field) => canonical(field[trait])));
    for (const field of fields) if (common.has(canonical(field[trait]))) field[trait] = undefined;
  }
}
