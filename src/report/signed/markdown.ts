import { printable } from "../printable.ts";
import type { Section } from "./outline.ts";

/** Text stays text: no markup, link, mention, formula or table cell can start in it. */
export const markdownText = (text: string): string =>
  printable(text)
    .replace(/[\\`*[\]|~$#]|(?<![a-z\d])_|_(?![a-z\d])|^[-+=]|(?<=^\d+)[.)](?= )|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("@", "@&#8203;");

export function tableLines([head = [], ...rows]: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [line(head.map(markdownText)), line(head.map(() => "---")), ...rows.map((row) => line(row.map(markdownText)))];
}

export function renderMarkdown(title: string, sections: readonly Section[]): string {
  const blocks = sections.flatMap(({ title, lines = [], table }) => [
    `## ${markdownText(title)}`,
    lines.map((line) => `${lines.length > 1 ? "- " : ""}${markdownText(line)}`).join("\n"),
    table ? tableLines(table).join("\n") : "",
  ]);
  return `${[`<!-- cutover -->\n# ${markdownText(title)}`, ...blocks].filter(Boolean).join("\n\n")}\n`;
}
