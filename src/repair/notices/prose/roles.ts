import type { Identifier } from "../types.ts";
import { RELEASES, RETIRES } from "./cues.ts";
import { MARK } from "./mentions.ts";
import { endsItsObject, endsSomethingThere } from "./objects.ts";

type Role = "named" | "replaced" | "replacement" | "setting" | "exception" | "actor";

/** Words that may stand between a cue and its identifier. */
const FILLER = `(?: (?:the|our|a|an|either|its|new|newer|latest|stable|API|version|model|endpoint|host|package|using|is|are|will be))*[:,]? ?$`;
const MOVE = String.raw`(?:migrat|switch|upgrad|mov|transition|updat|chang|point|redirect|rout|renam)\w*`;
const BEFORE_REPLACEMENT = new RegExp(
  String.raw`(?:(?:^|[-,;:(—–.] ?|\b(?:please|should|can|must|to|and|so|instead) )(?:use|try|call|prefer|adopt|choose|consider)|\b${MOVE}\b(?:(?! due| prior)[^.;]){0,70}? to|\b(?:replac\w+|supersed\w+|succeeded)(?: ${MARK}| it| them)? (?:by|with)|in favou?r of|\b(?:replacement|successor|alternative)s?(?: \w+)??(?: (?:for|to) ${MARK})?|\b(?:recommend|suggest)\w*|→|->|=>)${FILLER}`,
  "i",
);
const AFTER_REPLACEMENT =
  /^(?: model| endpoint)?,? (?:instead(?! of)|(?:is [\w ,-]{1,60} and |(?:is [\w ,-]{1,60} )?(?:which|that) )?(?:replaces|supersedes|succeeds|will replace)|(?:is|as) (?:the|its|their|a) (?:[\w-]+ )?(?:replacement|successor|alternative))/i;
const BEFORE_REPLACED = new RegExp(
  String.raw`\b(?:replaces?|replacing|supersedes|succeeds|instead of|(?:replacement|successor) (?:for|to|of)|${MOVE} (?:away )?(?:from|off))${FILLER}`,
  "i",
);
/** "is removed from X", "unlike X": X is the setting, not the subject. */
const BEFORE_SETTING = new RegExp(String.raw`\b(?:in|on|at|from|via|with|for|of|under|than|to)${FILLER}`, "i");
const BEFORE_EXCEPTION = new RegExp(
  String.raw`\b(?:unlike|except(?: for)?|not|other than|excluding|see)${FILLER}`,
  "i",
);
const LIST_GAP = /^(?: \([^()]*\))?(?:,|,? (?:and|or|&)| ?\/) ?(?:the )?$/;
/** These reach over any words, up to the next word of retirement. */
const OPENS_REPLACEMENTS =
  /in favou?r of|(?:replaced|superseded) (?:by|with)|\brecommend|\balternatives?:|\breplacements?:/i;
const BEFORE_RETIRED = new RegExp(
  `\\b(?:(?:deprecation|retirement|removal|shutdown|sunset)s? (?:of|for)|support for|access to)${FILLER}`,
  "i",
);
const IS_RETIRED_NEXT = new RegExp(
  String.raw`^(?:(?:,|,? and|,? or) ${MARK})*(?: [\w']+){0,5}? (?:${RETIRES.source})`,
  "i",
);
const NEXT_SUBJECT = /^ (?:and|but|along) /;

function roleOf(before: string, after: string, listed: Role | undefined): Role {
  if (AFTER_REPLACEMENT.test(after)) return "replacement";
  if (listed) return listed;
  if (BEFORE_REPLACED.test(before)) return "replaced";
  if (BEFORE_EXCEPTION.test(before)) return "exception";
  if (BEFORE_REPLACEMENT.test(before)) return "replacement";
  if (BEFORE_RETIRED.test(before)) return "named";
  const since = before.split(RETIRES).at(-1) as string;
  const isRetiredNext = IS_RETIRED_NEXT.test(after) && !NEXT_SUBJECT.test(after.replace(/^ and \ufffc/, ""));
  if (!isRetiredNext && OPENS_REPLACEMENTS.test(since)) return /\bfor $/.test(before) ? "setting" : "replacement";
  // "We released X, and will retire its forerunner."
  if (!isRetiredNext && RELEASES.test(since) && RETIRES.test(before + after)) return "exception";
  return BEFORE_SETTING.test(before) ? "setting" : "named";
}

/** The part that each identifier of a clause plays, by the words around it. Those in a list share one. */
export function rolesIn(marked: string, identifiers: Identifier[]): Record<Role, Identifier[]> {
  const gaps = marked.split(MARK);
  const roles: Record<Role, Identifier[]> = {
    named: [],
    replacement: [],
    replaced: [],
    setting: [],
    exception: [],
    actor: [],
  };
  let role: Role | undefined;
  let offset = 0;
  for (const [index, identifier] of identifiers.entries()) {
    const gap = gaps[index] as string;
    offset += gap.length + 1;
    const [before, after] = [marked.slice(Math.max(0, offset - 160), offset - 1), marked.slice(offset, offset + 160)];
    role = roleOf(before, after, LIST_GAP.test(gap) ? role : undefined);
    const isPlace = role === "setting" && identifier.type === "host" && endsSomethingThere(before);
    if (isPlace || (role === "named" && !RETIRES.test(before) && endsItsObject(after))) role = "actor";
    roles[role].push(identifier);
  }
  return roles;
}
