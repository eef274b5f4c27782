import { posix } from "node:path";
import { isObject } from "../../model/json.ts";
import { child, field, members, type Node, textField } from "../node.ts";
import type { References } from "../references.ts";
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

/** `allOf` around one reference is how 3.0 adds a description or `nullable`; it makes no new type. */
const isWrapper = (schema: unknown): boolean =>
  isObject(schema) && Array.isArray(schema.allOf) && schema.allOf.length === 1 && schema.properties === undefined;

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

  /** With only the choices that extend all of the given subtypes. */
  narrowed(discriminator: Discriminator, subtypes: unknown[]): Discriminator {
    const bases = subtypes.filter((value) => !isWrapper(value));
    const extendsThem = (node: Node) => {
      const inherited = closureOf(node, this.#references).map(({ value }) => value);
      const isOneOfThem = this.#references.chain(node).some(({ value }) => subtypes.includes(value));
      return !isOneOfThem && bases.every((base) => inherited.includes(base));
    };
    const choices = [...discriminator.choices].filter(([, nodes]) => nodes.every(extendsThem));
    return { ...discriminator, choices: new Map(choices) };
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
