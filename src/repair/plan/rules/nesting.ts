import { escapeRegExp } from "../../../model/words.ts";
import type { Project } from "../../impact/project/project.ts";
import type { Site } from "../../impact/syntax/tree.ts";
import type { Edit } from "../format.ts";
import { asKey, edit, fitsInString, isIdentifier, type Outcome } from "./spelling.ts";

// A field that moves to another depth: `amount` to `price.amount`, or back.

const BY_HAND = "it moves to another depth, which no rule can write here";

/** What stands between two keys in a chain of reads that is written like this one. */
function linkOf(text: string, { start, end, written }: Site): string | undefined {
  if (written === "bare") return text[start - 2] === "?" ? "?." : ".";
  const quote = text[end];
  if (text[start - 2] === "[" && text[end + 1] === "]") return `${quote}][${quote}`;
  const getter = /\.(get|path)\(.$/.exec(text.slice(Math.max(0, start - 8), start))?.[1];
  return getter && `${quote}).${getter}(${quote}`;
}

function rechain(project: Project, site: Site, from: readonly string[], to: readonly string[]): Outcome {
  const { language, source } = project.get(site.file);
  const link =
    language === "go" || (site.written === "bare" && language !== "javascript") ? undefined : linkOf(source.text, site);
  if (!link || (site.written === "bare" && !to.every(isIdentifier))) return BY_HAND;
  const links = String.raw`(?:\??\.|["']\]\[["']|["'](?:, \{\})?\)\.(?:get|path)\(["'])`;
  const above = new RegExp(
    `(?<=${site.written === "bare" ? "\\." : "[\"']"})${from
      .slice(0, -1)
      .map((key) => escapeRegExp(key) + links)
      .join("")}$`,
  );
  const chain = above.exec(source.text.slice(Math.max(0, site.start - 200), site.start))?.[0];
  if (chain === undefined && from.length > 1) return BY_HAND;
  if (from.length > 1 && site.written === "quoted" && chain?.includes("]") !== link.includes("]")) return BY_HAND;
  const joint = language === "python" ? link.replace(")", ", {})") : link;
  return [edit(project, site.file, site.start - (chain?.length ?? 0), site.end, to.join(joint))];
}

/** Puts a key and its neighbours that move with it into their new object. `moving` has each one's new keys. */
function wrap(project: Project, site: Site, parents: readonly string[], moving: Map<string, string>): Outcome {
  const { language, source } = project.get(site.file);
  const { among = [] } = site;
  const run = among.filter(({ text }) => moving.has(text));
  const [first, last] = [run[0], run.at(-1)];
  if (!first || last?.valueEnd === undefined || (language !== "javascript" && language !== "python")) return BY_HAND;
  if (among.some(({ text }) => text === parents[0] && !moving.has(text)))
    return `its object has a key ${parents[0]} already`;
  const isApart = among.indexOf(last) - among.indexOf(first) >= run.length;
  if (
    isApart ||
    /\.\.\.|\*\*/.test(
      run
        .slice(1)
        .map((each, index) => source.text.slice(run[index]?.valueEnd, each.start))
        .join(""),
    )
  )
    return "the keys that move with it do not stand beside it";
  const pad = language === "javascript" ? " " : "";
  const edits = run.map((each): Edit => {
    const quote = each.written === "quoted" ? (source.text[each.end] as string) : "";
    const key = (name: string): string => (quote ? quote + name + quote : asKey(name));
    const opening = each === first ? parents.map((parent) => `${key(parent)}: {${pad}`).join("") : "";
    const name = moving.get(each.text) as string;
    const own = each.written !== "shorthand" ? key(name) : name === each.text ? name : `${key(name)}: ${each.text}`;
    return edit(project, site.file, each.start - quote.length, each.end + quote.length, opening + own);
  });
  return [
    ...edits.filter(({ before, after }) => before !== after),
    edit(project, site.file, last.valueEnd, last.valueEnd, `${pad}}`.repeat(parents.length)),
  ];
}

export function renest(
  project: Project,
  site: Site,
  from: readonly string[],
  to: readonly string[],
  moving: Map<string, string>,
): Outcome {
  if (to.length === 0 || from.length === 0 || ![...from, ...to].every((key) => fitsInString(key) && key !== "[*]"))
    return BY_HAND;
  if (site.role === "property") return rechain(project, site, from, to);
  return from.length === 1 && site.valueEnd !== undefined ? wrap(project, site, to.slice(0, -1), moving) : BY_HAND;
}
