import { grouped, plural, shellWord } from "../../model/words.ts";
import { successorFinder } from "./fix/successors.ts";
import { describe, retires } from "./identifier.ts";
import type { NoticesResult } from "./types.ts";

type Listed = NoticesResult["notices"][number];

const MOST_USAGES = 10;

function replacedBy(notice: Listed, successorsOf: ReturnType<typeof successorFinder>): string {
  const [stated, [first]] = [notice.replacements.join(" or "), notice.identifiers];
  const current = first
    ? successorsOf(notice, first)
        .map(({ name }) => name)
        .join(" or ")
    : stated;
  if (!stated || current === stated) return stated && `; replaced by ${stated}`;
  return current
    ? `; replaced by ${current} (the notice names ${stated})`
    : `; replaced by ${stated}, which is retired too`;
}

function noticeLines(notice: Listed, replaced: string, withRepository: boolean): string[] {
  const { status, title, reason, usages, usageCount, source, id, identifiers } = notice;
  const unnamed = identifiers
    .slice(0, 4)
    .map(describe)
    .filter((name) => !title.includes(name));
  const about = usageCount === 0 && unnamed.length > 0 ? ` (${unnamed.join(", ")})` : "";
  return [
    `${status}  ${title}${about}`,
    `  ${reason}${replaced}`,
    ...usages.slice(0, MOST_USAGES).map(({ repository, file, line, kind, identifier }) => {
      const folder = withRepository ? `${repository.replace(/\/$/, "")}/` : "";
      return `  ${folder}${file}:${line}  ${identifier}  (${kind})`;
    }),
    ...(usageCount > MOST_USAGES ? [`  and ${plural(usageCount - MOST_USAGES, "more place")}`] : []),
    `  source: ${source}`,
    `  id: ${id}`,
    "",
  ];
}

function planLines({ file, actions, questions, uncertain }: NonNullable<NoticesResult["plan"]>): string[] {
  return [
    "",
    ...actions.map((line) => `action    ${line}`),
    ...questions.map((line) => `question  ${line}`),
    ...uncertain.map((line) => `by hand   ${line}`),
    actions.length + questions.length > 0
      ? `Wrote the plan. Next: cutover migrate apply ${shellWord(file)}`
      : `Wrote ${file}, which has nothing to apply.`,
  ];
}

/** By default only what touches the code, and what retires something that could not be looked for. */
export function resultLines(result: NoticesResult, all: boolean): string[] {
  const { notices, dismissed, feeds, repositories, plan, today, complete } = result;
  const pressing = notices.filter(({ status }) => status === "needs-you");
  const shown = notices.filter((notice) => all || (notice.usageCount > 0 && retires(notice)));
  const successorsOf = successorFinder(notices, today, {});
  const unsearched = notices.filter((notice) => retires(notice) && notice.identifiers.length === 0);
  const files = repositories.reduce((sum, { files }) => sum + files, 0);
  const skipped = repositories.flatMap((each) => each.skipped);
  const counts = [
    `${grouped(pressing.length)} need${pressing.length === 1 ? "s" : ""} you`,
    `${grouped(notices.length - pressing.length)} watching`,
    ...(dismissed.length > 0 ? [`${new Set(dismissed.map(({ id }) => id)).size} dismissed`] : []),
  ];
  const some = <Item>(items: Item[], line: (item: Item) => string): string[] => [
    ...items.slice(0, all ? undefined : 3).map(line),
    ...(!all && items.length > 3 ? [`      and ${items.length - 3} more like it`] : []),
  ];
  return [
    ...shown.flatMap((notice) => noticeLines(notice, replacedBy(notice, successorsOf), repositories.length > 1)),
    ...some(
      all ? [] : unsearched,
      ({ title }) => `note  "${title}" names nothing to look for in code; read it yourself`,
    ),
    ...some(skipped, ({ file, reason }) => `note  ${file} was not searched: ${reason}`),
    ...feeds.flatMap(({ feed, warnings }) => some(warnings, (warning) => `note  ${feed}: ${warning}`)),
    `Notices on ${today}, against ${plural(files, "file")}: ${counts.join(", ")}.${shown.length < notices.length ? " --all lists every one." : ""}`,
    ...(complete ? [] : ["This is incomplete, since a feed could not be read."]),
    ...(plan
      ? planLines(plan)
      : pressing.some(({ replacements }) => replacements.length > 0)
        ? ["--fix writes a plan for the stated replacements."]
        : []),
  ];
}
