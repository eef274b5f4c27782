import { type Both, mapBoth } from "../finding.ts";
import { type SchemaField, stepOf } from "./fields.ts";
import type { Edge } from "./pair.ts";
import type { View } from "./view.ts";

/** In a map, a field that only one side declares has the schema of the other members on the other. */
export function edgesToRest(views: Both<View>, unpaired: Both<SchemaField[]>): Edge[] {
  return (["old", "new"] as const).flatMap((side) => {
    const other = views[side === "old" ? "new" : "old"];
    const rest = other.of(other.all("additionalProperties"));
    if (rest.allowsAnything || rest.allowsNothing || other.find("patternProperties")) return [];
    return unpaired[side]
      .filter(({ path }) => path.length === 1)
      .map((field) => ({
        views: mapBoth(views, (_, each) => (each === side ? field.view : rest)),
        step: stepOf(field),
        within: "additionalProperties",
      }));
  });
}
