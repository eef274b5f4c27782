import { createRequire } from "node:module";
import type { XmlElement } from "@rgrove/parse-xml";
import type { DefaultTreeAdapterTypes as Html } from "parse5";
import type { Json, JsonObject } from "../../model/json.ts";
import { addRepeatable } from "./repeated.ts";

// Grading is synchronous, and most runs never meet markup, so the parsers load on first use.
const require = createRequire(import.meta.url);

/** Holds the order of an element's children, where they have several names. */
export const CHILD_ORDER = "#order";

/** Attributes are `@name`, text is `#text`, and an element that has only text is that text. */
function element(attributes: [string, string][], children: [string, Json][]): Json {
  if (attributes.length === 0 && children.length <= 1 && (children[0]?.[0] ?? "#text") === "#text") {
    return children[0]?.[1] ?? "";
  }
  const object: JsonObject = {};
  for (const [name, value] of attributes) object[`@${name}`] = value;
  for (const [name, value] of children) addRepeatable(object, name, value);
  const order = children.map(([name]) => name).filter((name, index, names) => name !== names[index - 1]);
  if (order.length > 1) object[CHILD_ORDER] = order.join(" ");
  return object;
}

export function parseXml(text: string): Json {
  const parser: typeof import("@rgrove/parse-xml") = require("@rgrove/parse-xml");
  const root = parser.parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root as XmlElement;
  return Object.fromEntries([xmlElement(root, { xml: "xml" }, "")]);
}

/** A prefix is spelling and a namespace is meaning, so names are local and `@xmlns` stands where the namespace changes. */
function xmlElement(node: XmlElement, inherited: Record<string, string>, parentNamespace: string): [string, Json] {
  const scope = { ...inherited };
  const plain = Object.entries(node.attributes).filter(([name, value]) => {
    const declares = name === "xmlns" || name.startsWith("xmlns:");
    if (declares) scope[name.slice(6)] = value;
    return !declares;
  });
  const resolve = (name: string): [namespace: string, local: string] => {
    const colon = name.indexOf(":");
    const prefix = name.slice(0, Math.max(colon, 0));
    return [scope[prefix] ?? prefix, name.slice(colon + 1)];
  };
  const [namespace, name] = resolve(node.name);
  const attributes = plain.map(([key, value]): [string, string] => [
    key.includes(":") ? resolve(key).join(":") : key,
    value,
  ]);
  if (namespace !== parentNamespace) attributes.push(["xmlns", namespace]);
  const children = node.children.flatMap((child): [string, Json][] => {
    if ("attributes" in child) return [xmlElement(child, scope, namespace)];
    const text = "text" in child ? child.text.trim() : "";
    return text ? [["#text", text]] : [];
  });
  return [name, element(attributes, children)];
}

export function parseHtml(text: string): Json {
  const parser: typeof import("parse5") = require("parse5");
  return element([], htmlChildren(parser.parse(text), false));
}

function htmlChildren(parent: Html.ParentNode, keepsLines: boolean): [string, Json][] {
  const children: [string, Json][] = [];
  let text = "";
  const endText = (): void => {
    const tidy = text
      .replace(/[^\S\n]+/g, " ")
      .replace(/ ?\n ?/g, "\n")
      .trim();
    if (tidy) children.push(["#text", tidy]);
    text = "";
  };
  for (const node of parent.childNodes) {
    if ("value" in node) text += keepsLines ? node.value : node.value.replaceAll("\n", " ");
    else if (node.nodeName === "br") text += "\n";
    else if ("tagName" in node) {
      endText();
      const attributes = node.attrs.map(({ name, value }): [string, string] => [name, value]);
      const inside = "content" in node ? node.content : node;
      const verbatim = keepsLines || node.tagName === "pre" || node.tagName === "textarea";
      children.push([node.tagName, element(attributes, htmlChildren(inside, verbatim))]);
    }
  }
  endText();
  return children;
}
