import { plural } from "../../model/words.ts";
import { encodings, spellings } from "../../redact/encodings.ts";
import { printable } from "../../report/printable.ts";
import { markdownText, tableLines } from "../../report/signed/markdown.ts";
import type { RequestSection } from "./types.ts";

/** GitHub takes 65,536 characters and GitLab a million. */
const BODY_LIMIT = 60_000;
const LINE_LIMIT = 1000;
const BREAK = "\u200b";

/**
 * The forges act on these whatever the Markdown around them: a quick action at the start of a line, a closing keyword
 * before a reference, and `[skip ci]`. A zero-width space ends each.
 */
const COMMANDS =
  /^[ \t]*(?=\/[a-z])|\b(?:cl|f|res|impl)(?=(?:os|ix|olv|ement)(?:e[sd]?|ing|s)?\b[:\s]+(?:issues?\s+)?\S{0,200}[#/:-]\d)|\[(?=skip |no ci|ci skip)/gim;
/** And these, outside code: references to issues, requests, labels and people, addresses, and emoji. */
const REFERENCES = /[#!%&~$^](?=[\w"])|\bGH-(?=\d)|:(?=\/\/|[\w+-]{1,40}:)|\bwww(?=\.)/gi;

const inert = (text: string): string => text.replace(COMMANDS, `$&${BREAK}`).replace(REFERENCES, `$&${BREAK}`);

export const shortened = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/\p{Cs}$/u, "")}…`;

export const withoutToken = (text: string, token: string): string =>
  [...spellings(token), ...encodings(token)].reduce((rest, secret) => rest.replaceAll(secret, "REDACTED"), text);

/** For a title, a commit's subject or a status, which are not Markdown. */
export const plainLine = (text: string, most: number): string =>
  shortened(inert(printable(text.replace(/\s+/g, " ").trim())).replaceAll("@", `@${BREAK}`), most);

const cell = (text: string): string => inert(shortened(text.trim(), LINE_LIMIT));

/** As many lines as fit, and how many did not. */
function fitting(lines: string[], room: number): { kept: string; note: string } {
  let used = 0;
  const kept = lines.filter((line) => {
    used += line.length + 1;
    return used <= room;
  });
  const left = lines.length - kept.length;
  return { kept: kept.join("\n"), note: left > 0 ? `\n\n${plural(left, "more line")} did not fit here.` : "" };
}

function sectionParts({ lines = [], table, code }: RequestSection): ((room: number) => string)[] {
  const listed = (rows: string[]) => (room: number) => Object.values(fitting(rows, room)).join("");
  const fenced = (text: string) => (room: number) => {
    const rows = text.split(/\r?\n/).map((line) => shortened(printable(line, true), LINE_LIMIT));
    // No line can close the fence, or seem to GitLab to close it.
    const safe = rows.map((line) => line.replace(COMMANDS, `$&${BREAK}`).replace(/`(?=``)/g, `\`${BREAK}`));
    const { kept, note } = fitting(safe, room);
    return `\`\`\`\n${kept}\n\`\`\`${note}`;
  };
  return [
    ...(lines.length > 0 ? [listed(lines.map((line) => `- ${markdownText(cell(line))}`))] : []),
    ...(table ? [listed(tableLines(table.map((row) => row.map(cell))))] : []),
    ...(code ? [fenced(code.trimEnd())] : []),
  ];
}

/** Every part gets its share of the limit, so a long list never pushes out the results. */
export function renderBody(marker: string, sections: readonly RequestSection[]): string {
  const parts = sections.flatMap((section) => [
    () => `## ${markdownText(cell(section.title))}`,
    ...sectionParts(section),
  ]);
  const sized = parts.map((render) => ({ render, text: render(BODY_LIMIT) }));
  let room = BODY_LIMIT;
  for (const [index, part] of sized.toSorted((a, b) => a.text.length - b.text.length).entries()) {
    const share = room / (sized.length - index);
    if (part.text.length > share) part.text = part.render(share - 60);
    room -= part.text.length + 2;
  }
  return `${[marker, ...sized.map(({ text }) => text)].join("\n\n")}\n`;
}
