// XML and HTML, written from one tree of elements.
import { changed } from "./switches.mjs";

const VOID_TAGS = new Set(["input", "meta"]);
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

const escaped = (text) => String(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);
const numbered = (text) => text.replace(/[&<>]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);

/** `content` is a text or a list of elements, in which `false` stands for one that is left out. */
export const element = (tag, attributes, content = []) => ({ tag, attributes, content });

function write({ tag, attributes, content }, style, depth = 0) {
  const pairs = Object.entries(attributes).map(
    ([name, value]) => ` ${name}=${style.quote}${escaped(value)}${style.quote}`,
  );
  const open = `<${tag}${(style.reversed ? pairs.reverse() : pairs).join("")}`;
  if (typeof content === "string") return `${open}>${style.text(content)}</${tag}>`;
  if (content.length === 0) return `${open}${style.closeEmpty(tag)}`;
  const margin = (level) => (style.indented ? `\n${"  ".repeat(level)}` : "");
  const children = content.filter(Boolean).map((child) => margin(depth + 1) + write(child, style, depth + 1));
  return `${open}>${children.join("")}${margin(depth)}</${tag}>`;
}

function xmlText(text) {
  if (changed("xml-cdata")) return `<![CDATA[${text}]]>`;
  return changed("xml-references") ? numbered(text) : escaped(text);
}

const XML = {
  quote: '"',
  reversed: changed("xml-attribute-order"),
  indented: changed("xml-indented"),
  text: xmlText,
  closeEmpty: (tag) => (changed("xml-empty-pairs") ? `></${tag}>` : "/>"),
};

const HTML = {
  quote: changed("html-attribute-spelling") ? "'" : '"',
  reversed: changed("html-attribute-spelling"),
  indented: changed("html-indented"),
  text: escaped,
  closeEmpty: (tag) => (VOID_TAGS.has(tag) ? ">" : `></${tag}>`),
};

export const xml = (root, extra) => ({
  type: changed("xml-media-type") ? "text/plain" : "application/xml",
  body: `<?xml version="1.0" encoding="UTF-8"?>${write(root, XML)}`,
  ...extra,
});

export function html(title, content, extra) {
  const head = element("head", {}, [element("meta", { charset: "utf-8" }), element("title", {}, title)]);
  const root = element("html", { lang: "en" }, [head, element("body", {}, content)]);
  return { type: "text/html; charset=utf-8", body: `<!doctype html>${write(root, HTML)}`, ...extra };
}
