import type { CheckedAnswer, Violation } from "../model/contract.ts";
import type { Json } from "../model/json.ts";
import { faultsUnlessAnyFits, jsonOrText, readingsOf } from "./coerce.ts";
import { essenceOf, isJsonType, isPlainText } from "./media-types.ts";
import { child, type Node } from "./node.ts";
import type { SchemaCheck, Schemas } from "./schema/schemas.ts";
import { isBinary, typesOf } from "./schema/shape.ts";

export const missingBody = (): Violation[] => [
  { rule: "missing-body", path: ["body"], message: "is declared, but the answer has none" },
];

const under = (violations: Violation[], ...keys: (string | number)[]): Violation[] =>
  violations.length === 0 ? violations : violations.map((each) => ({ ...each, path: [...keys, ...each.path] }));

const eachLine = (lines: Json[], check: SchemaCheck) => lines.flatMap((line, at) => under(check(line), "body", at));

/** Checks bodies against one declared media type. */
export class BodyCheck {
  /** As written in the contract, with any wildcard and parameters. */
  readonly declared: string;
  readonly #whole: SchemaCheck | undefined;
  readonly #item: SchemaCheck | undefined;
  readonly #types: ReadonlySet<string>;
  readonly #isFile: boolean;
  readonly #noteSkipped: () => [];

  /** `place` names the response in a sentence. */
  constructor(declared: string, media: Node, place: string, schemas: Schemas) {
    const [schema, itemSchema] = [child(media, "schema"), child(media, "itemSchema")];
    this.declared = declared;
    this.#isFile = isBinary(schema, schemas.references);
    this.#whole = schema.value === undefined || this.#isFile ? undefined : schemas.checkFor(schema);
    this.#item = itemSchema.value === undefined ? undefined : schemas.checkFor(itemSchema);
    this.#types = typesOf(schema, schemas.references);
    const sentence = `A body of ${place} (${declared}) was not checked against its schema: it is not JSON or plain text.`;
    this.#noteSkipped = () => {
      if (this.#whole || this.#item) schemas.note(sentence);
      return [];
    };
  }

  check({ body, mediaType = "" }: CheckedAnswer): Violation[] {
    if (body?.kind === "json") {
      if (this.#item)
        return this.#lines(isJsonType(mediaType) && Array.isArray(body.value) ? body.value : [body.value]);
      return this.#whole ? under(this.#whole(body.value), "body") : [];
    }
    if (body?.kind === "json-lines") return this.#lines(body.value);
    if (!body) return this.#empty(mediaType);
    if (this.#isFile) return [];
    if (body.kind === "malformed" || isJsonType(mediaType)) {
      return [{ rule: "malformed-body", path: ["body"], message: "must be well-formed for its media type" }];
    }
    return body.kind === "text" && isPlainText(mediaType) ? this.#text(body.text, mediaType) : this.#noteSkipped();
  }

  /** No bytes are a fair text, file or stream, but no JSON or XML document. */
  #empty(mediaType: string): Violation[] {
    if (this.#isFile) return [];
    if (isJsonType(mediaType) || /[/+]xml$/.test(mediaType)) return missingBody();
    if (this.#item || /json/.test(mediaType)) return this.#lines([]);
    if (!this.#whole) return [];
    return isPlainText(mediaType) && this.#text("", mediaType).length === 0 ? [] : missingBody();
  }

  #lines(lines: Json[]): Violation[] {
    const byItem = this.#item ? eachLine(lines, this.#item) : [];
    if (!this.#whole) return byItem;
    if (this.#item || this.#types.has("array")) return [...under(this.#whole(lines), "body"), ...byItem];
    // Before `itemSchema`, contracts gave the schema of one line, or called the whole stream a string.
    return this.#types.has("string") ? this.#noteSkipped() : eachLine(lines, this.#whole);
  }

  #text(text: string, mediaType: string): Violation[] {
    if (!this.#whole || this.#item) return this.#noteSkipped();
    if (this.#types.has("string") || !(this.#types.has("object") || this.#types.has("array"))) {
      return under(faultsUnlessAnyFits(readingsOf(text, this.#types), this.#whole), "body");
    }
    // A schema declared for CSV describes its rows. Under a wildcard, it is an error page in place of the data.
    if (mediaType !== "text/plain" && essenceOf(this.declared) === mediaType) return this.#noteSkipped();
    return under(this.#whole(jsonOrText(text)), "body");
  }
}
