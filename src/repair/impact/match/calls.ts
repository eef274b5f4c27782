import { ensure } from "../../../model/maps.ts";
import { clientKind } from "../flow/clients.ts";
import { methodIn } from "../flow/http.ts";
import { HOLE, joinPath, pieceAt, spellingsOf } from "../flow/text.ts";
import { type Outside, optionsOf, type Request, siteOf, type Value } from "../flow/values.ts";
import { wordsOf } from "../names.ts";
import type { Site } from "../syntax/tree.ts";
import { type Api, isParameter, type Route } from "./api.ts";
import { type Fit, fitsOf, parseUrl, type Url } from "./url.ts";

/** One operation that a request may be, or one URL of it that is none of the contract's. */
export interface Call {
  request: Request;
  route?: Route;
  url?: Url;
  fit?: Fit;
  /** Where its method is written, if anywhere. */
  method?: Site;
  /** Where the operation is named: the path's last word, or an SDK's method. */
  site: Site;
  /** Why it may not be a call of that operation. */
  doubt?: string;
  /** It is most likely no request at all. */
  isLookalike?: boolean;
}

/** A request, its client's settings, and those of the client that this was made from. */
export function* lineOf(request: Request): Generator<Request> {
  for (let each: Request | undefined = request; each; each = each.parent) yield each;
}

function inherited(request: Request, key: "base" | "method"): Value | undefined {
  for (const each of lineOf(request)) if (each[key]) return each[key];
  return undefined;
}

/** Undefined stands for a method that is not known. */
function methodsOf(request: Request): [method: string | undefined, site?: Site][] {
  const value = inherited(request, "method");
  if (!value || value.is === "nothing") {
    const hasBody = request.sent.some(({ part, value }) => part === "body" && value.is !== "nothing");
    return [[hasBody ? "POST" : request.isOpenEnded ? undefined : "GET"]];
  }
  return optionsOf(value).map((option) => {
    const site = option.is === "outside" ? option.site : siteOf(option);
    return [site && methodIn(site), site];
  });
}

function siteInUrl(url: Url, route: Route): Site | undefined {
  const fromEnd = route.segments.toReversed().findIndex((segment) => !isParameter(segment));
  const segment = url.segments.at(-1 - (fromEnd < 0 ? route.segments.length : fromEnd));
  return segment && pieceAt(url.spelling, segment.start, segment.start + 1)?.site;
}

function doubtOf({ made, method, sent, unwrapped, reads }: Request): Pick<Call, "doubt" | "isLookalike"> {
  const kind = made && clientKind(made.client);
  if (kind === "other")
    return { doubt: `it is given to ${made?.client.name.trim()}, which is no HTTP client`, isLookalike: true };
  // Whatever is told a method, is given a payload or has its `.json()` or a changed field read is a client, by any name.
  const actsLikeOne =
    (method && siteOf(method) !== made?.call) ||
    unwrapped ||
    reads.length > 0 ||
    sent.some(({ value }) => value.is === "bag");
  return kind === "unknown" && !actsLikeOne
    ? { doubt: `it is not known whether ${made?.client.name.trim()} sends a request` }
    : {};
}

/** Tells which operations of a contract the requests are. */
export class CallMatcher {
  readonly #byWord = new Map<string, Route[]>();
  readonly #byId = new Map<string, Route>();
  readonly #words: Set<string>;
  readonly #known = new Map<Request, Call[]>();

  constructor({ routes, words }: Api) {
    this.#words = words;
    for (const route of routes.values()) {
      const word = [...(route.bases[0] ?? []), ...route.segments].findLast((segment) => !isParameter(segment)) ?? "";
      ensure(this.#byWord, word, () => []).push(route);
      if (route.operationId) this.#byId.set(route.operationId, route);
    }
  }

  fitsOf(url: Url): Fit[] {
    const words = new Set(url.segments.map(({ text }) => text));
    return fitsOf(
      url,
      [...words].flatMap((word) => this.#byWord.get(word) ?? []),
    );
  }

  callsOf(request: Request): Call[] {
    return ensure(this.#known, request, () => this.#match(request));
  }

  /** A method is an SDK's only if what it belongs to is named like one, or after the API. */
  #doubtOfSdk(
    { origin = "", holder }: Outside,
    { operationId = "", segments }: Route,
  ): Pick<Call, "doubt" | "isLookalike"> {
    const isOfApi = (word: string): boolean => /^(api|sdk|openapi|swagger)$/.test(word) || this.#words.has(word);
    const words = wordsOf(`${origin} ${holder?.name ?? ""}`);
    const path = segments
      .filter((segment) => !isParameter(segment))
      .join("/")
      .toLowerCase();
    const namesPath = wordsOf(operationId).some((word) => word.length > 2 && path.includes(word.replace(/y$/, "")));
    if (words.some(isOfApi) || (namesPath && words.includes("client"))) return {};
    return { doubt: "only its name is the operation's id", isLookalike: !namesPath && !words.includes("client") };
  }

  #match(request: Request): Call[] {
    const { made, operationId, url: value } = request;
    if (!made) return [];
    const route = this.#byId.get(operationId ?? "");
    if (route) return [{ request, route, site: made.call, ...this.#doubtOfSdk(made.client, route) }];
    const base = inherited(request, "base");
    const urls = value ? spellingsOf(base ? joinPath([base, value]) : value).map(parseUrl) : [];
    const doubt = doubtOf(request);
    const calls = urls.flatMap((url) => {
      const fits = this.fitsOf(url);
      return methodsOf(request).flatMap(([name, method]) =>
        fits
          .filter(({ route }) => !name || route.method === name)
          .slice(0, name ? 1 : undefined)
          .map((fit): Call => {
            const own = !fit.isExact
              ? "its path starts otherwise than the contract's"
              : name
                ? undefined
                : "its method is not known";
            return {
              request,
              route: fit.route,
              url,
              fit,
              method,
              site: siteInUrl(url, fit.route) ?? made.call,
              doubt: own,
              ...doubt,
            };
          }),
      );
    });
    if (calls.length > 0) return calls;
    // A URL that ends in something unknown is a wrapper's, and says nothing.
    const others = urls.filter(
      ({ spelling, segments }) =>
        segments.length > 0 &&
        !/[^/]\0+$/.test(spelling.text) &&
        segments.some(({ text }) => !text.includes(HOLE) && !/^(api|v\d+)$/.test(text)),
    );
    return others.map((url) => ({ request, url, site: made.call, ...doubt }));
  }
}
