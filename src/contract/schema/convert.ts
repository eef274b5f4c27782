import { isObject } from "../../model/json.ts";
import { addressOf, field, mistakeAt, type Node, type NoteUnchecked, textField } from "../node.ts";
import type { References } from "../references.ts";
import { hasModernSchemas } from "../version.ts";
import { assertionsOf, constrains } from "./assertions.ts";
import { type Converted, type ConvertedObject, conditional, linkTo } from "./converted.ts";
import type { Discriminators } from "./discriminator.ts";
import { casesOf, dispatch } from "./dispatch.ts";
import { writeOnlyNames } from "./shape.ts";
import { subschemasOf } from "./subschemas.ts";

/** What the schemas that enclose this one, and apply to the very same value, mean for it. */
interface Context {
  enclosing: readonly unknown[];
  /** The write-only properties that they declare. */
  hidden: readonly string[];
  /** Under `unevaluatedProperties` or `unevaluatedItems` Ajv has to see through references. */
  inline: boolean;
}

const FRESH: Context = { enclosing: [], hidden: [], inline: false };

function orNull(schema: ConvertedObject): Converted {
  if (["link", "allOf", "anyOf", "oneOf", "not", "if", "const"].some((keyword) => keyword in schema)) {
    return conditional({ type: "null" }, { writeOnly: schema.writeOnly === true }, schema);
  }
  if (Array.isArray(schema.type)) schema.type = [...new Set([...schema.type, "null"])];
  if (Array.isArray(schema.enum)) schema.enum = [...new Set([...schema.enum, null])];
  return schema;
}

/** Ajv counts what an `if` looked at as evaluated even when it failed, so only `then` is left to evaluate it. */
function mendEvaluation(schema: ConvertedObject): void {
  if (schema.if === undefined) return;
  Object.assign(
    schema,
    conditional({ not: { not: schema.if } }, { allOf: [schema.if, schema.then ?? true] }, schema.else),
  );
}

/** Turns the schemas of any OpenAPI version into 2020-12 schemas for responses. */
export class Converter {
  readonly #references: References;
  readonly #note: NoteUnchecked;
  readonly #discriminators: Discriminators;
  readonly #isModern: boolean;
  readonly #done = new Map<unknown, Converted>();

  constructor(references: References, discriminators: Discriminators, note: NoteUnchecked) {
    this.#references = references;
    this.#note = note;
    this.#discriminators = discriminators;
    this.#isModern = hasModernSchemas(references.version);
  }

  convert(node: Node): Converted {
    const converted = this.#done.get(node.value) ?? this.#convert(node, FRESH);
    this.#done.set(node.value, converted);
    return converted;
  }

  #convert(node: Node, context: Context): Converted {
    if (typeof node.value === "boolean") return node.value;
    if (!isObject(node.value)) throw mistakeAt(node, "is not a schema", "Write a map, such as `type: string`.");
    // A schema that takes itself in adds nothing by going round again.
    if (context.enclosing.filter((value) => value === node.value).length > 1) return true;
    const isReference = textField(node, "$ref") !== undefined;
    const schema = isReference ? this.#reference(node, context) : this.#body(node, context);
    const isNullable = field(node, "x-nullable") === true || (!isReference && field(node, "nullable") === true);
    return isNullable && !this.#isModern ? orNull(schema) : schema;
  }

  #reference(node: Node, context: Context): ConvertedObject {
    const target = this.#references.resolve(String(field(node, "$ref")), node);
    const siblings = Object.keys(node.value as object).filter((key) => key !== "writeOnly" && constrains(key));
    if (this.#isModern && siblings.length > 0) return this.#body(node, context, target);
    if (siblings.length > 0) {
      this.#note(`Keywords beside a $ref have no effect before OpenAPI 3.1: ${siblings[0]} at ${addressOf(node)}.`);
    }
    this.#references.follow(node);
    // Whatever the version, a mark that keeps a secret out of answers is honoured.
    return { ...this.#refer(target, context), ...(field(node, "writeOnly") === true && { writeOnly: true }) };
  }

  #refer(target: Node, context: Context): ConvertedObject {
    if (context.inline) return { allOf: [this.#convert(target, context)] };
    return { link: linkTo(target, () => (context === FRESH ? this.convert(target) : this.#convert(target, context))) };
  }

  #body(node: Node, outer: Context, target?: Node): ConvertedObject {
    const context: Context = {
      enclosing: [...outer.enclosing, node.value],
      hidden: [...outer.hidden, ...writeOnlyNames(node, this.#references)],
      inline: outer.inline || ["unevaluatedProperties", "unevaluatedItems"].some((k) => field(node, k) !== undefined),
    };
    const schema: ConvertedObject = {
      ...assertionsOf(node, context.hidden, this.#note),
      ...subschemasOf(node, {
        ofPart: (part) => this.convert(part),
        ofSameValue: (part) => this.#convert(part, context),
        asCondition: (part) => this.#convert(part, { ...context, hidden: [] }),
      }),
    };
    if (context.inline) mendEvaluation(schema);
    const also = [target, this.#dynamicTarget(node)].flatMap((each) => (each ? [this.#refer(each, context)] : []));
    const extra: Converted[] = [...also, ...this.#discriminate(node, schema, outer, context)];
    // Ajv refuses an empty enum, which allows nothing.
    if (Array.isArray(schema.enum) && schema.enum.length === 0) {
      delete schema.enum;
      extra.push(false);
    }
    if (extra.length > 0) schema.allOf = [...(schema.allOf ?? []), ...extra];
    return schema;
  }

  /** Takes the union that a discriminator decides out of the schema, and returns what stands in for it. */
  #discriminate(node: Node, schema: ConvertedObject, outer: Context, context: Context): Converted[] {
    const discriminator = this.#discriminators.of(node);
    const isRepeat = outer.enclosing.includes(node.value);
    if (!discriminator && !isRepeat) return [];
    const keyword = schema.oneOf ? "oneOf" : "anyOf";
    const union = schema[keyword];
    delete schema[keyword];
    if (!discriminator || isRepeat) return [];
    const refer = (subtype: Node) => this.#refer(subtype, context);
    // Reached from one of its own subtypes, only a still narrower one is left to choose.
    const chosen = outer.enclosing.filter((value) => discriminator.subtypes.has(value));
    if (chosen.length > 0) return casesOf(this.#discriminators.narrowed(discriminator, chosen), refer);
    const forObjects = dispatch(discriminator, refer);
    return [conditional({ type: "object" }, forObjects, union ? { [keyword]: union } : true)];
  }

  #dynamicTarget(node: Node): Node | undefined {
    const reference = textField(node, "$dynamicRef");
    if (reference === undefined) return undefined;
    const target = this.#references.resolve(reference, node);
    const anchor = reference.split("#")[1];
    const rivals = this.#references.identifiers.dynamicAnchors.filter((name) => name === anchor);
    if (rivals.length < 2 || field(target, "$dynamicAnchor") !== anchor) return target;
    throw mistakeAt(node, "has a $dynamicRef with several possible targets, which is not supported", "Use a $ref.");
  }
}
