import type { SchemaFinding } from "./pair.ts";
import type { View } from "./view.ts";
import type { Visit } from "./walk.ts";

function declares(view: View, [name, ...rest]: string[]): boolean {
  const nodes = view.properties.get(name as string);
  return !!nodes && (rest.length === 0 || declares(view.of(nodes), rest));
}

/** Whether a schema that holds this one in place, as under `then` or `oneOf`, has the field in both contracts. */
function isDeclaredAround({ from, place, key }: Visit, path: string[]): boolean {
  if (!from) return false;
  if (place !== from.place) return key !== undefined && isDeclaredAround(from, [key, ...path]);
  const { old, new: now } = from.pair.views;
  return (declares(old, path) && declares(now, path)) || isDeclaredAround(from, path);
}

/** Where naming a field only limits it, the field neither comes nor goes with its name. */
export function asCondition(finding: SchemaFinding, visit: Visit): SchemaFinding {
  const { field, old, new: now } = finding;
  if (!field || (field.view.allowsAnything && !field.isRequired)) return finding;
  if (visit.within !== "if" && visit.within !== "not" && !isDeclaredAround(visit, field.path)) return finding;
  if (now) return { rule: "constraint-added", text: "is now limited by a further schema", new: now };
  return { rule: "constraint-removed", text: "is no longer limited by one of its schemas", old };
}
