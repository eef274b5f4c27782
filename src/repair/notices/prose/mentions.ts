import { HOST, identify, METHODS } from "../identifier.ts";
import type { Identifier } from "../types.ts";

/** Stands in a sentence for one identifier, so that its dots, digits and words are not read as prose. */
export const MARK = "\ufffc";

const CANDIDATE = new RegExp(
  [
    "`[^`\\n]{1,200}`",
    String.raw`(?<![\w/])(?:(?:${METHODS}) )?(?:(?:https?|wss?)://[^\s/]|${HOST}/|/(?=[a-z]))(?:[^\s,;()"'\x60]*[\w}*/])?`,
    String.raw`(?<![\w@./-])@?\w(?:[\w./:@-]*\w)?`,
  ].join("|"),
  "g",
);
const STANDARD =
  /^(?:(?:utf|sha|iso|rfc|cve|ghsa|tls|http|ipv|x86|aes|utc|gmt|covid|top|tier|phase|mid|q)[-/\d]|(?:us|eu|ap|sa|ca|me|af|europe|asia)-[a-z]+-?\d$|node\.js$)/i;
const MODEL_FAMILY =
  /^(?:(?:chat)?gpt|claude|gemini|codex|command|text(?=-(?:embed|moder|davinci))|grok|mistral|llama|dall|whisper|omni)-/;
const PACKAGE_WORD = "(?:package|sdk|library|gem|crate|module)s?";
const PACKAGE_BEFORE = new RegExp(`\\b${PACKAGE_WORD}:? $`, "i");
const PACKAGE_AFTER = new RegExp(`^ (?:(?:npm|pypi|python|node(?:\\.js)?|go|java|client) )?${PACKAGE_WORD}\\b`, "i");
/** Many APIs name their versions by a day. */
const BEFORE_DATED_VERSION =
  /\b(?:versions?[:=]?|(?:upgrade|migrate|switch|update|move) (?:to|from)|use|replaced by|favou?r of) ?(?:[\d-]{10},? (?:and |or |to )?)*$/i;
const AFTER_DATED_VERSION = /^ (?:version|(?:of the )?API\b|instead)/;
const VERB = /^ (?:is|are|was|were|has|have|will|instead)\b/;
const ENDS_NAME =
  /^(?:$|[.,;:!)]| [(→—–-]| (?:and|or|on|in|by|to|from|as|after|before|until|today|now|ends?|reache[sd]|remains?|deprecat\w+|retir\w+|sunset\w*|shut\w*|remov\w+|discontinued|EOL)\b)/i;
const ENGLISH_COMPOUND =
  /-(?:of|to|in|up|out|on|off|by|the)(?:-|$)|^(?:non|pre|re|self|third|long|short|high|low|real|one|well)-|(?:ed|ing|ly|ible|able)$/;
/** `2.x`, `v2`, `versions below 3.1`, `1.4 and earlier`. */
const VERSIONS = String.raw`(?:versions? )?(?:(<=?|before|below|older than|earlier than|prior to) ?)?(?:version )?v?(\d{1,3}(?:\.(?:\d+|x)){0,2})\b(?!-)( (?:and|or) (?:earlier|older|below|lower))?`;
const VERSIONS_AFTER = new RegExp(`^ ${VERSIONS}`);
const VERSIONS_BEFORE = new RegExp(`(?<![\\w.])${VERSIONS} of (?:the |our )?$`, "i");

function versionsAround({ type }: Identifier, before: string, after: string): string | undefined {
  if (type !== "package" && type !== "name") return undefined;
  const [, below, version, orEarlier] =
    VERSIONS_AFTER.exec(after.replace(PACKAGE_AFTER, "")) ?? VERSIONS_BEFORE.exec(before) ?? [];
  return version && `${orEarlier || below === "<=" ? "<=" : below ? "<" : ""}${version}`;
}

function statedType(before: string, after: string): Identifier["type"] | undefined {
  if (PACKAGE_BEFORE.test(before) || PACKAGE_AFTER.test(after)) return "package";
  return /\bmodels?:? $/i.test(before) || /^ models?\b/i.test(after) ? "model" : undefined;
}

