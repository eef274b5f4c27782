import type { Field } from "../../../contract/diff/rename/field.ts";
import { describeField } from "../../../contract/diff/schema/fields.ts";
import type { Views } from "../../../contract/diff/schema/view.ts";
import { child, field, members, type Node } from "../../../contract/node.ts";
import type { References } from "../../../contract/references.ts";
import { closureOf, listedValues } from "../../../contract/schema/shape.ts";
import { isObject, type JsonObject, own } from "../../../model/json.ts";
import { ensure } from "../../../model/maps.ts";

/** A property or a parameter that the contract declares. */
export interface Declared {
  schema: Schema;
  required: boolean;
}

const LISTS = ["allOf", "anyOf", "oneOf"];

/** The schemas that may describe one value. They are unfolded only as far as a value reaches, so a cycle does no harm. */
export class Schema {
  readonly nodes: Node[];
  readonly #references: References;
  readonly #views: Views;

  constructor(nodes: Node[], references: References, views: Views) {
    this.nodes = nodes.filter(({ value }) => isObject(value));
    this.#references = references;
    this.#views = views;
  }

  /** The schemas and all their alternatives. */
  get parts(): Node[] {
    return this.nodes.flatMap((node) => closureOf(node, this.#references, LISTS));
  }

  /** What they say under a keyword such as `items`. */
  under(keyword: string): Schema {
    return this.#of(this.parts.map((part) => child(part, keyword)));
  }

  /** As the matcher sees it. */
  field = (name: string): Field => describeField([name], this.#views.of(this.nodes));

  says = (keyword: string): unknown =>
    this.parts.map((part) => field(part, keyword)).find((each) => each !== undefined);

  /** The properties that an object may have. An alternative that one of its values rules out has no say. */
  properties(value: JsonObject = {}): Map<string, Declared> {
    const parts = new Map(this.nodes.flatMap((node) => this.#stated(node)).map((part) => [part.value, part]));
    for (const part of parts.values()) {
      const options = ["anyOf", "oneOf"].flatMap((list) => members(child(part, list)));
      const possible = options.filter((option) => !this.#rulesOut(part, option, value));
      const conditional = [child(part, "then"), child(part, "else"), ...members(child(part, "dependentSchemas"))];
      for (const option of [...(possible.length > 0 ? possible : options), ...conditional])
        for (const each of this.#stated(option)) if (!parts.has(each.value)) parts.set(each.value, each);
    }
    const under = (key: string): Node[] => [...parts.values()].flatMap((part) => members(child(part, key)));
    const required = new Set(under("required").map((name) => String(name.value)));
    const found = new Map<string, Node[]>();
    for (const property of under("properties")) ensure(found, String(property.key), () => []).push(property);
    for (const name of required) ensure(found, name, () => []);
    const declared = (name: string, nodes: Node[]): Declared => ({
      schema: this.#of(nodes),
      required: required.has(name),
    });
    return new Map([...found].map(([name, nodes]) => [name, declared(name, nodes)]));
  }

  #of = (nodes: Node[]): Schema => new Schema(nodes, this.#references, this.#views);

  #stated = (node: Node): Node[] => closureOf(node, this.#references);

  #rulesOut(holder: Node, option: Node, value: JsonObject): boolean {
    const tag = own(value, String(child(holder, "discriminator", "propertyName").value));
    const chosen = typeof tag === "string" ? child(holder, "discriminator", "mapping", tag).value : undefined;
    const lastPart = (reference: unknown): string | undefined => String(reference).split("/").at(-1);
    if (chosen !== undefined && field(option, "$ref")) return lastPart(chosen) !== lastPart(field(option, "$ref"));
    return this.#stated(option)
      .flatMap((part) => members(child(part, "properties")))
      .some((property) => {
        const [given, listed] = [own(value, String(property.key)), this.#stated(property).flatMap(listedValues)];
        return typeof given === "string" && !given.includes("{{") && listed.length > 0 && !listed.includes(given);
      });
  }
}
