import { HOLE, partAt, type Spelling } from "../flow/text.ts";
import { isParameter, type Route } from "./api.ts";

export interface Segment {
  text: string;
  /** In the spelling. */
  start: number;
}

export interface Url {
  spelling: Spelling;
  /** Only if it is written out. */
  host?: string;
  /** What comes before the first segment is not known, and may hold a base path. */
  hasUnknownBase: boolean;
  segments: Segment[];
  /** Where the path ends. */
  end: number;
}

/** How a URL fits a route. */
export interface Fit {
  route: Route;
  /** The URL's last segments are those of the route, and the `based` before them are those of its base path. */
  based: number;
  /** False if it has further segments before them that the contract does not explain. */
  isExact: boolean;
}

const PLACEHOLDER = /\0|\{|^:\w/;
const MAY_HIDE_IN_BASE = /^(api|rest|v\d[\w.]*)$/;

export function parseUrl(spelling: Spelling): Url {
  const { text } = spelling;
  const origins = [...text.matchAll(/(?:https?|\0):\/\/([^/?]*)/g)].filter(
    ({ index }) => !text.slice(0, index).includes("?"),
  );
  // A whole URL wins over the client's base URL.
  const origin = origins.at(-1);
  const start = origin ? origin.index + origin[0].length : (/^[\0/]*/.exec(text)?.[0].length ?? 0);
  const end = start + text.slice(start).search(/[?#]|$/);
  const segments = [...text.slice(start, end).matchAll(/[^/]+/g)].map((found) => ({
    text: found[0],
    start: start + found.index,
  }));
  const last = segments.at(-1);
  // What follows a word with no slash between is a query.
  if (last && /^[\w.-]+\0+$/.test(last.text) && !/[-_.]\0/.test(last.text)) last.text = last.text.replaceAll(HOLE, "");
  const host = origin?.[1]?.replace(/^.*@|:.*$/g, "").toLowerCase();
  const isKnown = host !== undefined && !host.includes(HOLE) && !host.includes("{");
  return {
    spelling,
    host: isKnown ? host : undefined,
    hasUnknownBase: !origin || /\0$/.test(origin[0]),
    segments,
    end,
  };
}

function fits(written: string, declared: string): boolean {
  if (!isParameter(declared)) return written === declared;
  const [before = "", ...others] = declared.split(/\{[^}]*\}/);
  const after = others.at(-1) ?? "";
  return written.startsWith(before) && written.endsWith(after) && (after !== "" || !/\0[:.]\w+$/.test(written));
}

function fitOf(url: Url, route: Route, base: string[]): Fit | undefined {
  const { segments, hasUnknownBase, spelling } = url;
  const full = [...base, ...route.segments];
  let matched = 0;
  while (
    matched < Math.min(full.length, segments.length) &&
    fits((segments.at(-1 - matched) as Segment).text, full.at(-1 - matched) as string)
  )
    matched++;
  const [hidden, extra] = [full.slice(0, full.length - matched), segments.slice(0, segments.length - matched)];
  const based = Math.max(0, matched - route.segments.length);
  if (!full.slice(hidden.length).some((segment) => !isParameter(segment)) && (full.length > 0 || extra.length > 0))
    return undefined;
  if (
    !hidden
      .slice(base.length)
      .every((segment) => hasUnknownBase && extra.length === 0 && MAY_HIDE_IN_BASE.test(segment))
  )
    return undefined;
  if (extra.length === 0) return { route, based, isExact: hidden.length === 0 || hasUnknownBase || based === 0 };
  const own = partAt(spelling, (segments[extra.length] as Segment).start)?.[0];
  // A base URL, written apart from the path, may have a prefix that the contract does not name.
  const isOfBase =
    hidden.length === 0 &&
    extra.every(
      ({ start, text }) =>
        partAt(spelling, start)?.[0] !== own && (url.host ? !PLACEHOLDER.test(text) : MAY_HIDE_IN_BASE.test(text)),
    );
  const isApiPrefix =
    hidden.length === 0 &&
    extra.every(
      ({ text }) =>
        text === "api" ||
        (base.length === 0 && !route.segments.some((each) => /^v\d/.test(each)) && MAY_HIDE_IN_BASE.test(text)),
    );
  if (extra.slice(1).some(({ text }) => PLACEHOLDER.test(text))) return undefined;
  return { route, based, isExact: isOfBase || isApiPrefix };
}

const staticCount = ({ route }: Fit): number => route.segments.filter((segment) => !isParameter(segment)).length;

/** The operations of the path that fits best, whatever their methods. */
export function fitsOf(url: Url, routes: Iterable<Route>): Fit[] {
  const all = [...routes].flatMap((route) => {
    const found = route.bases.flatMap((base) => fitOf(url, route, base) ?? []);
    return found.find(({ isExact }) => isExact) ?? found[0] ?? [];
  });
  const score = (fit: Fit): number =>
    Number(fit.isExact) * 1e6 + (fit.route.segments.length + fit.based) * 1e3 + staticCount(fit);
  return all
    .sort((left, right) => score(right) - score(left))
    .filter(
      (fit, _, [best]) =>
        fit.isExact === best?.isExact &&
        fit.route.segments.length + fit.based === best.route.segments.length + best.based,
    );
}
