import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, parse } from "node:path";
import { parseMediaType } from "../../../compare/body/media-type.ts";
import { unreadable } from "../../../fixture/document.ts";
import { CutoverError } from "../../../model/errors.ts";
import { sha256 } from "../../../model/hash.ts";
import { replaceFile } from "../../../packet/replace-file.ts";
import { MAX_BODY_BYTES } from "../../../targets/decode.ts";
import { secretRemover } from "../../model/secrets.ts";
import type { Announcement, FeedReport } from "../types.ts";
import { isUrl, secretsIn } from "./address.ts";
import { download } from "./download.ts";
import { linked, readPacket } from "./packet.ts";
import { type Page, parsePage } from "./parse.ts";

export interface Feed {
  /** A URL, or the full path of a file or a packet. */
  address: string;
  shown: string;
  /** What its URL took from the environment. */
  secrets?: string[];
}

export interface LoadedFeed {
  report: FeedReport;
  announcements: Announcement[];
}

const KEPT_FORMAT = 1;
const MOST_PAGES = 100;
const LONGEST_TITLE = 200;

function decoded(bytes: Buffer, charset?: string): string {
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(bytes.toString("latin1", 0, 100))?.[1];
  return new TextDecoder(charset ?? declared, { fatal: true }).decode(bytes);
}

function readFile(file: string): Page {
  const stats = statSync(file);
  if (stats.isDirectory()) return { announcements: readPacket(file), warnings: [] };
  if (stats.size > MAX_BODY_BYTES) throw new CutoverError("input", "it is larger than 64 MiB");
  return parsePage(decoded(readFileSync(file)), parse(file).name);
}

async function readUrl(address: string): Promise<Page> {
  const start = URL.parse(address);
  if (!start || !/^https?:$/.test(start.protocol)) throw new CutoverError("input", "this is no HTTP or HTTPS URL");
  const pages = new Map<string, Page>();
  for (let url: URL | null = start; url; ) {
    if (pages.has(url.href) || pages.size === MOST_PAGES)
      throw new CutoverError("input", `its pages run in a circle, or past ${MOST_PAGES}`);
    const { bytes, headers, url: reached } = await download(url);
    const charset = parseMediaType(headers.get("content-type") ?? undefined)?.charset;
    const page = parsePage(decoded(bytes, charset), parse(start.pathname).name);
    pages.set(url.href, page);
    const next = page.next ?? linked(headers.get("link"), "next");
    url = next ? URL.parse(next, reached) : null;
    if (next && url?.origin !== new URL(reached).origin)
      throw new CutoverError("input", "its next page is on another host, which was not named");
    if (url?.origin === start.origin) Object.assign(url, { username: start.username, password: start.password });
  }
  const all = [...pages.values()];
  return { announcements: all.flatMap((page) => page.announcements), warnings: all.flatMap((page) => page.warnings) };
}

/** A private feed often repeats its own token in its links and ids. */
function cleanerFor({ address, secrets: given = [] }: Feed, env: NodeJS.ProcessEnv): (text: string) => string {
  const [remove, secrets] = [secretRemover(env), [...given, ...secretsIn(address)].filter(({ length }) => length >= 4)];
  return (text) => remove(secrets.reduce((clean, secret) => clean.replaceAll(secret, "***"), text));
}

function keptCopy(file: string): { readAt: string; announcements: Announcement[] } | undefined {
  try {
    const kept = JSON.parse(readFileSync(file, "utf8"));
    return kept.format === KEPT_FORMAT ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** A feed counts whole or not at all. If it fails, the last copy that was whole stands in, and the report says so. */
export async function loadFeed(feed: Feed, env: NodeJS.ProcessEnv): Promise<LoadedFeed> {
  const copy = join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "cutover/notices", `${sha256(feed.address)}.json`);
  const clean = cleanerFor(feed, env);
  let page: Page;
  try {
    page = isUrl(feed.address) ? await readUrl(feed.address) : readFile(feed.address);
  } catch (cause) {
    if (!(cause instanceof Error && "code" in cause)) throw cause;
    const { message, position, mend } = cause instanceof CutoverError ? cause : unreadable(feed.shown, cause);
    const error = clean(`${position?.line ? `line ${position.line}: ` : ""}${message}${mend ? `. ${mend}` : ""}`);
    const { announcements = [], readAt } = keptCopy(copy) ?? {};
    return {
      announcements,
      report: { feed: feed.shown, notices: announcements.length, warnings: [], error, keptFrom: readAt },
    };
  }
  const announcements = page.announcements.map((each) => ({
    ...each,
    id: each.id && clean(each.id),
    title: clean(each.title).slice(0, LONGEST_TITLE),
    link: /^https?:\/\//i.test(each.link ?? "") ? clean(each.link as string) : undefined,
  }));
  const warnings = page.warnings.map(clean);
  try {
    replaceFile(copy, [JSON.stringify({ format: KEPT_FORMAT, readAt: new Date().toISOString(), announcements })]);
  } catch {
    warnings.push("no copy of it could be kept; XDG_CACHE_HOME names the folder for that");
  }
  return { announcements, report: { feed: feed.shown, notices: announcements.length, warnings } };
}
