import { posix } from "node:path";
import { child, field, members, type Node, textField } from "../node.ts";
import type { References } from "../references.ts";
import { type Converted, conditional } from "./converted.ts";
import { closureOf, listedValues } from "./shape.ts";

export interface Discriminator {
  property: string;
  /** The schemas that each value of the property selects; one of them must hold. */
  choices: Map<unknown, Node[]>;
  /** For any other value, or none. */
  fallback: Node[];
  /** The values of all the schemas that it chooses among. */
  subtypes: Set<unknown>;
}

const nameOf = ({ key, file }: Node): string => (key === undefined ? posix.parse(file).name : String(key));

/** Works out which schema each value of a discriminating property selects. */
export class Discriminators {
  readonly #references: References;
  readonly #known = new Map<unknown, Discriminator | undefined>();
  #heirs: Map<unknown, Node[]> | undefined;

  constructor(references: References) {
    this.#references = references;
  }

  of(schema: Node): Discriminator | undefined {
    const property = textField(schema, "discriminator") ?? textField(child(schema, "discriminator"), "propertyName");
    if (property === undefined) return undefined;
    if (!this.#known.has(schema.value)) this.#known.set(schema.value, this.#read(schema, property));
    return this.#known.get(schema.value);
  }

  #read(schema: Node, property: string): Discriminator | undefined {
    const branches = members(child(schema, field(schema, "oneOf") ? "oneOf" : "anyOf"));
    const mapping = members(child(schema, "discriminator", "mapping"));
    const candidates = branches.length > 0 ? branches : this.#heirsOf(schema);
    if (branches.length + mapping.length === 0 && candidates.length < 2) return undefined;

    // From the weakest claim on a value to the strongest: an enum, a schema's name, the mapping.
    const choices = new Map<unknown, Node[]>();
    for (const candidate of candidates) {
      for (const tag of this.#listedTags(candidate, property))
        choices.set(tag, [...(choices.get(tag) ?? []), candidate]);
    }
    for (const candidate of candidates) {
      const chain = this.#references.chain(candidate);
      for (const named of branches.length > 0 ? chain.slice(1) : chain) {
        const alias = textField(named, "x-discriminator-value") ?? textField(named, "x-ms-discriminator-value");
        choices.set(alias ?? nameOf(named), [candidate]);
      }
    }
    for (const entry of mapping) choices.set(entry.key, [this.#mapped(entry)]);

    const chosen = new Set([...choices.values()].flat());
    const byDefault = child(schema, "discriminator", "defaultMapping");
    const fallback = byDefault.value ? [this.#mapped(byDefault)] : branches.filter((branch) => !chosen.has(branch));
    const subtypes = [...candidates, ...chosen, ...fallback].flatMap((node) => this.#references.chain(node));
    return { property, choices, fallback, subtypes: new Set(subtypes.map(({ value }) => value)) };
  }

  #mapped(entry: Node): Node {
    const named = this.#references.namedSchemas().find(({ key }) => key === entry.value);
    return named ?? this.#references.resolve(String(entry.value), entry);
  }

  /** The values that every `enum` and `const` on the property allows. */
  #listedTags(schema: Node, property: string): unknown[] {
    const lists = closureOf(schema, this.#references)
      .flatMap((node) => closureOf(child(node, "properties", property), this.#references))
      .map(listedValues)
      .filter((values) => values.length > 0);
    return (lists[0] ?? []).filter((value) => lists.every((values) => values.includes(value)));
  }

  /** The named schemas that take this one in through `allOf`, and itself. */
  #heirsOf(schema: Node): Node[] {
    if (!this.#heirs) {
      this.#heirs = new Map();
      for (const named of this.#references.namedSchemas()) {
        for (const base of closureOf(named, this.#references).filter((node) => field(node, "discriminator"))) {
          this.#heirs.set(base.value, [...(this.#heirs.get(base.value) ?? []), named]);
        }
      }
    }
    const heirs = this.#heirs.get(schema.value) ?? [];
    return heirs.some(({ value }) => value === schema.value) ? heirs : [schema, ...heirs];
  }
}

/** A discriminator as plain conditions on an object. */
export function dispatch({ property, choices, fallback }: Discriminator, refer: (node: Node) => Converted): Converted {
  // The keys of a mapping are always text, even when the property is a number or a boolean.
  const spellings = (tag: unknown) =>
    typeof tag === "string" && /^(true|false|0|-?[1-9]\d*)$/.test(tag) ? [tag, JSON.parse(tag)] : [tag];
  const tagged = (tags: unknown[]) => ({ required: [property], properties: { [property]: { enum: tags } } });
  const oneOfThese = (nodes: Node[]) => (nodes.length === 1 ? refer(nodes[0] as Node) : { anyOf: nodes.map(refer) });

  if (choices.size === 0) return oneOfThese(fallback);
  const isKnown = tagged([...new Set([...choices.keys()].flatMap(spellings))]);
  const cases = [...choices].map(([tag, nodes]) => conditional(tagged(spellings(tag)), oneOfThese(nodes)));
  return { allOf: [fallback.length > 0 ? conditional(isKnown, true, oneOfThese(fallback)) : isKnown, ...cases] };
}
