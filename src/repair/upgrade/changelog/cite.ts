import { placeOf } from "../report/usages.ts";
import type { Citation } from "../result.ts";
import type { Entry } from "./entries.ts";
import { callTest, codeNames, namesInCode, standsFor, stems, subjectOf } from "./names.ts";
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

type Reason = [score: number, because: string];

function inFailingCode(name: string, subject: string, { suspects, isTraced, code }: Clues): Reason[] {
  const isCalledSo = callTest(subject, name);
  const lines = suspects.filter(
    ({ text }) =>
      text.includes(name.replace(/.*[.:]/, "")) &&
      namesInCode(text).some((used) => standsFor(name, used, isTraced)) &&
      isCalledSo?.(text) !== false,
  );
  // A name that is all over the file would fit any failure.
  const share = isCalledSo ? 1 : Math.min(lines.length / Math.max(code.split(name).length - 1, 1), 1);
  const route = lines[0]?.operation ? `, in the failing ${lines[0].operation}` : "";
  return lines[0] && (share > 0.5 || isTraced)
    ? [[1 + share + Math.min(lines.length, 4) / 4, `${placeOf(lines[0])} uses ${name}${route}`]]
    : [];
}

function weigh(entry: Entry, clues: Clues, inError: string[]): { score: number; because: string } {
  const { error, ownNames, becameEsmOnly } = clues;
  const subject = subjectOf(entry.text);
  const breaks = BREAKS.test(`${entry.context}\n${entry.text}`);
  const signs = becameEsmOnly && /is not a (function|constructor)/.test(error) ? `${error} ERR_REQUIRE_ESM` : error;
  const reasons = THEMES.flatMap(([sign, wording, what]): Reason[] =>
    sign.test(signs) && wording.test(entry.text) ? [[5, what]] : [],
  );
  for (const name of breaks ? codeNames(subject).filter((each) => !ownNames.includes(each)) : []) {
    if (inError.some((used) => standsFor(name, used, true))) reasons.push([4, `the error names ${name}`]);
    reasons.push(...inFailingCode(name, subject, clues));
  }
  const wanted = stems(error);
  const shared = [...stems(subject)].filter((stem) => wanted.has(stem) && !ownNames.some((own) => own.includes(stem)));
  if (breaks && shared.length >= 3) reasons.push([2, "it is worded like the error"]);
  const [best, second] = reasons.sort(([left], [right]) => right - left);
  if (!best) return { score: 0, because: "" };
  const bonus =
    (second?.[0] ?? 0) / 10 + shared.length / 10 + (/break|⚠|remov/i.test(entry.context + subject) ? 0.3 : 0);
  return { score: best[0] + bonus, because: best[1] };
}

/** The entries that fit a failure, the best first. Being in the right release is not enough. */
export function cite(entries: Entry[], clues: Clues): Citation[] {
  const missing =
    /([\w$.]+) is not (?:a|defined)|(?:undefined:|symbol: +\w+) ([\w.]+)/.exec(clues.error)?.slice(1).filter(Boolean) ??
    [];
  // A file's name is no identifier, and a property of undefined is the caller's own.
  const inError = [...codeNames(clues.error.replace(/\S*\/\S*|\(reading '\w+'\)/g, "")), ...missing];
  const ranked = entries
    .filter(({ text }) => text.length <= LONGEST_ENTRY)
    .map((entry) => ({ entry, ...weigh(entry, clues, inError) }))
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
