import { Views } from "../../../contract/diff/schema/view.ts";
import { essenceOf, isJsonType } from "../../../contract/media-types.ts";
import { child, field, members, type Node, textField } from "../../../contract/node.ts";
import { type DeclaredOperation, listOperations } from "../../../contract/operations.ts";
import { References } from "../../../contract/references.ts";
import { Router } from "../../../contract/router.ts";
import type { ContractSource } from "../../../model/contract.ts";
import { type Declared, Schema } from "./schema.ts";
import { fullPath } from "./templates.ts";

/** A contract, as the names that it gives to the parts of a request. */
export class Terms {
  readonly operations: DeclaredOperation[];
  /** The headers and query parameters that its security schemes read, in lower case. */
  readonly credentials: string[];
  /** The segments of its paths. */
  readonly words: Set<string>;
  readonly #references: References;
  readonly #views: Views;
  readonly #router: Router;

  constructor(source: ContractSource) {
    this.#references = new References(source);
    this.operations = listOperations(this.#references);
    this.words = new Set(this.operations.flatMap((operation) => fullPath(operation).split("/")));
    this.#views = new Views(this.#references);
    this.#router = new Router(this.operations, () => undefined);
    const { root } = this.#references;
    const schemes = [child(root, "components", "securitySchemes"), child(root, "securityDefinitions")].flatMap(members);
    this.credentials = schemes.flatMap((scheme) => textField(this.#follow(scheme), "name")?.toLowerCase() ?? []);
  }

  find = (method: string, path: string): DeclaredOperation | undefined => this.#router.find(method, path);

  /** `part` is `query`, `header`, or Swagger's `formData`. */
  parameters(operation: DeclaredOperation, part: string): Map<string, Declared> {
    const declared = this.#parameters(operation).filter((each) => field(each, "in") === part);
    return new Map(
      declared.map((each) => [
        textField(each, "name") ?? "",
        { schema: this.#schemaOf([each], [each]), required: field(each, "required") === true },
      ]),
    );
  }

  body(operation: DeclaredOperation, encoding: "json" | "form"): Schema {
    const inBody = this.#parameters(operation).filter((each) => field(each, "in") === "body");
    const media = members(child(this.#follow(child(operation.node, "requestBody")), "content"));
    const fitting = media.filter(({ key }) => isJsonType(essenceOf(String(key))) === (encoding === "json"));
    return this.#schemaOf([...inBody, ...(fitting.length > 0 ? fitting : media)]);
  }

  /** The body of an answer of this status, or else of any success. */
  answer({ responses }: DeclaredOperation, status: number | undefined): Schema {
    const exact = responses.filter(({ key }) => key === String(status));
    const chosen = (exact.length > 0 ? exact : responses.filter(({ key }) => /^2/.test(String(key)))).map(this.#follow);
    return this.#schemaOf(chosen.flatMap((response) => [response, ...members(child(response, "content"))]));
  }

  #follow = (node: Node): Node => this.#references.chain(node).at(-1) as Node;

  #parameters = ({ node }: DeclaredOperation): Node[] =>
    [node.parent ?? node, node].flatMap((each) => members(child(each, "parameters"))).map(this.#follow);

  #schemaOf = (holders: Node[], more: Node[] = []): Schema =>
    new Schema(
      [...holders.map((holder) => child(this.#follow(holder), "schema")), ...more],
      this.#references,
      this.#views,
    );
}
