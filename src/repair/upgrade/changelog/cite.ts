import { placeOf } from "../report/usages.ts";
import type { Citation } from "../result.ts";
import type { Entry } from "./entries.ts";
import type { SuspectLine } from "./suspects.ts";

/** What is known of a failure. */
export interface Clues {
  error: string;
  suspects: SuspectLine[];
  /** The lines are those of a stack trace, and not whole handlers. */
  isTraced: boolean;
  /** All the code of the files that hold a suspect line. A name that is everywhere in it says little. */
  code: string;
  /** The package's own names, which every entry may use. */
  ownNames: string[];
  becameEsmOnly: boolean;
}

const MOST_CITATIONS = 3;
const LONGEST_ENTRY = 1500;
const BREAKS =
  /break|⚠|\bremov|\bdrop|\brenam|\bdelet|no longer|\bnow\b|\bchange|\breplac|\binstead|\bdefaults? |\bmust\b|\brequire[sd]\b|\bmoved?\b|\bonly\b/i;
const NAME = /[A-Za-z_$][\w$]*(?:(?:\.|::)[A-Za-z_$][\w$]*)*/g;
const COMMON =
  /^(\w*(Error|Exception)|ERR_ASSERTION|undefined|null|true|false|function|default|require|import|const|return|assert.*|this|self|test|node|error|object|string|type)$/i;
const PLAIN =
  /^(expect|error|should|value|test|fail|return|strict|equal|assert|function|undefin|defin|receiv|actual|cannot|read|propert|which|there|their)/;

/** Failures whose words are never those of the changelog. */
const THEMES: [error: RegExp, entry: RegExp, what: string][] = [
  [
    /ERR_REQUIRE_ESM|require\(\) of ES Module|import statement outside|token 'export'/,
    /\b(pure|only|to|now|native) (ESM|ES ?modules?)\b|\bESM[- ]only|(remov|drop).{0,30}(commonjs|cjs)/i,
    "the package is now an ES module",
  ],
  [
    /ERR_PACKAGE_PATH_NOT_EXPORTED|Package subpath|Cannot find module '[^.']+\/[^']+'/,
    /deep[- ](require|import)|subpath|`exports`|export map/i,
    "a path inside the package is gone",
  ],
  [
    /engine "node"|EBADENGINE|UNSUPPORTED_ENGINE|requires a different Python|requires rustc/,
    /(drop|require|remov|minimum).{0,40}(node|python|rust)|MSRV/i,
    "it needs a newer runtime",
  ],
];

/** The part of an entry that says what changed, without the part that says what to use now. */
export const subjectOf = (text: string): string =>
  text
    .replace(/\]\([^)]*\)|https?:\S+/g, "")
    .split(/(?<=\S.*)\b(?:use|in favou?r of|replaced (?:by|with)|renamed to)\b/i)[0] as string;

const looksLikeCode = (name: string, text: string): boolean =>
  /[a-z][A-Z]|[._]|::/.test(name) ||
  [`\`${name}`, `${name}(`, `'${name}'`, `"${name}"`, `.${name}`].some((form) => text.includes(form));

const codeNames = (text: string): string[] =>
  [...new Set(text.match(NAME))].filter((name) => name.length > 1 && !COMMON.test(name) && looksLikeCode(name, text));

const partsOf = (name: string): string[] => name.split(/\.|::/);

/** `req.query` names `req.query.owner`, and `parse` names `lib.parse`. */
const names = (entry: string, used: string): boolean => {
  const [left, right] = [partsOf(entry), partsOf(used)];
  return left.every((part, index) => part === right[index])
    ? left.length > 1 || right.length === 1
    : (left.length === 1 || right.length === 1) && left.at(-1) === right.at(-1);
};

/** How many arguments the first call of a name has. */
function arity(text: string, name: string): number | undefined {
  const at = text.indexOf(`${name}(`);
  let inner = text.slice(at + name.length + 1).replace(/"[^"]*"|'[^']*'/g, "x");
  for (let depth = 0; depth < 5; depth++) inner = inner.replace(/\([^()]*\)|\{[^{}]*\}|\[[^[\]]*\]/g, "x");
  return at < 0 ? undefined : inner.split(")")[0]?.split(",").length;
}

