import { own } from "../../model/json.ts";
import { essenceOf } from "../media-types.ts";
import { child, field, members, type Node, textField } from "../node.ts";
import type { References } from "../references.ts";
import { type Endpoint, resolved } from "./endpoints.ts";

/** A parameter of a request, or a header of a response. */
export interface Parameter {
  part: string;
  name: string;
  node: Node;
  schema: Node;
  isRequired: boolean;
  /** Set where `content` says how it is written. */
  mediaType: string | undefined;
  style: string;
  explode: boolean;
}

const SWAGGER_STYLES: Record<string, string> = { ssv: "spaceDelimited", pipes: "pipeDelimited", tsv: "tabDelimited" };

export const placeOf = ({ part, name }: Parameter): string =>
  `${part}.${part === "header" ? name.toLowerCase() : name}`;

function read(node: Node, part: string, name: string, references: References): Parameter {
  const isSwagger = references.version === "2.0";
  const [media] = members(child(node, "content"));
  const collection = textField(node, "collectionFormat") ?? "csv";
  const usual = part === "query" || part === "cookie" ? "form" : "simple";
  const style = (isSwagger ? own(SWAGGER_STYLES, collection) : textField(node, "style")) ?? usual;
  return {
    part,
    name,
    node,
    // In Swagger a parameter is its own schema.
    schema: isSwagger && !field(node, "schema") ? node : child(media ? resolved(media, references) : node, "schema"),
    isRequired: part === "path" || field(node, "required") === true,
    mediaType: media && essenceOf(String(media.key)),
    style,
    explode: isSwagger ? collection === "multi" : (field(node, "explode") ?? style === "form") === true,
  };
}

/** A path parameter that only the path names is any text. */
export function undeclared(place: string, { node, references }: Endpoint): Parameter {
  const declared = { ...child(node, "parameters", place), value: { schema: { type: "string" } } };
  return read(declared, "path", place.slice("path.".length), references);
}

const byPlace = (parameters: Parameter[]): Map<string, Parameter> =>
  new Map(parameters.map((each) => [placeOf(each), each]));

/** Swagger's body and form fields are among them. */
export function parametersOf({ parameters, references }: Endpoint): Map<string, Parameter> {
  return byPlace(
    parameters.map((declared) => {
      const node = resolved(declared, references);
      const name = String(field(node, "name") ?? field(node, "$ref"));
      return read(node, textField(node, "in") ?? "query", name, references);
    }),
  );
}

export function headersOf(response: Node, references: References): Map<string, Parameter> {
  const headers = members(child(response, "headers")).filter(({ key }) => String(key).toLowerCase() !== "content-type");
  return byPlace(headers.map((header) => read(resolved(header, references), "header", String(header.key), references)));
}
