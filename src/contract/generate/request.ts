import type { CaseRequest } from "../../model/case.ts";
import { asText, isObject, isScalar, type Json, type JsonObject, own } from "../../model/json.ts";
import { percentEncoded } from "../../model/percent.ts";
import type { Endpoint } from "./endpoints.ts";
import type { Shape } from "./shape.ts";

const joined = (value: Json, separator = ","): string => [value].flat().map(asText).join(separator);
const isVariable = (text: string): boolean => /^\{\{[\w.-]+\}\}$/.test(text);
const escapeXml = (value: Json): string => asText(value).replace(/[<>&"]/g, (each) => `&#${each.charCodeAt(0)};`);

/** A key that starts with `@` is an attribute and `#text` is the text, as when an XML answer is read. */
function toXml(name: string, value: Json, shape: Shape | undefined): string {
  if (Array.isArray(value)) return value.map((item) => toXml(name, item, shape?.items ?? shape)).join("");
  if (!isObject(value)) return `<${name}>${escapeXml(value)}</${name}>`;
  let [attributes, content] = ["", ""];
  for (const [key, member] of Object.entries(value)) {
    const property = shape?.properties.get(key);
    const tag = property?.xmlName ?? key.replace(/^@/, "");
    const itemTag = Array.isArray(member) && property?.items?.xmlName;
    if (key.startsWith("@") || property?.xmlAttribute) attributes += ` ${tag}="${escapeXml(member)}"`;
    else if (key === "#text") content += escapeXml(member);
    else content += itemTag ? `<${tag}>${toXml(itemTag, member, property)}</${tag}>` : toXml(tag, member, property);
  }
  return `<${name}${attributes}>${content}</${name}>`;
}

function bodyOf({ body, shape }: Endpoint, value: Json | undefined): Partial<CaseRequest> {
  if (value === undefined) return {};
  const described = shape.properties.get("body");
  if (!body || body.encoding === "json") return { body: value };
  if (!isObject(value) || body.encoding === "text") return { text: asText(value) };
  if (body.encoding === "xml") return { text: toXml(body.xmlRoot, value, described) };
  const fields = Object.entries(value).map(([name, member]): [string, Json] => {
    const isFile = body.encoding === "multipart" && described?.properties.get(name)?.format === "binary";
    if (isObject(member) && body.encoding === "multipart" && "filename" in member) return [name, member];
    return [name, isFile ? { filename: "file.txt", text: asText(member) } : flat(member)];
  });
  return { [body.encoding]: Object.fromEntries(fields) };
}

/** A query or a form holds only scalars, and lists of them. */
const flat = (value: Json): Json =>
  Array.isArray(value)
    ? value.map((item) => (isScalar(item) ? (item ?? "") : asText(item)))
    : isScalar(value)
      ? (value ?? "")
      : asText(value);

/** The request, as a case would hold it, that sends these values of the endpoint's shape. */
export function requestFor(endpoint: Endpoint, values: JsonObject): CaseRequest {
  const part = (name: string): JsonObject => (isObject(values[name]) ? values[name] : {});
  const path = endpoint.template.replace(/\{([^}]+)\}/g, (_, name) => {
    const text = joined(own(part("path"), name) ?? "");
    return isVariable(text) ? text : percentEncoded(text);
  });
  const query = Object.entries(part("query")).flatMap(([name, value]): [string, Json][] => {
    if (isObject(value)) return Object.entries(value).map(([key, member]) => [`${name}[${key}]`, flat(member)]);
    const separator = Array.isArray(value) ? endpoint.separators.get(name) : undefined;
    return [[name, separator ? joined(value, separator) : flat(value)]];
  });
  const headers = Object.entries(part("header")).map(([name, value]) => [
    name,
    joined(value)
      .trim()
      .replace(/[^ -~]+|\$(?=\{)/g, percentEncoded),
  ]);
  const cookies = Object.entries(part("cookie")).map(
    ([name, value]) => `${percentEncoded(name)}=${percentEncoded(joined(value))}`,
  );
  if (cookies.length > 0) headers.push(["cookie", cookies.join("; ")]);
  const body = bodyOf(endpoint, values.body);
  const mediaType = endpoint.body?.mediaType.replace(/[^ -~]/g, "");
  if (mediaType && (body.text !== undefined || (body.body !== undefined && mediaType !== "application/json")))
    headers.unshift(["content-type", mediaType]);
  return {
    method: endpoint.method,
    path,
    ...(query.length > 0 && { query: Object.fromEntries(query) }),
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
    ...body,
  };
}
