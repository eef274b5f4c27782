import { calledDirectly } from "./code/platforms.ts";
import type { RepositoryIndex } from "./code/search.ts";
import type { LoadedFeed } from "./feeds/load.ts";
import { keyOf, retires } from "./identifier.ts";
import type { NoticeRecord } from "./records.ts";
import type { Dismissal, Settings } from "./settings.ts";
import { type Standing, standingOf } from "./standing.ts";
import type { JudgedNotice, Located, Notice, NoticesResult } from "./types.ts";

export interface Repository {
  name: string;
  settings: Settings;
  /** Its own subscriptions, and those that were named for all. */
  feeds: LoadedFeed[];
  index: RepositoryIndex;
}

export const holds = ({ until }: Dismissal, today: string): boolean => until === undefined || until >= today;

/** Why a provider's notice is not about the service that this repository calls, if it is not. */
function isForeign(notice: Notice, { settings, index }: Repository): string | undefined {
  const { provider } = notice;
  if (provider && settings.providers)
    return settings.providers.some((each) => each.toLowerCase() === provider.toLowerCase())
      ? undefined
      : "that is not among the repository's providers";
  const maker = calledDirectly(notice, index.seen);
  return maker && `the repository shows ${maker}'s own API and no sign of ${provider}`;
}

function standingIn(repository: Repository, notice: Notice, today: string): Standing {
  const standing = standingOf(notice, today, repository.settings.versions);
  const foreign = isForeign(notice, repository);
  return foreign ? { inEffect: false, reason: `at ${notice.provider}: ${standing.reason}; ${foreign}` } : standing;
}

const urgency = ({ status, usages, dates, kind }: JudgedNotice<Located>): string =>
  `${status === "needs-you" ? 0 : usages.length > 0 && retires({ kind }) ? 1 : 2} ${dates.shutdown ?? "9999"}`;

export function joinNotices(records: NoticeRecord[], repositories: Repository[], today: string) {
  const notices: JudgedNotice<Located>[] = [];
  const dismissed: NoticesResult["dismissed"] = [];
  const dismissals = repositories.map(
    ({ settings }) => new Map(settings.dismissed.filter((each) => holds(each, today)).map((each) => [each.id, each])),
  );
  for (const { notice, ids, from } of records) {
    const keys = [...new Set(notice.identifiers.map(keyOf))];
    const views = repositories.flatMap((repository, position) => {
      if (!repository.feeds.some((feed) => from.has(feed))) return [];
      const lists = keys.map((key) => repository.index.usages.get(key) ?? []);
      const usages = lists.length === 1 ? (lists[0] as Located[]) : lists.flat();
      const dismissal = [...ids].map((id) => dismissals[position]?.get(id)).find(Boolean);
      if (!dismissal) return [{ usages, ...standingIn(repository, notice, today) }];
      dismissed.push({ id: notice.id, repository: repository.name, reason: dismissal.reason, usages: usages.length });
      return [];
    });
    if (views.length === 0) continue;
    const used = views.filter(({ usages }) => usages.length > 0);
    const pressing = used.filter(({ inEffect }) => inEffect);
    const [first, ...others] = pressing.length > 0 ? pressing : used;
    const unused = notice.identifiers.length > 0 ? "not used" : "it names nothing that code could spell";
    notices.push({
      ...notice,
      status: pressing.length > 0 ? "needs-you" : "watching",
      reason: first?.reason ?? `${standingOf(notice, today).reason}; ${unused}`,
      usages: first && others.length === 0 ? first.usages : [first, ...others].flatMap((view) => view?.usages ?? []),
    });
  }
  const ranked = notices.map((notice) => ({ notice, rank: urgency(notice) }));
  ranked.sort((left, right) => (left.rank < right.rank ? -1 : Number(left.rank > right.rank)));
  return { notices: ranked.map(({ notice }) => notice), dismissed };
}
