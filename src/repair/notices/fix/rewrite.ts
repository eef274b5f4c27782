import type { Edit } from "../../plan/format.ts";
import { lineAfter, lineBefore } from "../code/found.ts";
import { identify, isPlainName } from "../identifier.ts";
import type { Identifier, Located } from "../types.ts";

/** Only the leading segments that differ are replaced, so that the code's own variables stay. */
function movedPath(old: Identifier, name: string, written: string): [before: string, after: string] | undefined {
  const next = identify(name);
  if (next?.type !== "endpoint" || (next.method && old.method && next.method !== old.method)) return undefined;
  if (next.host && next.host !== old.host) return undefined;
  const [from = [], to = []] = [old, next].map(({ value }) => value.replace(/\{\w*\}/g, "{}").split("/"));
  while (from.length > 2 && to.length > 2 && from.at(-1) === to.at(-1)) {
    from.pop();
    to.pop();
  }
  const [before, after] = [from.join("/"), to.join("/")];
  const fits = `${written}/`.startsWith(`${before}/`) && isPlainName(after.slice(1)) && before !== after;
  return fits ? [before, after] : undefined;
}

/** The edit that puts a replacement in a usage's place, if that is all there is to do. */
export function rewrite({ file, start, end, of }: Located, name: string, text: string): Edit | undefined {
  if (start === end || of.type === "runtime" || of.type === "package") return undefined;
  const written = text.slice(start, end);
  if (of.type === "endpoint") {
    const [before, after] = movedPath(of, name, written) ?? [];
    return before && after ? { file, start, end: start + before.length, before, after } : undefined;
  }
  const [lead, rest] = [lineBefore(text, start), lineAfter(text, end)];
  // In a sentence it is a message about the thing, and a bare name may be anybody's variable.
  const isInSentence = /(?<![\w-])[A-Za-z]?[a-z]+ $/.test(lead) && /^[.,]? [a-z]/i.test(rest);
  const isQuoted = /["'`]$/.test(lead) && rest[0] === lead.at(-1);
  const isVariable = of.type === "name" && !isQuoted && !written.includes("-");
  const isOfKind = (identify(name)?.type === "host") === (of.type === "host");
  if (isInSentence || isVariable || !isPlainName(name) || !isOfKind) return undefined;
  return { file, start, end, before: written, after: name };
}
