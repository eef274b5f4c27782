import { listSome } from "../../../model/words.ts";
import type { SuspectLine } from "../changelog/suspects.ts";
import type { Description } from "../ecosystem.ts";
import type { UpgradeReport } from "../result.ts";
import { isBelow, nextBreaking, numbersOf } from "../versions.ts";
import { placeOf, type Usage } from "./usages.ts";

export interface FixClues {
  failedToInstall: boolean;
  becameEsmOnly: boolean;
  now: Description | undefined;
  suspects: SuspectLine[];
  imports: Usage[];
}

const REPLACEMENT =
  /\b(?:use|in favou?r of|replaced (?:by|with)|renamed(?: \S+)? to|is now called|rename \S+ to)\s+(?:the )?(`+[^`]+`+|[\w.]+\([^)]*\)|\w+[._A-Z]\w[\w.]*\w)/i;

function repair(report: UpgradeReport, { failedToInstall, becameEsmOnly, now, suspects, imports }: FixClues): string {
  const { dependency, errorSummary, citations, conflictsWith, movesWith, causes } = report;
  const [citation] = citations;
  const places = (usages: Usage[]): string => listSome([...new Set(usages.map(placeOf))], 3);
  const at = (usages: Usage[]): string => (usages.length > 0 ? ` at ${places(usages)}` : "");
  if (conflictsWith.length > 0)
    return `It passes without the upgrade of ${listSome(conflictsWith)}: take one or the other.`;
  if (now?.unmetRuntime && !citation && !becameEsmOnly) return `It asks for ${now.unmetRuntime}: upgrade that first.`;
  if (failedToInstall)
    return `Wait for a release of the package in the error that accepts ${dependency} ${report.to}, or replace that package.`;
  if (becameEsmOnly && /ESM|ES Module|is not a (function|constructor)|import statement|'export'/.test(errorSummary))
    return `${dependency} is now an ES module only: load it with import${at(imports)}.`;
  const where = at(suspects.length > 0 && causes.length === 0 ? suspects.slice(0, 1) : imports);
  const together = movesWith.length > 0 ? ` Upgrade ${listSome(movesWith)} with it.` : "";
  if (/PATH_NOT_EXPORTED|Cannot find module '[^.']+\/|Package subpath/.test(errorSummary))
    return `Import from "${dependency}" itself${where}, and not from a path inside it.${together}`;
  // A stack trace shows one fault. A replay may show several.
  const steps = citations.slice(0, causes.length > 0 ? undefined : 1).map(({ text, because }) => {
    const [, place, name] = /^(.+:\d+) uses ([^,]*)/.exec(because) ?? [];
    const replacement = REPLACEMENT.exec(text)?.[1];
    const here = place ? ` at ${place}` : where;
    return replacement
      ? `Use ${replacement}${here}.`
      : `Adapt ${name ? `the use of ${name}` : "the code"}${here} to the cited change.`;
  });
  return (
    (steps.join(" ") || `Start with the ${where ? `code${where}` : "error"}; no changelog entry was found for it.`) +
    together
  );
}

/** What to do about a breaking upgrade, by rule. Nothing has tried it. */
export function fixByRule(report: UpgradeReport, clues: FixClues): string {
  const { dependency, from, to, veto, causes } = report;
  const operations = [
    ...new Set(causes.filter(({ level }) => level === "veto").flatMap(({ operation }) => operation ?? [])),
  ];
  const line = numbersOf(from).slice(0, nextBreaking(from).length).join(".");
  return [
    ...(veto
      ? [`Do not ship it until access is as before${operations.length > 0 ? ` on ${listSome(operations)}` : ""}.`]
      : []),
    repair(report, clues),
    `Until then, ${isBelow(to, nextBreaking(from)) ? `--exclude ${dependency}` : `--max ${dependency}@${line}`} holds it back.`,
  ].join(" ");
}
