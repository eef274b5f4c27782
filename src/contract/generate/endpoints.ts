import type { ContractSource } from "../../model/contract.ts";
import { essenceOf, isJsonType } from "../media-types.ts";
import { child, field, members, type Node, textField } from "../node.ts";
import { type DeclaredOperation, listOperations } from "../operations.ts";
import { References } from "../references.ts";
import { closureOf } from "../schema/shape.ts";
import { alternativesOf, examplesOf, plainShape, type Shape, shapeOf } from "./shape.ts";

export type Encoding = "json" | "form" | "multipart" | "xml" | "text";

/** What a request to one operation is made of. */
export interface Endpoint {
  /** The operation's name: `GET /v1/orders/{id}`. */
  name: string;
  method: string;
  /** With its base path. */
  template: string;
  operationId?: string;
  schemes: string[];
  /** An object with the parts `path`, `query`, `header`, `cookie` and `body`. */
  shape: Shape;
  body?: { mediaType: string; encoding: Encoding; xmlRoot: string };
  /** For each list parameter that is sent as one value, what joins its members. */
  separators: Map<string, string>;
  statuses: string[];
  /** The body of the first declared answer whose status fits. */
  answer(status: RegExp): Shape | undefined;
}

export const PARAMETER_PARTS = ["path", "query", "header", "cookie"] as const;
const MOST_FORMS = 6;
const SEPARATORS = new Map(
  Object.entries({ csv: ",", ssv: " ", tsv: "\t", pipes: "|", spaceDelimited: " ", pipeDelimited: "|" }),
);
/** OpenAPI says to ignore the first three as parameters, and the rest belong to the connection. */
const NOT_A_PARAMETER =
  /^(accept|content-type|authorization|host|content-length|connection|transfer-encoding|keep-alive|expect|upgrade|te|x-http-method-override)$|[^\w.-]/;

function encodingOf(mediaType: string): Encoding {
  const essence = essenceOf(mediaType);
  if (isJsonType(essence) || essence === "*/*") return "json";
  if (essence.endsWith("form-urlencoded")) return "form";
  return essence.startsWith("multipart/") ? "multipart" : /[/+]xml$/.test(essence) ? "xml" : "text";
}

/** An operation has an entry for each encoding of its body, and for each alternative of that body's schema. */
export function listEndpoints(source: ContractSource): Endpoint[] {
  const references = new References(source);
  return listOperations(references)
    .filter(({ method }) => method !== "CONNECT" && method !== "TRACE")
    .flatMap((operation) => endpointsOf(operation, references));
}

function endpointsOf({ summary, method, node, responses, ...place }: DeclaredOperation, references: References) {
  // A request's reference may dangle, since checking answers never needed it.
  const follow = (each: Node): Node => references.chain(each).at(-1) as Node;
  const described = (holder: Node, branch = 0): Shape => {
    const inner = [holder, ...members(child(holder, "content"))].find((each) => field(each, "schema") !== undefined);
    const shape = shapeOf([inner ? child(inner, "schema") : holder], references, branch);
    return { ...shape, examples: [...(branch === 0 ? examplesOf(holder, references) : []), ...shape.examples] };
  };
  const template = (place.basePaths.listed[0] + place.template).replace(/[?#].*/, "");
  const parameters = [node.parent ?? node, node].flatMap((each) => members(child(each, "parameters"))).map(follow);
  const parts = new Map([...PARAMETER_PARTS, "formData"].map((part) => [part, plainShape("object")]));
  const separators = new Map<string, string>();
  for (const [, name = ""] of template.matchAll(/\{([^}]+)\}/g)) {
    parts.get("path")?.properties.set(name, plainShape("string"));
    parts.get("path")?.required.add(name);
  }
  for (const parameter of parameters) {
    const [part = "", written = ""] = [textField(parameter, "in"), textField(parameter, "name")];
    const name = part === "header" ? written.toLowerCase() : written;
    if (!name || (part === "header" && NOT_A_PARAMETER.test(name))) continue;
    if (part === "path" && !parts.get(part)?.required.has(name)) continue;
    parts.get(part)?.properties.set(name, described(parameter));
    if (field(parameter, "required") === true) parts.get(part)?.required.add(name);
    const style = textField(parameter, "collectionFormat") ?? textField(parameter, "style");
    const joins = references.version === "2.0" ? style !== "multi" : field(parameter, "explode") === false;
    if (joins || SEPARATORS.has(style ?? "")) separators.set(name, SEPARATORS.get(style ?? "") ?? ",");
  }

  const endpoint = (body?: { mediaType: string; shape: Shape; name?: string }): Endpoint => {
    const shape = plainShape("object");
    for (const part of PARAMETER_PARTS) shape.properties.set(part, parts.get(part) as Shape);
    if (body) shape.properties.set("body", body.shape);
    return {
      name: summary.name,
      method,
      template,
      operationId: textField(node, "operationId"),
      schemes: summary.schemes,
      shape: { ...shape, required: new Set(shape.properties.keys()) },
      body: body && {
        mediaType: body.mediaType.includes("*") ? "application/json" : body.mediaType,
        encoding: encodingOf(body.mediaType),
        xmlRoot: body.shape.xmlName ?? body.name ?? "request",
      },
      separators,
      statuses: summary.statuses,
      answer(status) {
        const response = responses.find(({ key }) => status.test(String(key)));
        return response && described(follow(response));
      },
    };
  };

  const consumes = [field(node, "consumes") ?? field(references.root, "consumes") ?? []].flat().map(String);
  const form = parts.get("formData") as Shape;
  if (form.properties.size > 0) {
    const mediaType = consumes.find((type) => /form/.test(type)) ?? "application/x-www-form-urlencoded";
    return [endpoint({ mediaType, shape: form })];
  }
  const inBody = parameters.findLast((parameter) => field(parameter, "in") === "body");
  const media: [string, Node][] = inBody
    ? (consumes.length > 0 ? consumes : ["application/json"]).map((type) => [type, inBody])
    : members(child(follow(child(node, "requestBody")), "content")).map((each) => [String(each.key), follow(each)]);
  const distinct = media.filter(
    ([type], at) => media.findIndex(([other]) => encodingOf(other) === encodingOf(type)) === at,
  );
  const forms = distinct.flatMap(([mediaType, holder]) => {
    const schema = child(holder, "schema");
    const branches = Math.min(Math.max(alternativesOf(closureOf(schema, references)).length, 1), MOST_FORMS);
    const name = /[\w-]+$/.exec(textField(schema, "$ref") ?? "")?.[0];
    return Array.from({ length: branches }, (_, branch) =>
      endpoint({ mediaType, shape: described(holder, branch), name }),
    );
  });
  return forms.length > 0 ? forms.slice(0, MOST_FORMS) : [endpoint()];
}
