import { join, relative } from "node:path";
import { stringify } from "yaml";
import { ensure } from "../../model/maps.ts";
import { grouped, listSome, plural } from "../../model/words.ts";
import { pullRequestLine } from "../pull-request/open.ts";
import { distinct, fixOf, rootCauseOf } from "./repairs.ts";
import { outcomeText } from "./request.ts";
import type { HealedCase, HealResult, RefusedCase } from "./types.ts";

const GROUPS_SHOWN = 30;

/** Cases with the same story are told once. */
function byStory<Entry extends { case: string }>(
  entries: Entry[],
  story: (entry: Entry) => string,
  lines: (ids: string, first: Entry) => string[],
): string[] {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) ensure(groups, story(entry), () => []).push(entry);
  const shown = [...groups.values()].slice(0, GROUPS_SHOWN);
  const left = entries.length - shown.reduce((sum, group) => sum + group.length, 0);
  return [
    ...shown.flatMap((group) => [...lines(listSome(group.map((each) => each.case)), group[0] as Entry), ""]),
    ...(left > 0 ? [`And ${plural(left, "more case")}, which --format json lists.`, ""] : []),
  ];
}

const labelled = (label: string, lines: string[]): string[] =>
  distinct(lines).map((line, index) => `  ${(index === 0 ? label : "").padEnd(8)}${line}`);

const refusedLines = (ids: string, { reason, before }: RefusedCase): string[] => [
  `refused  ${ids}`,
  `  why     ${reason}`,
  `  now     ${outcomeText(before)}`,
];

function mappingLines(refused: RefusedCase[]): string[] {
  const mapping = distinct(refused.flatMap((each) => each.mapping ?? []));
  if (mapping.length === 0) return [];
  const yaml = stringify({ mapping }, { aliasDuplicateObjects: false, lineWidth: 0 });
  return ["Add this to the fixture, and replay it:", "", ...yaml.split("\n")];
}

/** `folder` is the fixture's, and paths are shown from `cwd`. */
export function healLines(result: HealResult, folder: string, cwd: string, wantsRequest: boolean): string[] {
  const { healed, refused, recovered, carried, files, frozen, verdict, pullRequest } = result;
  const shown = (path: string): string => relative(cwd, join(folder, path));
  const healedLines = (ids: string, each: HealedCase): string[] => [
    `healed   ${ids}  (${shown(each.file)}:${each.lines[0]})`,
    ...labelled("cause", each.repairs.map(rootCauseOf)),
    ...labelled("fix", each.repairs.map(fixOf)),
    `  before  ${outcomeText(each.before)}`,
    `  after   ${outcomeText(each.after)}`,
    ...labelled("note", each.notes),
  ];
  const ifAny = (items: unknown[], line: string): string[] => (items.length > 0 ? [line] : []);
  const accept = frozen.length > 0 ? "name it in a new revision" : "move it over the original";
  return [
    ...byStory(healed, (each) => [each.file, each.rootCause, each.notes].join(), healedLines),
    ...byStory(refused, (each) => [each.reason, each.before.answers].join(), refusedLines),
    ...mappingLines(refused),
    verdict === "skip"
      ? `Nothing to heal: none of the ${plural(result.cases, "case")} of ${result.revision} fails.`
      : `${verdict}: of ${plural(result.cases, "case")}, ${grouped(healed.length)} healed and ${grouped(refused.length)} refused.`,
    ...(result.veto ? ["A replay met a security veto. Run cutover replay to see it."] : []),
    ...ifAny(recovered, `Passing again with no change of their own: ${listSome(recovered)}.`),
    ...ifAny(carried, `Changed through an anchor, and passing as before: ${listSome(carried)}.`),
    ...result.notes,
    ...ifAny(frozen, `Frozen, and left as it is: ${listSome(frozen)}.`),
    ...files.flatMap(({ file, movedAside }) => [
      ...(movedAside ? [`Moved the earlier ${shown(file)} to ${shown(movedAside)}.`] : []),
      `Wrote ${shown(file)}.${pullRequest ? "" : ` To accept it, ${accept}.`}`,
    ]),
    ...(pullRequest ? [pullRequestLine(pullRequest)] : wantsRequest ? ["No pass, so no pull request."] : []),
  ];
}
