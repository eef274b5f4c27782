import { RETIRES } from "./cues.ts";
import { MARK } from "./mentions.ts";

const DAY = String.raw`(?:\d|q\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ry|ch|il|st|ber)|[ety])?\b|\w+day\b|(?:this|next|last|then|now|early|mid|late)\b|the (?:\d|first|last|same|next|following|end|day|week)|that da)`;
const ENDS_PHRASE = String.raw`$|[.,;:!)]| [(—–-]| (?:from )?${DAY}| (?:on|in|at|by|as|after|until|starting|beginning|effective|or|but|so|because|due|once|when|soon|later|anymore|altogether|\w+ly(?! \w+ed\b))\b`;
/** Whatever loses these loses everything. */
const TRAFFIC = String.raw`(?:requests?|traffic|connections|calls|responses|customers|users|services?|servers|operations|access|API|endpoints)\b`;
const EVERYTHING = `(?: (?:any|all|new|further|incoming|its|your|API|inference|completion|production))*(?: ${TRAFFIC}| support)?(?:${ENDS_PHRASE})`;
const AUXILIARIES = "(?: (?:will|is|are|has|have|now|soon|also|going|plans?|to))*";
const TAKES = String.raw`(?:accept|support|serv|offer|provid)(?:e?s?|ing)\b|respond\w* to|work\w* (?:with|over)|be (?:available|accessible) (?:over|without)`;
const ACTIVE = String.raw`(?:e?s?|p?ing|(?<=\bha(?:s|ve) \w+)p?ed)\b`;
/** "Retires Friday" has no object, so these verbs count only before something that is plainly one. */
const MAY_STAND_ALONE = `(?:(?:retir|deprecat|discontinu|sunsett?|end)${ACTIVE}|(?:shutt?|turn|phas)${ACTIVE} (?:down|off|out))(?= (?:${MARK}|(?:the|its|support|legacy|old|TLS|SSL|HTTP|IPv)))`;
const ENDS_ITS_OBJECT = new RegExp(
  String.raw`^(?: (?:API|host|server|endpoint|model|package|SDK|v?\d[\w.]*))*${AUXILIARIES} (?:(?:no longer|stop\w*|ceas\w+(?: to)?) (?:${TAKES})|(?:remov|drop|disabl)${ACTIVE}|${MAY_STAND_ALONE})(?!${EVERYTHING})`,
  "i",
);
const ENDS = new RegExp(`^${AUXILIARIES}(?: be| being)?(?: \\w+ly)? (?:${RETIRES.source})`, "i");
const OTHER_SUBJECTS = new RegExp(`^(?:(?:,|,? and|,? or) ${MARK})*`);
const ENDED_THERE =
  /\b(?:no longer (?:be )?\w+ed|disabled|removed|deprecated|(?:turned|switched) off) (?:on|at|by|from) $/i;
const NAMES_TRAFFIC = new RegExp(`\\b${TRAFFIC}`, "i");

/** Whether the words after a subject end something else, as "will no longer accept TLS 1.0" does, and not the subject. */
export function endsItsObject(after: string): boolean {
  const [first = "", ...others] = after
    .replace(OTHER_SUBJECTS, "")
    .split(/,? (?:and then|and|then|before)(?: it)?(?= )/);
  return ENDS_ITS_OBJECT.test(first) && others.every((each) => !ENDS.test(each) || ENDS_ITS_OBJECT.test(each));
}

/** Whether the words before a host say the same the other way round: "TLS 1.0 is no longer accepted by". */
export const endsSomethingThere = (before: string): boolean => ENDED_THERE.test(before) && !NAMES_TRAFFIC.test(before);
