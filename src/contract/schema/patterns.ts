import { setFlagsFromString } from "node:v8";
import { createContext, Script } from "node:vm";
import { CutoverError } from "../../model/errors.ts";

export interface Pattern {
  test(text: string): boolean;
  /** Ajv tells patterns apart by this. */
  toString(): string;
}

const TIME_LIMIT_MS = 1000;
const SHORT_TEXT = 256;
const SURROGATE = /[\ud800-\udfff]/;
const NEEDS_UNICODE = /\\[pPu]\{|\\u[dD][89a-fA-F]|[\ud800-\udfff]/;
const ANCHORS: Record<string, string> = { A: "^", z: "$", Z: "$" };

function attempt(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

/** Contracts are written for other engines too, which allow `\-` and `\_` anywhere and have anchors of their own. */
function parse(written: string): RegExp {
  const source = written.replace(/\\(.)/g, (sequence, character: string) =>
    /[ !"#%&',:;<=>@_`~-]/.test(character)
      ? `\\x${character.charCodeAt(0).toString(16)}`
      : (ANCHORS[character] ?? sequence),
  );
  // Without the flag, `\p{Alpha}` or `\h` would compile, and quietly mean plain letters.
  const hasForeignEscape = /\\[aeg-jlmo-qyCE-RTUVXY]/.test(source.replaceAll("\\\\", ""));
  return attempt(source, "u") ?? new RegExp(source, hasForeignEscape ? "u" : "");
}

/** With no repeated group and few choices, the work on a short text is small whatever the text. */
function isTame(source: string): boolean {
  const outline = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, "c").replace(/\(\?/g, "(");
  const count = (pattern: RegExp) => outline.match(pattern)?.length ?? 0;
  return !/\)[*+{]/.test(outline) && count(/[*+]|,\d*\}/g) <= 2 && count(/[?|]/g) <= 4;
}

let hasLinearEngine = false;

/**
 * The same pattern, such that V8 changes to its linear engine when it backtracks too much.
 * That engine has no unicode mode, lookahead, backreferences or large counts; the `l` flag says if it will do.
 */
function withLinearFallback({ source }: RegExp): RegExp | undefined {
  if (!hasLinearEngine) {
    setFlagsFromString("--enable-experimental-regexp-engine");
    setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");
    hasLinearEngine = true;
  }
  return !NEEDS_UNICODE.test(source) && attempt(source, "l") ? new RegExp(source) : undefined;
}

let timed: { script: Script; context: Record<string, unknown> } | undefined;

/** Works for every pattern, but starts a watchdog thread each time. */
function testInTime(regExp: RegExp, text: string, written: string): boolean {
  timed ??= { script: new Script("regExp.test(text)"), context: createContext({}) };
  try {
    return timed.script.runInContext(Object.assign(timed.context, { regExp, text }), { timeout: TIME_LIMIT_MS });
  } catch {
    const mend = "Rewrite the pattern so that no repeated group can match the same text in two ways.";
    throw new CutoverError("input", `the contract's pattern ${written} takes too long on an answer`, { mend });
  }
}

/** A contract's pattern, in a form that cannot hang the run. */
export function compilePattern(written: string): Pattern {
  const regExp = parse(written);
  const tame = isTame(regExp.source);
  let linear: RegExp | false | undefined;
  return {
    test(text) {
      if (tame && text.length <= SHORT_TEXT) return regExp.test(text);
      linear ??= withLinearFallback(regExp) ?? false;
      return linear && !SURROGATE.test(text) ? linear.test(text) : testInTime(regExp, text, written);
    },
    toString: () => written,
  };
}