const stems = (text: string): Set<string> =>
  new Set(
    (text.toLowerCase().match(/[a-z]{5,}/g) ?? [])
      .filter((word) => !PLAIN.test(word))
      .map((word) => word.replace(/(ed|ing|e?s|e)$/, "")),
  );

function weigh(
  entry: Entry,
  clues: Clues,
  inError: string[],
  inCode: [SuspectLine, string[]][],
): { score: number; because: string } {
  const { error, code, ownNames, becameEsmOnly } = clues;
  const subject = subjectOf(entry.text);
  const breaks = BREAKS.test(`${entry.context}\n${entry.text}`);
  const reasons: [score: number, because: string][] = [];
  for (const [index, [sign, wording, what]] of THEMES.entries())
    if (
      (sign.test(error) || (index === 0 && becameEsmOnly && /is not a (function|constructor)/.test(error))) &&
      wording.test(entry.text)
    )
      reasons.push([4, what]);
  for (const name of breaks ? codeNames(subject).filter((each) => !ownNames.includes(each)) : []) {
    if (inError.some((used) => names(name, used))) reasons.push([3, `the error names ${name}`]);
    const isCalledSo = ({ text }: SuspectLine): boolean =>
      !/signature/.test(subject) || arity(text, name) === arity(subject, name);
    const lines = inCode
      .filter(([line, used]) => used.some((each) => names(name, each)) && isCalledSo(line))
      .map(([line]) => line);
    const uses = /signature/.test(subject) ? lines.length : code.split(name).length - 1;
    // Most of its uses have to lie in the failing code, or it would fit any failure.
    const share = Math.min(lines.length / Math.max(uses, 1), 1);
    if (lines[0] && (share > 0.4 || clues.isTraced))
      reasons.push([1 + share + lines.length / 100, `${placeOf(lines[0])} uses ${name}`]);
  }
  const wanted = stems(error);
  const shared = [...stems(subject)].filter((stem) => wanted.has(stem) && !ownNames.some((own) => own.includes(stem)));
  if (breaks && shared.length >= 3) reasons.push([2, "it is worded like the error"]);
  reasons.sort(([left], [right]) => right - left);
  const bonus =
    reasons.length > 0 ? shared.length / 10 + (/break|⚠|remov/i.test(entry.context + subject) ? 0.5 : 0) : 0;
  return { score: (reasons[0]?.[0] ?? 0) + (reasons[1]?.[0] ?? 0) / 4 + bonus, because: reasons[0]?.[1] ?? "" };
}

/** The entries that fit a failure, the best first. Being in the right release is not enough. */
export function cite(entries: Entry[], clues: Clues): Citation[] {
  const missing =
    /([\w$.]+) is not (?:a|defined)|(?:undefined:|symbol: +\w+) ([\w.]+)/.exec(clues.error)?.slice(1).filter(Boolean) ??
    [];
  const inError = [...codeNames(clues.error), ...missing];
  const inCode = clues.suspects.map((line): [SuspectLine, string[]] => [line, codeNames(line.text)]);
  const ranked = entries
    .filter(({ text }) => text.length <= LONGEST_ENTRY)
    .map((entry) => ({ entry, ...weigh(entry, clues, inError, inCode) }))
    .filter(({ score }) => score > 0)
    .sort((left, right) => right.score - left.score);
  return ranked
    .filter(
      ({ score, because }, index) =>
        score >= (ranked[0]?.score ?? 0) * 0.6 && ranked.findIndex((each) => each.because === because) === index,
    )
    .slice(0, MOST_CITATIONS)
    .map(({ entry: { text, source, line, version }, because }) => ({
      text,
      source: /^https?:/.test(source) ? source : `${source}:${line}`,
      version,
      because,
    }));
}
