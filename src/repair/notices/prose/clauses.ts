import type { Identifier, NoticeDates } from "../types.ts";
import { CUE, DEPRECATES, RELEASES, RETIRES, SHUTS_DOWN, SPARES } from "./cues.ts";
import { datesIn } from "./dates.ts";
import { MARK, markIdentifiers } from "./mentions.ts";
import { endsItsObject } from "./objects.ts";
import { rolesIn } from "./roles.ts";

/** What one clause of an announcement says. */
export interface Clause {
  /** `spared`: it says that something stays. */
  says?: "deprecation" | "shutdown" | "advance-notice" | "spared" | "release";
  /** What it says that of, or merely names. */
  named: Identifier[];
  /** What it names only follows a word such as "on" or "for". */
  onlySetting?: boolean;
  /** They end something else, and stay. Empty for one that is only called "it". */
  actors?: Identifier[];
  replacements: Identifier[];
  /** It tells people to leave what it names. */
  urges: boolean;
  respectively: boolean;
  /** It starts with "It" or "These models". */
  refersBack: boolean;
  /** It speaks of the whole announcement, and not of what was named last. */
  isOfAll?: true;
  dates: NoticeDates;
  /** The day on which whatever was announced takes effect. */
  effective?: string;
}

const HAS_VERB = /\b(?:is|are|was|were|will|has|have|remains?|stays?|continues?|retires?|shuts?)\b/;
const REFERS_BACK = /^(?:it|they|both|th(?:is|ese)\b|the (?:old |legacy )?(?:model|endpoint|version|host|package))/i;
const PART = /^[^\ufffc]*\b(?:parameter|field|option|argument|header)s?\b|\bremoved [\w ]+ from \ufffc/i;

function datesOf(marked: string, published: string | undefined): NoticeDates {
  const cues = [...marked.matchAll(CUE)];
  const dates: NoticeDates = {};
  for (const { day, at } of datesIn(marked, published)) {
    // "X is deprecated, and on DATE it shuts down": a date that opens its phrase belongs to what follows.
    const opens = /(?:\band|[,;]) (?:on|from|starting(?: on)?|as of|after) $/i.test(marked.slice(0, at));
    const [earlier, later] = [cues.findLast(({ index }) => index < at), cues.find(({ index }) => index >= at)];
    const cue = opens ? (later ?? earlier) : (earlier ?? later);
    const isDeadline = /\bby $/.test(marked.slice(0, at));
    if (cue || isDeadline) dates[cue?.[1] ? "deprecated" : !cue || cue[2] ? "shutdown" : "announced"] ??= day;
  }
  return dates;
}

function whatItSays(marked: string, dates: NoticeDates): Clause["says"] {
  if (SPARES.test(marked) && !dates.shutdown) return "spared";
  // "Removed a deprecation warning" and "fixed a crash in the deprecated X" retire nothing.
  if (
    /^(?:- )?fix|\bwarnings?\b.{0,30}\b(?:fixed|removed)|\bremoved?\b.{0,30}\b(?:warning|limit|restriction|unused|dependenc)/i.test(
      marked,
    )
  )
    return undefined;
  if (SHUTS_DOWN.test(marked)) return "shutdown";
  if (/\b(?:will|to) (?:soon )?(?:be )?deprecate/i.test(marked) && !dates.deprecated) return "advance-notice";
  if (DEPRECATES.test(marked) || /\b(?:replaced|superseded) (?:by|with)/.test(marked)) return "deprecation";
  return RELEASES.test(marked) ? "release" : undefined;
}

function readClause(marked: string, identifiers: Identifier[], published: string | undefined): Clause {
  const { named, replacement, replaced, setting, actor } = rolesIn(marked, identifiers);
  // "The seed parameter is deprecated for X" leaves the model X as it is.
  const places = PART.test(marked) ? setting.filter(({ type }) => type !== "model") : setting;
  const subjects =
    [named.concat(replaced), places]
      .map((each) => each.filter(({ value }) => !replacement.some((next) => next.value === value && !next.versions)))
      .find((each) => each.length > 0) ?? [];
  // In "v1 of api.example.com" the host only says whose v1 it is.
  const host = [...subjects, ...setting, ...actor].find(({ type }) => type === "host")?.value;
  const versions = subjects.filter(({ type }) => type === "api-version");
  const packaged = subjects.filter(({ versions }) => versions);
  const dates = datesOf(marked, published);
  const hasActor = actor.length > 0 || (REFERS_BACK.test(marked) && endsItsObject(marked.replace(REFERS_BACK, "")));
  return {
    says: whatItSays(marked, dates),
    named:
      packaged.length > 0
        ? packaged
        : host && versions.length > 0
          ? versions.map((each) => ({ ...each, host }))
          : subjects,
    onlySetting: named.length + replaced.length === 0,
    actors: hasActor ? actor : undefined,
    replacements: replacement,
    urges: replaced.length > 0,
    respectively: /respectively/.test(marked),
    refersBack: REFERS_BACK.test(marked),
    dates,
    effective:
      /\beffect(?:ive)?\b|^(?:starting|as of)\b/i.test(marked) && !RETIRES.test(marked) && !RELEASES.test(marked)
        ? datesIn(marked, published)[0]?.day
        : undefined,
  };
}

const CONTRAST = /^(?:;|,? (?:but|while|whereas) )/;
const JOINT =
  /(?=; |,? (?:but|while|whereas) |(?:,? and|,| [—–-]) (?:the )?\ufffc|(?<=\bnow (?:generally )?available[\w ]{0,40}), and |,? and (?:we )?(?:ha(?:ve|s) )?(?:deprecat|remov|retir|add|releas|launch)\w+ (?:the )?\ufffc)/;
const hasVerb = (text: string): boolean => [HAS_VERB, RETIRES, RELEASES, SPARES].some((each) => each.test(text));

/** "A is retired and B is new" is two clauses. "A and B are retired" and "we retire A and B on Monday" are one each. */
function splitClauses(marked: string): string[] {
  const pieces = marked.split(JOINT);
  const clauses = pieces.splice(0, 1);
  for (const [index, piece] of pieces.entries()) {
    const current = clauses.at(-1) as string;
    const isWhole = current.includes(MARK) && hasVerb(current);
    const startsAnew = current.endsWith(MARK)
      ? /^,? and (?:[a-z ]+ed |\ufffc (?:is|was|has|remains)\b)/.test(piece)
      : hasVerb(piece + (pieces[index + 1] ?? ""));
    // "A retires in May and B in June" leaves out the second verb.
    const verb = /\ufffc (?:on|in|by) /.test(piece) && datesIn(current).length > 0 && RETIRES.exec(current)?.[0];
    const isExempt = CONTRAST.test(piece) && piece.includes(MARK) && SPARES.test(piece);
    if (isExempt || (isWhole && (CONTRAST.test(piece) || startsAnew))) clauses.push(piece);
    else if (isWhole && verb) clauses.push(piece.replace(MARK, `${MARK} is ${verb}`));
    else clauses[clauses.length - 1] = current + piece;
  }
  return clauses;
}

export function clausesOf(sentence: string, published: string | undefined): Clause[] {
  const { marked, identifiers } = markIdentifiers(sentence);
  return splitClauses(marked).map((clause) =>
    readClause(clause, identifiers.splice(0, clause.split(MARK).length - 1), published),
  );
}
