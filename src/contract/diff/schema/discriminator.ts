import { child, members, type Node, textField } from "../../node.ts";
import { type Both, mapBoth, quote, split, wentFrom } from "../finding.ts";
import { about, type SchemaFinding } from "./pair.ts";
import type { View } from "./view.ts";

/** Swagger gives just the field's name. */
export function discriminatorOf(view: View): string | undefined {
  const node = view.find("discriminator");
  return node && (typeof node.value === "string" ? node.value : textField(node, "propertyName"));
}

const targetOf = ({ value }: Node): string => String(value).split("/").at(-1) as string;

const mappingOf = (view: View): Node[] => view.all("discriminator").flatMap((node) => members(child(node, "mapping")));

export const mappedNames = (view: View): string[] => mappingOf(view).map(targetOf);

export function compareDiscriminators(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, discriminatorOf);
  if (old !== now) {
    const rule = !old ? "discriminator-narrowed" : !now ? "discriminator-widened" : "discriminator-changed";
    return [about(views, ["discriminator"], rule, wentFrom("the discriminator", old, now))];
  }
  if (!old) return [];
  const mappings = mapBoth(views, mappingOf);
  const { gone, added, kept } = split(mapBoth(mappings, (all) => new Map(all.map((node) => [String(node.key), node]))));
  // A schema that only got another name is selected by the same value as before.
  const isStillThere = (node: Node) => mappings.new.some((other) => targetOf(other) === targetOf(node));
  const wasThere = (node: Node) => mappings.old.some((other) => targetOf(other) === targetOf(node));
  return [
    ...gone.map(([key, node]): SchemaFinding => {
      return { rule: "discriminator-narrowed", text: `no longer maps ${old} ${quote(key)}`, old: node };
    }),
    ...added.map(([key, node]): SchemaFinding => {
      return { rule: "discriminator-widened", text: `now maps ${old} ${quote(key)}`, new: node };
    }),
    ...kept
      .filter(
        ([, nodes]) => targetOf(nodes.old) !== targetOf(nodes.new) && (isStillThere(nodes.old) || wasThere(nodes.new)),
      )
      .map(([key, nodes]): SchemaFinding => {
        const text = wentFrom(`the schema for ${old} ${quote(key)}`, targetOf(nodes.old), targetOf(nodes.new));
        return { rule: "discriminator-changed", text, ...nodes };
      }),
  ];
}
