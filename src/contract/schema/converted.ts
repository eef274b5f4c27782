import type { Node } from "../node.ts";

/** JSON Schema 2020-12 with one change: a reference is a `link`, so that any part of a schema can stand alone. */
export type Converted = boolean | ConvertedObject;

export interface ConvertedObject {
  [keyword: string]: unknown;
  link?: Link;
  allOf?: Converted[];
  anyOf?: Converted[];
  oneOf?: Converted[];
  if?: Converted;
  then?: Converted;
  else?: Converted;
  dependentSchemas?: Record<string, Converted>;
  properties?: Record<string, Converted>;
  patternProperties?: Record<string, Converted>;
  additionalProperties?: Converted;
  unevaluatedProperties?: Converted;
  prefixItems?: Converted[];
  items?: Converted;
  unevaluatedItems?: Converted;
}

/** Converts its target on the first call. Being a function, it is opaque to Ajv's own walks over a schema. */
export interface Link {
  (): Converted;
  target: Node;
}

export function linkTo(target: Node, convert: () => Converted): Link {
  let converted: Converted | undefined;
  const get = () => {
    converted ??= convert();
    return converted;
  };
  return Object.assign(get, { target });
}

export const conditional = (
  condition: Converted,
  consequence: Converted,
  otherwise: Converted = true,
): ConvertedObject => ({
  if: condition,
  // biome-ignore lint/suspicious/noThenProperty: the keyword is JSON Schema's
  then: consequence,
  else: otherwise,
});
