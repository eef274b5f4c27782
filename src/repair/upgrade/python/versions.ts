import pep440 from "@renovatebot/pep440";
import { above, nextBreaking, numbersOf, type Scheme } from "../versions.ts";

/** Poetry's own spellings as PEP 440. */
export function standard(wanted: string): string {
  const [, sign, version = ""] = /^\s*([\^~]?)\s*(\d[^,\s]*)$/.exec(wanted) ?? [];
  if (sign === undefined) return wanted === "*" ? "" : wanted;
  if (sign === "") return `==${version}`;
  return `>=${version},<${(sign === "^" ? nextBreaking(version) : above(numbersOf(version).slice(0, 2))).join(".")}`;
}

const admits = (wanted: string, version: string): boolean =>
  wanted.split("||").some((range) => {
    const specifier = standard(range.trim());
    return (
      specifier === "" || (pep440.validRange(specifier) && pep440.satisfies(version, specifier, { prereleases: true }))
    );
  });

export const pythonVersions: Scheme = {
  isValid: (version) => pep440.valid(version) !== null,
  compare: pep440.compare,
  isPrerelease: (version) => pep440.explain(version)?.is_prerelease ?? false,
  admits,
  forbids: (wanted, version) => wanted.split(",").some((clause) => clause.includes("!=") && !admits(clause, version)),
};

function rewriteClause(clause: string, to: string, isCapped: boolean): string {
  const [, before = "", sign = "", version = ""] = /^(\s*([<>=!~^]*)\s*)(\S*)/.exec(clause) ?? [];
  if (sign === "!=" || admits(clause, to)) return clause;
  const { length } = numbersOf(version);
  const padded = (numbers: number[]): string =>
    Array.from({ length: Math.max(length, numbers.length) }, (_, index) => numbers[index] ?? 0).join(".");
  const asPrecise = padded(numbersOf(to).slice(0, length));
  if (sign === "<") return isCapped ? `${before.replace("<", "<=")}${to}` : `${before}${padded(nextBreaking(to))}`;
  if (version.endsWith("*")) return `${before}${asPrecise}.*`;
  return `${before}${sign === "~=" && !pythonVersions.isPrerelease(to) ? asPrecise : to}`;
}

/** Changes only the clauses that shut the new version out, so a library's lower bounds stay. */
export function rewriteSpecifier(wanted: string, to: string, newer: string[]): string {
  const rewrite = (isCapped: boolean): string =>
    wanted
      .split(",")
      .map((clause) => rewriteClause(clause, to, isCapped))
      .join(",");
  if (wanted.includes("||")) return admits(wanted, to) ? wanted : `${wanted} || ^${to}`;
  const tries = [rewrite(false), rewrite(true)];
  return tries.find((text) => text === wanted || !newer.some((version) => admits(text, version))) ?? `==${to}`;
}
