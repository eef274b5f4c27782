import { sha256 } from "../../model/hash.ts";
import { ensure, increment } from "../../model/maps.ts";
import type { LoadedFeed } from "./feeds/load.ts";
import { describe } from "./identifier.ts";
import type { Notice } from "./types.ts";

export interface NoticeRecord {
  notice: Notice;
  /** Its id in each feed that holds it. A dismissal may name any of them. */
  ids: Set<string>;
  from: Set<LoadedFeed>;
}

const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z\d.]+/g, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");

/** One record for each notice, however many feeds repeat it. An id depends on nothing but its notice. */
export function recordsOf(feeds: LoadedFeed[]): NoticeRecord[] {
  const records = new Map<string, NoticeRecord>();
  for (const feed of feeds) {
    for (const { link, id: given, ...announcement } of feed.announcements) {
      const { provider = "", identifiers, title, dates, releases, kind, replacements } = announcement;
      const names = identifiers.map(describe);
      const isDated = dates.deprecated ?? dates.shutdown ?? releases;
      const about = [provider.toLowerCase(), names.length > 0 ? names : title, identifiers[0]?.host];
      const said = JSON.stringify([about, dates.deprecated, dates.shutdown, releases, !isDated && [kind, title, link]]);
      const own = given && given.length <= 200 ? given : undefined;
      // What one feed gives two ids is two notices, however alike they read.
      const twin = records.get(said);
      const key = own && twin?.from.has(feed) && !twin.ids.has(own) ? said + own : said;
      const id =
        own ?? `${slug(`${provider} ${kind === "release" ? title : (names[0] ?? title)}`)}-${sha256(key).slice(0, 6)}`;
      const record = ensure(records, key, () => ({
        notice: { id, ...announcement, source: link ?? feed.report.feed, feeds: [] },
        ids: new Set<string>(),
        from: new Set<LoadedFeed>(),
      }));
      if (record.notice.replacements.length === 0) record.notice.replacements = replacements;
      // A repeat with a later day must not put off what is already in effect.
      const { announced } = record.notice.dates;
      if (announced && dates.announced && dates.announced < announced) record.notice.dates = dates;
      if (!record.from.has(feed)) record.notice.feeds.push(feed.report.feed);
      record.ids.add(id);
      record.from.add(feed);
    }
  }
  // One entry may yield several notices, and two feeds may count from 1. Dismissing one must not hide the others.
  const claims = new Map<string, number>();
  for (const { ids } of records.values()) for (const id of ids) increment(claims, id);
  for (const [key, record] of records) {
    const distinct = (id: string): string => `${id}-${sha256(key).slice(0, 6)}`;
    const usable = [...record.ids].map((id) => (claims.get(id) === 1 ? id : distinct(id)));
    record.notice.id = usable[0] as string;
    record.ids = new Set([...usable, ...[...record.ids].map(distinct)]);
  }
  return [...records.values()];
}
