import { setTimeout as sleep } from "node:timers/promises";
import { Agent, EnvHttpProxyAgent, request } from "undici";
import { CutoverError, messageOf } from "../../model/errors.ts";
import { VERSION } from "../../version.ts";
import { type ForgeAddress, isLoopback } from "./address.ts";
import { shortened, withoutToken } from "./text.ts";

const ATTEMPTS = 4;
const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_S = 90;
const MOST_PAGES = 100;

interface Answer {
  status: number;
  header(name: string): string | undefined;
  text: string;
}

/** The forge answered, and said no. */
export class ForgeRefusal extends CutoverError {
  readonly status: number;

  constructor(status: number, message: string, mend?: string) {
    super("target", message, { mend });
    this.status = status;
  }
}

const MENDS: Record<number, string> = {
  401: "The token is wrong or has expired.",
  403: "The token needs to write contents and pull requests on GitHub, and the api scope on GitLab.",
  404: "Check the project's name, and that the token may see it.",
};

/** Seconds to wait, if the answer is a rate limit. */
function rateLimitWait({ status, header, text }: Answer): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const [after, now] = [header("retry-after"), Date.now() / 1000];
  if (after) return /^\d+$/.test(after) ? Number(after) : Date.parse(after) / 1000 - now || 60;
  const reset = header("x-ratelimit-remaining") === "0" ? header("x-ratelimit-reset") : undefined;
  const until = Number(reset ?? (status === 429 ? header("ratelimit-reset") : undefined));
  if (until) return until - now;
  return status === 429 || /rate limit/i.test(text) ? 60 : undefined;
}

/** The REST conventions that the two forges share: bearer tokens, `Link` paging and rate limits. */
export class ForgeApi {
  readonly #address: ForgeAddress;

  constructor(address: ForgeAddress) {
    this.#address = address;
  }

  async send<Result>(method: string, path: string, body?: object): Promise<Result> {
    return this.#parsed(await this.#answer(method, path, body));
  }

  /** Pages are asked for by number, so no address in an answer is ever followed. */
  async list<Item>(path: string, query: Record<string, string> = {}): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; page <= MOST_PAGES; page++) {
      const search = new URLSearchParams({ ...query, per_page: "100", page: String(page) });
      const answer = await this.#answer("GET", `${path}?${search}`);
      items.push(...this.#parsed<Item[]>(answer));
      if (!/rel="next"/.test(answer.header("link") ?? "") && !answer.header("x-next-page")) return items;
    }
    throw new CutoverError("target", `${this.#address.api.host} has more than ${MOST_PAGES} pages of ${path}`);
  }

  #parsed<Result>({ text }: Answer): Result {
    try {
      return JSON.parse(text);
    } catch {
      throw new CutoverError("target", `${this.#address.api.href} did not answer with JSON`, {
        mend: "Check that it is the forge's API and not its web site.",
      });
    }
  }

  async #answer(method: string, path: string, body?: object): Promise<Answer> {
    const { api, token } = this.#address;
    let url = new URL(path, api);
    for (let attempt = 1; ; attempt++) {
      const answer = await this.#once(method, url, body);
      const { status } = answer;
      if (status < 300) return answer;
      const moved = status < 400 && URL.parse(answer.header("location") ?? "", url.href);
      // A POST that met a server error may have taken effect, so it is not sent again.
      const wait = rateLimitWait(answer) ?? (status >= 500 && method !== "POST" ? attempt / 2 : undefined);
      if (attempt < ATTEMPTS && moved && moved.origin === api.origin) url = moved;
      else if (attempt < ATTEMPTS && wait !== undefined && wait <= LONGEST_WAIT_S)
        await sleep(Math.max(wait, 0) * 1000);
      else {
        const said = shortened(withoutToken(answer.text, token).replace(/\s+/g, " "), 400);
        const isLimited = wait !== undefined && status < 500;
        const mend = isLimited ? `That is a rate limit. Run again in ${Math.ceil(wait / 60) || 1} min.` : MENDS[status];
        const message = `${api.host} answered ${method} ${path.split("?")[0]} with ${status}: ${said}`;
        throw new ForgeRefusal(isLimited ? 429 : status, message, moved ? "It redirects to another host." : mend);
      }
    }
  }

  async #once(method: string, url: URL, body?: object): Promise<Answer> {
    const { kind, token } = this.#address;
    const limits = { maxResponseSize: 64 * 2 ** 20 };
    const dispatcher = isLoopback(url) ? new Agent(limits) : new EnvHttpProxyAgent(limits);
    const headers = {
      authorization: `Bearer ${token}`,
      accept: kind === "github" ? "application/vnd.github+json" : "application/json",
      "user-agent": `cutover/${VERSION}`,
      ...(body && { "content-type": "application/json" }),
    };
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const sent = body && withoutToken(JSON.stringify(body), token);
      const answer = await request(url, { method, headers, body: sent, dispatcher, signal });
      const text = await answer.body.text();
      return { status: answer.statusCode, header: (name) => answer.headers[name]?.toString(), text };
    } catch (error) {
      throw new CutoverError("target", `${url.host} did not answer: ${withoutToken(messageOf(error), token)}`);
    } finally {
      await dispatcher.destroy();
    }
  }
}
