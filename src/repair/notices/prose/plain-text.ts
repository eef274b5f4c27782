import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";

const IS_HTML = /<\/(?:p|li|code|a|div|td|b|strong|em|h\d|span)>|<(?:br|p|li)\b|&#?\w+;/i;
/** A line break inside a sentence: not after a heading, a lone word or a `Name: value` line, nor before such a line. */
const WRAP = /\n(?=[\w`(])(?<=[\w,`]\n)(?![\w ]{1,30}: )(?<!^(?:#.{0,200}|\S{1,200}|[\w ]{1,30}: .{0,200})\n)/gm;
const DEEPEST = 100;

function written(node: DefaultTreeAdapterTypes.ChildNode, depth: number): string {
  if ("value" in node) return node.value;
  if (!("childNodes" in node) || depth > DEEPEST || /^(?:script|style|pre)$/.test(node.nodeName)) return "";
  const inner = node.childNodes.map((child) => written(child, depth + 1)).join("");
  const line = inner.replace(/\s+/g, " ").trim();
  const name = node.nodeName;
  if (name === "code" || name === "tt") return `\`${line}\``;
  if (name === "td" || name === "th") return ` ${line} |`;
  if (name === "tr") return `\n| ${line}`;
  if (name === "li") return `\n- ${inner.trim()}`;
  if (name === "br") return "\n";
  if (/^h\d$/.test(name)) return `\n# ${line}\n`;
  return /^(?:p|div|ul|ol|table|section|blockquote)$/.test(name) ? `\n\n${inner}\n\n` : inner;
}

/** HTML or Markdown as lines: a paragraph, a `# heading`, a `- list item` or a `| table row |` each. */
export function plainText(text: string): string {
  const markdown = IS_HTML.test(text)
    ? parseFragment(text)
        .childNodes.map((node) => written(node, 0))
        .join("")
    : text;
  return (
    markdown
      .replace(/```[\s\S]*?```/g, "")
      .replace(/[\u2010\u2011]/g, "-")
      .replace(/\u2019/g, "'")
      .replace(/\[([^[\]\n]{1,200})\]\([^()\s]{0,500}\)/g, "$1")
      .replace(/\*\*/g, "")
      .replace(/[^\S\n]+/g, " ")
      // Some feeds run a list or a table together into one line.
      .replace(/ [*•] /g, "\n- ")
      .replace(/\| \|/g, "|\n|")
      .replace(/(?<=[.:]) (?=\| )/g, "\n")
      .replace(/ ?\n(?:> ?)? ?/g, "\n")
      .replace(/^(?:[*+•]|\d{1,2}[.)]) /gm, "- ")
      .replace(WRAP, " ")
      .replace(/\n+/g, "\n")
      .trim()
  );
}
