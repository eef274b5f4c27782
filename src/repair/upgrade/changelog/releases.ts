import { Agent, EnvHttpProxyAgent, request } from "undici";
import { messageOf } from "../../../model/errors.ts";
import { VERSION } from "../../../version.ts";
import { isLoopback } from "../../pull-request/address.ts";
import type { Notes } from "./entries.ts";

const MOST_PAGES = 3;
const TIMEOUT_MS = 15_000;
const LARGEST_ANSWER = 1 << 25;

interface Release {
  tag_name?: string;
  html_url?: string;
  body?: string | null;
  draft?: boolean;
}

/** A package names its own repository, so only two hosts are ever asked: github.com, and the user's own server. */
function releasesAddress(links: string[], env: NodeJS.ProcessEnv): { url: URL; token?: string } | undefined {
  const own = URL.parse(env.GITHUB_SERVER_URL || "https://github.com")?.host;
  for (const link of links) {
    const [, host, owner, name] =
      /(?:\/\/|@)(?:[^/@]*@)?(?:www\.)?([\w.-]+(?::\d+)?)[/:](\w[\w.-]*)\/(\w[\w.-]*?)(?:\.git)?(?:[/#?]|$)/.exec(
        link,
      ) ?? [];
    if (!host || (host !== own && host !== "github.com")) continue;
    const api =
      (host === own && env.GITHUB_API_URL) ||
      (host === "github.com" ? "https://api.github.com" : `${env.GITHUB_SERVER_URL}/api/v3`);
    const token = host === own ? env.GITHUB_TOKEN || env.GH_TOKEN : undefined;
    return { url: new URL(`${api.replace(/\/$/, "")}/repos/${owner}/${name}/releases`), token };
  }
  return undefined;
}

/** A monorepo's tag names the package before the version, and then has to name this one. */
function versionOfTag(tag: string, name: string): string | undefined {
  const [, prefix = "", version] = /^(.*?)[@/_-]?v?(\d+\.\d+[\w.+-]*)$/.exec(tag) ?? [];
  return /^(|r|rel|release|version)$/i.test(prefix) ||
    prefix === name ||
    ["/", ":"].some((mark) => name.endsWith(mark + prefix))
    ? version
    : undefined;
}

async function page(url: URL, token: string | undefined, signal: AbortSignal, mayMove = true): Promise<Release[]> {
  const options = { maxResponseSize: LARGEST_ANSWER };
  const dispatcher = isLoopback(url) ? new Agent(options) : new EnvHttpProxyAgent(options);
  try {
    const headers = {
      accept: "application/vnd.github+json",
      "user-agent": `cutover/${VERSION}`,
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const answer = await request(url, { dispatcher, headers, signal });
    const text = await answer.body.text();
    // A repository that was renamed answers from another path of the same host.
    const moved = answer.statusCode === 301 ? URL.parse(String(answer.headers.location), url.href) : null;
    if (mayMove && moved?.origin === url.origin) return await page(moved, token, signal, false);
    if (answer.statusCode !== 200) throw new Error(`${url.host} answered ${answer.statusCode}`);
    return [...JSON.parse(text)];
  } finally {
    await dispatcher.destroy();
  }
}

/** The notes of a package's newest GitHub releases. `problem` says why some or all of them are missing. */
export async function releaseNotes(
  name: string,
  links: string[],
  env: NodeJS.ProcessEnv,
): Promise<{ notes: Notes[]; problem?: string }> {
  const address = releasesAddress(links, env);
  const notes: Notes[] = [];
  try {
    for (let number = 1; address && number <= MOST_PAGES; number++) {
      const releases = await page(
        new URL(`?per_page=100&page=${number}`, address.url),
        address.token,
        AbortSignal.timeout(TIMEOUT_MS),
      );
      for (const { tag_name: tag, html_url: source, body: text, draft } of releases) {
        const version = versionOfTag(String(tag), name);
        if (version && typeof source === "string" && typeof text === "string" && !draft)
          notes.push({ source, text, version });
      }
      if (releases.length < 100) break;
    }
    return { notes };
  } catch (error) {
    return { notes, problem: `The release notes of ${name} could not be read: ${messageOf(error)}.` };
  }
}
