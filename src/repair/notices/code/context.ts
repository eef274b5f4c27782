import { escapeRegExp } from "../../../model/words.ts";
import type { Identifier } from "../types.ts";
import { leadUpTo, lineAfter, lineBefore } from "./found.ts";
import { isOfResource } from "./resources.ts";

interface Place {
  text: string;
  start: number;
  end: number;
  /** The rest of its line. */
  before: string;
  after: string;
}

/** It is only a piece of a name that the code puts together, or of a word in another script. */
const isFragment = ({ before, after }: Place): boolean =>
  /^(?:\.?(?:\$?\{[\w}]|%[sdv])|\$\w|\*|\p{L})/u.test(after) ||
  /(?:\p{L}|\}[-.]?)$/u.test(before.replace(/\\[nrt]$/, ""));

function isWholeValue({ before, after }: Place): boolean {
  // A router's prefix, as in "openai/o1", is part of the value.
  const lead = before.replace(/(?<=["'`])[a-z]+\/$/, "");
  if (/["'`]$/.test(lead)) return after[0] === lead.at(-1) && !/^.\s*:/.test(after);
  return /(?:[:=]|^\s*-|--[\w-]+)\s*$/.test(lead) && /^\s*(?:#|$)|^ --?\w/.test(after);
}

function isApiVersion({ value, host, resource }: Identifier, { text, start, end, before }: Place): boolean {
  if (value.includes("/"))
    return !/\w\/$/.test(before.replace(/\/apis?\/$/, "")) && isOfResource(text, start, end, resource);
  if (!/^v/i.test(value)) return /\d[.-][a-z]/i.test(value) || /version|api.?ver/i.test(leadUpTo(text, start));
  // Every API has a v1, so it counts in its owner's URL, or in a file that names its owner.
  const authority = /:\/\/([\w.-]+)(?::\d+)?\/\S*$/.exec(before)?.[1];
  if (authority) return host !== undefined && authority.toLowerCase().includes(host);
  const isSetting = /version["']?\s*[:=]\s*["']?$/i.test(before) && !/^\s*(?:- )?apiVersion: $/.test(before);
  if (host) return (isSetting || /["'`}]\/(?:api\/)?$/.test(before)) && new RegExp(escapeRegExp(host), "i").test(text);
  return isSetting && /api/i.test(before);
}

/** `command`, `o1` and `2023-05-15` are far more often something else, so what stands around them has to agree. */
export function fitsContext(identifier: Identifier, text: string, start: number, end: number): boolean {
  const place = { text, start, end, before: lineBefore(text, start), after: lineAfter(text, end) };
  if (isFragment(place)) return false;
  if (identifier.type === "host") return !/\w@$/.test(place.before) || /:\/\/\S*$/.test(place.before);
  const isInFilePath = /(?:^|["'`\s])\.\.?\/[\w./-]*$/.test(place.before);
  if (isInFilePath || /^:\d/.test(place.after)) return false;
  if (identifier.type === "api-version") return isApiVersion(identifier, place);
  if (!/^[A-Za-z][a-z]*$|^\w{1,3}$/.test(identifier.value)) return true;
  return isWholeValue(place) && /model|engine|deployment|llm|openai|cohere/i.test(leadUpTo(text, start));
}
