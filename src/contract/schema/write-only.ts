import { isObject } from "../../model/json.ts";
import type { Path } from "../../model/place.ts";
import type { Node } from "../node.ts";
import type { Converted, ConvertedObject } from "./converted.ts";
import { compilePattern } from "./patterns.ts";
import type { Validators } from "./validators.ts";

/** Adds to `found` the path of each write-only part of a value. `path` is borrowed, and left as it was. */
type Search = (value: unknown, path: (string | number)[], found: Path[]) => void;

function descend(search: Search, value: unknown, key: string | number, path: (string | number)[], found: Path[]) {
  path.push(key);
  search(value, path, found);
  path.pop();
}

/**
 * Finds the write-only values that an answer shows. This is apart from validation: as a keyword that fails,
 * `writeOnly` would only steer a union to a looser alternative, and the leak would pass.
 */
export class WriteOnlySearch {
  readonly #validators: Validators;
  readonly #reaches: (schema: Node) => boolean;
  readonly #searches = new Map<Converted, Search | undefined>();

  constructor(validators: Validators, reaches: (schema: Node) => boolean) {
    this.#validators = validators;
    this.#reaches = reaches;
  }

  /** Undefined when there is nothing to find. */
  for(schema: Converted | undefined): Search | undefined {
    if (typeof schema !== "object") return undefined;
    if (!this.#searches.has(schema)) {
      const all = [...this.#inPlace(schema), ...this.#inProperties(schema), ...this.#inItems(schema)];
      const inTurn: Search = (value, path, found) => {
        for (const search of all) search(value, path, found);
      };
      this.#searches.set(schema, all.length > 1 ? inTurn : all[0]);
    }
    return this.#searches.get(schema);
  }

  #when(schema: Converted | undefined, applies: (value: unknown) => boolean): Search[] {
    const search = this.for(schema);
    return search ? [(value, path, found) => applies(value) && search(value, path, found)] : [];
  }

  #inPlace(schema: ConvertedObject): Search[] {
    const { link, allOf = [], anyOf = [], oneOf = [], if: condition, dependentSchemas = {} } = schema;
    if (schema.writeOnly === true) return [(_, path, found) => found.push([...path])];
    const fits = (other: Converted) => (value: unknown) => this.#validators.accepts(other, value);
    // A value that fits no alternative is invalid already, and any of them may be the one that it leaks from.
    const mayBe = (one: Converted, all: Converted[]) => (value: unknown) =>
      fits(one)(value) || !all.some((other) => fits(other)(value));
    const throughLink: Search = (value, path, found) => this.for(link?.())?.(value, path, found);
    return [
      ...(link && this.#reaches(link.target) ? [throughLink] : []),
      ...allOf.flatMap((part) => this.for(part) ?? []),
      ...[anyOf, oneOf].flatMap((all) => all.flatMap((one) => this.#when(one, mayBe(one, all)))),
      ...(condition === undefined ? [] : this.#when(schema.then, fits(condition))),
      ...(condition === undefined ? [] : this.#when(schema.else, (value) => !fits(condition)(value))),
      ...Object.entries(dependentSchemas).flatMap(([name, dependent]) =>
        this.#when(dependent, (value) => isObject(value) && Object.hasOwn(value, name)),
      ),
    ];
  }

  #inProperties({ properties = {}, patternProperties = {}, ...schema }: ConvertedObject): Search[] {
    const patterns = Object.entries(patternProperties).map(([key, part]) => [compilePattern(key), part] as const);
    const isOther = (key: string) => !Object.hasOwn(properties, key) && !patterns.some(([each]) => each.test(key));
    const under = (part: Converted | undefined, keysOf: (value: object) => string[]): Search[] => {
      const search = this.for(part);
      const inKeys: Search = (value, path, found) => {
        if (search && isObject(value)) for (const key of keysOf(value)) descend(search, value[key], key, path, found);
      };
      return search ? [inKeys] : [];
    };
    const others = schema.additionalProperties ?? schema.unevaluatedProperties;
    return [
      ...Object.entries(properties).flatMap(([key, part]) => under(part, (v) => (Object.hasOwn(v, key) ? [key] : []))),
      ...patterns.flatMap(([pattern, part]) => under(part, (v) => Object.keys(v).filter((key) => pattern.test(key)))),
      ...under(others, (value) => Object.keys(value).filter(isOther)),
    ];
  }

  #inItems({ prefixItems = [], items, unevaluatedItems }: ConvertedObject): Search[] {
    const first = prefixItems.map((part) => this.for(part));
    const rest = this.for(items ?? unevaluatedItems);
    const inItems: Search = (value, path, found) => {
      if (!Array.isArray(value)) return;
      for (let index = 0; index < value.length; index++) {
        const search = index < first.length ? first[index] : rest;
        if (search) descend(search, value[index], index, path, found);
      }
    };
    return rest || first.some(Boolean) ? [inItems] : [];
  }
}
