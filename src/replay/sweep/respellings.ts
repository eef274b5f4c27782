import { queryOf } from "../../compare/mapping/mapping.ts";
import { pathOnly, type Respelling, type SentRequest } from "../../model/evidence.ts";
import { isIdSegment } from "../operation-name.ts";

type Respell = (request: SentRequest) => SentRequest;

const withPath =
  (change: (path: string) => string): Respell =>
  (request) => ({ ...request, path: change(pathOnly(request.path)) + queryOf(request.path) });

/** An id in another case is another id, and a percent escape has no case to change. */
const recased = (change: (segment: string, index: number) => string): Respell =>
  withPath((path) =>
    path
      .split("/")
      .map((segment, index) => (isIdSegment(segment) || segment.includes("%") ? segment : change(segment, index)))
      .join("/"),
  );

/** Spellings that a router may take for the same path while a guard does not. */
const RESPELLINGS: Record<Respelling, Respell> = {
  HEAD: (request) =>
    request.method === "GET" ? { method: "HEAD", path: request.path, headers: request.headers } : request,
  "trailing slash": withPath((path) => (path.endsWith("/") ? path.slice(0, -1) || "/" : `${path}/`)),
  "upper case": recased((segment) => segment.toUpperCase()),
  // Only the start, for paths whose later segments are names.
  capital: recased((segment, index) => (index === 1 ? segment.charAt(0).toUpperCase() + segment.slice(1) : segment)),
};

/** Those that change this request. */
export function respellingsOf(request: SentRequest): [Respelling, Respell][] {
  const changes = ([, respell]: [string, Respell]): boolean =>
    respell(request).path !== request.path || respell(request).method !== request.method;
  return Object.entries(RESPELLINGS).filter(changes) as [Respelling, Respell][];
}

/** A path that no API has, which shows what a catch-all page looks like. */
export const toNowhere: Respell = withPath(() => "/cutover-no-such-path/nothing");
