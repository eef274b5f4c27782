import type { Node } from "../node.ts";
import { type Converted, conditional } from "./converted.ts";
import type { Discriminator } from "./discriminator.ts";

type Refer = (node: Node) => Converted;

/** The keys of a mapping are always text, even when the property is a number or a boolean. */
const spellings = (tag: unknown): unknown[] =>
  typeof tag === "string" && /^(true|false|0|-?[1-9]\d*)$/.test(tag) ? [tag, JSON.parse(tag)] : [tag];

const tagged = (property: string, tags: unknown[]): Converted => ({
  type: "object",
  required: [property],
  properties: { [property]: { enum: [...new Set(tags.flatMap(spellings))] } },
});

const anyOf = (schemas: Converted[]): Converted =>
  schemas.length === 1 ? (schemas[0] as Converted) : { anyOf: schemas };

/** A condition for each known value of a discriminator. */
export const casesOf = ({ property, choices }: Discriminator, refer: Refer): Converted[] =>
  [...choices].map(([tag, nodes]) => conditional(tagged(property, [tag]), anyOf(nodes.map(refer))));

/** The same, and any other value is a fault unless there is a fallback. */
export function dispatch(discriminator: Discriminator, refer: Refer): Converted {
  const { property, choices, fallback } = discriminator;
  const otherwise = anyOf(fallback.map(refer));
  if (choices.size === 0) return otherwise;
  const isKnown = tagged(property, [...choices.keys()]);
  return {
    allOf: [fallback.length > 0 ? conditional(isKnown, true, otherwise) : isKnown, ...casesOf(discriminator, refer)],
  };
}
