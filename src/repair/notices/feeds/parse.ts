import { parseFeed } from "feedsmith";
import { objectOf, objectsOf, textOf } from "../../../capture/sources/loose.ts";
import { parseDocuments } from "../../../fixture/document.ts";
import { CutoverError } from "../../../model/errors.ts";
import { isObject, type Json, type JsonObject } from "../../../model/json.ts";
import { plural } from "../../../model/words.ts";
import { retires } from "../identifier.ts";
import type { Announcement } from "../types.ts";
import { readEntry } from "./entry.ts";
import { type Fields, fieldsOf } from "./fields.ts";
import { readLifecycle, release } from "./lifecycle.ts";
import { type Row, rowsIn } from "./rows.ts";

export interface Page {
  announcements: Announcement[];
  warnings: string[];
  /** Where the feed goes on. */
  next?: string;
}

function refuse(message: string): never {
  throw new CutoverError("input", message);
}

const first = (value: Json | undefined): string => textOf(isObject(value) ? value.value : value);

function xmlRows(text: string): { rows: Row[]; next?: string } {
  if (/^\s*(?:<!doctype html|<html)/i.test(text)) refuse("this is a web page, not a feed");
  // The parser is lenient, and would take the first half of a feed for all of it.
  if (!/<\/(?:\w+:)?(?:rss|feed|RDF)\s*>\s*(?:<!--(?:(?!-->)[\s\S])*-->\s*)*$/.test(text.slice(-4000)))
    refuse("this XML is cut short, or is neither RSS nor Atom");
  let feed: JsonObject;
  try {
    feed = parseFeed(text).feed as JsonObject;
  } catch {
    refuse("this XML is not a well-formed RSS or Atom feed");
  }
  const linkOf = (links: Json | undefined, wanted: string): Json | undefined =>
    objectsOf(links).find(({ rel = "alternate" }) => rel === wanted)?.href;
  const rows = objectsOf(feed.items ?? feed.entries).map((item): Row => {
    const row = {
      id: first(item.guid ?? item.id),
      title: first(item.title),
      link: item.link ?? linkOf(item.links, "alternate") ?? null,
      date: item.pubDate ?? item.published ?? item.updated ?? objectOf(item.dc).dates ?? null,
      text: first(objectOf(item.content).encoded ?? item.content) || first(item.description ?? item.summary),
      categories: objectsOf(item.categories).map(({ name, term }) => name ?? term ?? null),
    };
    return [fieldsOf(row), ""];
  });
  return { rows, next: textOf(linkOf(feed.links ?? objectOf(feed.atom).links, "next")) || undefined };
}

/** An error that a server sends with status 200 may hold an empty list too. */
const isEmptyList = (value: Json): boolean =>
  Array.isArray(value)
    ? value.length === 0
    : isObject(value) && !(value.error ?? value.errors ?? value.message) && Object.values(value).some(isEmptyList);

function documentOf(text: string): Json {
  const frontMatter = /^---\r?\n([\s\S]*?)\r?\n---\r?\n/.exec(text)?.[1];
  const isPage = frontMatter && /^releases:/m.test(frontMatter);
  const values = parseDocuments(isPage ? frontMatter : text, "", isPage ? 2 : 1)
    .map(({ value }) => value)
    .filter((value) => value !== null);
  return values.length > 1 ? values : (values[0] ?? null);
}

/** An entry of a GitHub or GitLab release feed is a release of its project, beside what its notes retire. */
function withRelease(fields: Fields, found: Announcement[]): Announcement[] {
  const [, product, version] =
    /\/([\w.-]+)\/(?:-\/releases|releases\/tag)\/v?(\d[\w.+-]*)$/.exec(fields.link?.[0] ?? "") ?? [];
  const [entry] = found;
  if (!product || !version || !entry) return found;
  const retired = found.filter((each) => retires(each) && each.identifiers.length > 0);
  return [{ ...release(product, version, entry.dates.announced), id: entry.id, link: entry.link }, ...retired];
}

/** Tells the format from the content. `name` is the file's, without its extension. */
export function parsePage(text: string, name: string): Page {
  if (text.trim() === "") refuse("it is empty");
  const document = /^\s*</.test(text) ? undefined : documentOf(text);
  const lifecycle = document && readLifecycle(document, name);
  if (lifecycle) return { announcements: lifecycle, warnings: [] };
  const { rows, next } =
    document === undefined
      ? xmlRows(text)
      : { rows: [...rowsIn(document, name)], next: textOf(objectOf(document).next_url) || undefined };
  const warnings = new Set<string>();
  const read = rows.map(([fields, heading]) =>
    withRelease(fields, readEntry(fields, { heading, warn: (message) => warnings.add(message) })),
  );
  const unread = read.filter((each) => each.length === 0).length;
  const isEmptyFeed = rows.length === 0 && (document === undefined || isEmptyList(document));
  if (unread === rows.length && !isEmptyFeed)
    refuse("nothing in it is a notice: no row has a title, a text or an identifier");
  if (unread > 0) warnings.add(`${plural(unread, "entry", "entries")} with no title, text or identifier`);
  return { announcements: read.flat(), warnings: [...warnings].slice(0, 20), next };
}