/** Whether a word that is not set as code still names something in code. */
function isNamed(word: string, before: string, after: string, stated: Identifier["type"] | undefined): boolean {
  if (/^\d{4}-\d\d-\d\d/.test(word))
    return /\d[.-][a-z]+$/.test(word) || BEFORE_DATED_VERSION.test(before) || AFTER_DATED_VERSION.test(after);
  if (/^\d/.test(word) || (stated === "package" && /^v\d/.test(word)) || STANDARD.test(word)) return false;
  if (/^(?:\w+:\/\/|[\w.-]+\.[a-z]+(?:\/|$))/.test(word) && !/\d/.test(word.split(".")[0] ?? "")) {
    // Most addresses in an announcement lead to more reading.
    const isReading = /\b(?:docs?|blog|help|support|guides?|changelog|github|www|status)\b/.test(word);
    if (isReading || /\b(?:see|visit|read|contact|(?:more|details|guide)(?: \w+)?:?) $/i.test(before))
      return VERB.test(after);
    return true;
  }
  if (
    /^(?:[A-Z]+ )?\/|^@|^[ov]\d$|^v\d+(?:alpha|beta)\d*$|[a-z]_[a-z]|^\w+\.[a-z]+[A-Z]|^[A-Z][a-z]+[A-Z]\w+\.[a-z]/.test(
      word,
    ) ||
    MODEL_FAMILY.test(word)
  )
    return true;
  // "acme-sdk 2.x", and a sentence that opens with "boto3 1.20".
  if (/^ (?:v\d|\d+\.[\dx])/.test(after) && (before ? /^[a-z]+[-\d]/ : /^(?!version)[a-z]/).test(word)) return true;
  if (/\d/.test(word)) return /[-/]/.test(word) || /\.[a-z]{2,}$/.test(word);
  if (/^[a-z]+(?:-[a-z]+)+$/.test(word)) {
    if (stated === "package" || VERB.test(after) || /\bmodels?:? $/i.test(before)) return true;
    // Before a noun it is an adjective, as in "real-time events".
    return !ENGLISH_COMPOUND.test(word) && (ENDS_NAME.test(after) || (stated === "model" && /\bthe $/i.test(before)));
  }
  // "The request package", and not "this package" or "the legacy package".
  const isOrdinary = /^(?:legacy|old|older|new|following|same|entire|whole|official|client|npm|python|current|latest)$/;
  return stated === "package" && /^[a-z]+$/.test(word) && /\bthe $/i.test(before) && !isOrdinary.test(word);
}

/** The sentence with a mark for each identifier, and those identifiers in order. */
export function markIdentifiers(sentence: string): { marked: string; identifiers: Identifier[] } {
  const identifiers: Identifier[] = [];
  const text = sentence.replaceAll(MARK, "");
  const marked = text.replace(CANDIDATE, (word: string, at: number) => {
    const before = text.slice(Math.max(0, at - 80), at).replace(/["'“‘]$/, "");
    const after = text.slice(at + word.length, at + word.length + 60).replace(/^["'”]/, "");
    const stated = statedType(before, after);
    if (word[0] !== "`" && !isNamed(word, before, after, stated)) return word;
    const [, name = word, pinned] = /^`?(@?[a-z][\w./-]*)@(\d{1,3}(?:\.[\dx]+){0,2})`?$/.exec(word) ?? [];
    const found = identify(name, pinned ? "package" : stated);
    if (!found || /^(?:true|false|null|none)$/i.test(found.value)) return word;
    const versions = pinned ?? versionsAround(found, before, after);
    const type = found.type === "name" && MODEL_FAMILY.test(found.value) ? "model" : found.type;
    identifiers.push(versions ? { type: "package", value: found.value, versions } : { ...found, type });
    return MARK;
  });
  return { marked: marked.replace(/["'“‘]\ufffc["'”]/g, MARK), identifiers };
}
