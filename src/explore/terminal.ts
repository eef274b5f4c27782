import { join } from "node:path";
import type { Colors } from "picocolors/types.ts";
import { toYaml } from "../init/yaml.ts";
import { isOpen } from "../model/result.ts";
import { plural } from "../model/words.ts";
import { FILES } from "../packet/format.ts";
import { nearPath } from "../report/near-path.ts";
import { printable } from "../report/printable.ts";
import type { ExploreResult } from "./explore.ts";
import { REMARKS } from "./found.ts";

const MOST_SHOWN = 12;
const MOST_LINES = 10;
const WIDEST = 200;
/** The unknowns that the search itself left. */
const GAP = /^(These |No request was|The limit of|The legacy served no|Neither side|Earlier writes|Some generated)/;

export function renderExploration(result: ExploreResult, cwd: string, colors: Colors): string {
  const { revision, cases, seed, differences, causes, unknown, decision, reason, found, packet, movedAside } = result;
  const heading = (level: string): string => (level === "veto" ? colors.red("VETO") : colors.yellow("HOLD"));
  const path = (file: string): string => printable(nearPath(cwd, file));
  const shown = differences.slice(0, MOST_SHOWN).map(({ finding, seen, shows, case: { id, class: _, ...rest } }) => {
    const yaml = toYaml(rest, "steps" in rest ? 3 : 1)
      .trimEnd()
      .split("\n");
    const details = [
      ...yaml.slice(-MOST_LINES).map((line) => (line.length > WIDEST ? `${line.slice(0, WIDEST)}…` : line)),
      `${id}, seen in ${plural(seen, "case")}. ${REMARKS[shows]}`.trim(),
    ];
    return [
      `${heading(finding.level)}  ${printable(finding.message)}`,
      ...details.map((line) => colors.dim(`      ${printable(line)}`)),
    ];
  });
  const ofRun = causes.filter(
    ({ finding, trial }) => isOpen(finding) && (trial === undefined || differences.length === 0),
  );
  const paint = { go: colors.green, hold: colors.yellow, reject: colors.red }[decision];
  const sections = [
    [`${colors.bold(printable(revision))}: ${plural(cases, "generated case")}, seed ${seed}`],
    ...shown,
    ofRun.slice(0, MOST_SHOWN).map(({ finding }) => `${heading(finding.level)}  ${printable(finding.message)}`),
    unknown.filter((sentence) => GAP.test(sentence)).map((sentence) => colors.dim(`unknown  ${printable(sentence)}`)),
    [
      `${paint(colors.bold(decision.toUpperCase()))}: ${decision === "go" ? "no generated case differed" : reason}.`,
      ...(found ? [`${plural(differences.length, "case")} to freeze: ${path(found)}`] : []),
      `Report: ${path(join(packet, FILES.report))}`,
      ...(movedAside ? [`The packet that was there is now ${path(movedAside)}`] : []),
    ],
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}
