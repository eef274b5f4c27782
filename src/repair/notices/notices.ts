import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { ensure } from "../../model/maps.ts";
import { signsFor } from "./code/platforms.ts";
import { searchFor } from "./code/search.ts";
import { type LoadedFeed, loadFeed } from "./feeds/load.ts";
import { planFixes } from "./fix/plan.ts";
import { successorFinder } from "./fix/successors.ts";
import { writeFixes } from "./fix/write.ts";
import { retires } from "./identifier.ts";
import { holds, joinNotices } from "./join.ts";
import { dayOf } from "./prose/dates.ts";
import { type NoticeRecord, recordsOf } from "./records.ts";
import { addToSettings, feedAt, readSettings, SETTINGS_FILE, subscription } from "./settings.ts";
import type { JudgedNotice, Located, NoticesOptions, NoticesResult } from "./types.ts";

/** Many notices about one much-used thing would otherwise multiply into a result that nothing can hold. */
const MOST_LISTED_USAGES = 200_000;

function refuse(message: string, mend?: string): never {
  throw new CutoverError("usage", message, { mend });
}

function checkOptions({
  repositories,
  today,
  fix,
  only,
  out,
  subscribe,
  feeds,
  dismiss,
  reason,
}: NoticesOptions): void {
  if (today !== undefined && dayOf(today) !== today) refuse(`--today takes a day such as 2025-06-30, not "${today}"`);
  if (repositories.length === 0) refuse("no repository is named");
  if (fix && repositories.length > 1) refuse("a plan is for one repository", "Run --fix for each in turn.");
  if (!fix && (out !== undefined || only?.length)) refuse("--out and --only go with --fix");
  if (subscribe && !feeds?.length) refuse("--subscribe needs a --feed");
  if (reason !== undefined && !dismiss?.length) refuse("--reason goes with --dismiss");
}

const recordCalled = (records: NoticeRecord[], id: string): NoticeRecord =>
  records.find(({ ids }) => ids.has(id)) ?? refuse(`no feed has a notice with the id "${id}"`);

function listed(notices: JudgedNotice<Located>[]): NoticesResult["notices"] {
  const counts = notices.map(({ usages }) => usages.length).filter(Boolean);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const most = total > MOST_LISTED_USAGES ? Math.ceil(MOST_LISTED_USAGES / counts.length) : total;
  return notices.map(({ usages, ...notice }) => ({
    ...notice,
    usageCount: usages.length,
    usages: usages.slice(0, most).map(({ start, end, of, ...usage }) => usage),
  }));
}

export async function notices(options: NoticesOptions): Promise<NoticesResult> {
  checkOptions(options);
  const { cwd = process.cwd(), env = process.env, today = new Date().toISOString().slice(0, 10) } = options;
  const named = (options.feeds ?? []).map((address) => feedAt(address, cwd));
  const roots = new Map(
    options.repositories.map((name) => {
      const root = resolve(cwd, name);
      if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) refuse(`there is no folder ${name}`);
      return [realpathSync(root), { name, root }];
    }),
  );
  const prepared = [...roots.values()].map(({ name, root }) => {
    const settings = readSettings(root, env);
    if (named.length + settings.feeds.length === 0)
      refuse(
        `${name} subscribes to no feed`,
        `Name one with --feed FILE_OR_URL; --subscribe keeps it in ${SETTINGS_FILE}.`,
      );
    const fresh = named.filter(
      ({ address }) => options.subscribe && !settings.feeds.some((each) => each.address === address),
    );
    return { name, root, settings, subscribes: [...new Set(fresh.map((feed) => subscription(feed, root)))] };
  });

  const loading = new Map<string, Promise<LoadedFeed>>();
  const loaded = await Promise.all(
    prepared.map(({ settings }) =>
      Promise.all(
        [...settings.feeds, ...named].map((feed) => ensure(loading, feed.address, () => loadFeed(feed, env))),
      ),
    ),
  );
  const feeds = await Promise.all(loading.values());
  const failures = feeds.flatMap(({ report }) => (report.error ? `${report.feed}: ${report.error}` : []));
  const writes = options.fix || options.subscribe || options.dismiss?.length;
  if (failures.length > 0 && (writes || feeds.every(({ report }) => report.error && !report.keptFrom)))
    throw new CutoverError("input", failures.join("\n"), { mend: writes ? "Nothing was written." : undefined });

  const records = recordsOf(feeds);
  const all = records.map(({ notice }) => notice);
  const dismissing = new Set((options.dismiss ?? []).map((id) => recordCalled(records, id)));
  const only = new Set((options.only ?? []).map((id) => recordCalled(records, id).notice.id));
  const search = searchFor(
    all.flatMap(({ identifiers }) => identifiers),
    signsFor(all),
    new Set(loading.keys()),
  );
  const repositories = prepared.map(({ name, root, settings, subscribes }, position) => {
    const index = search(root, name);
    const dismissed = [...dismissing]
      .filter(({ ids }) => !settings.dismissed.some((each) => ids.has(each.id) && holds(each, today)))
      .map(({ notice }) => ({ id: notice.id, reason: options.reason }));
    addToSettings(root, { feeds: subscribes, dismissed });
    settings.dismissed.push(...dismissed);
    return { name, root, settings, index, feeds: loaded[position] ?? [] };
  });
  const joined = joinNotices(records, repositories, today);

  const result: NoticesResult = {
    format: 1,
    today,
    complete: failures.length === 0,
    notices: listed(joined.notices),
    dismissed: joined.dismissed,
    feeds: feeds.map(({ report }) => report),
    repositories: repositories.map(({ name, index }) => ({
      repository: name,
      files: index.files,
      skipped: index.skipped,
    })),
  };
  const [{ root, settings }] = repositories as [(typeof repositories)[number]];
  if (!options.fix) return result;
  const chosen = joined.notices.filter((each) =>
    only.size > 0 ? only.has(each.id) && retires(each) : each.status === "needs-you",
  );
  const contents = planFixes(root, chosen, successorFinder(all, today, settings.versions));
  return { ...result, plan: writeFixes(root, contents, cwd, options.out) };
}
