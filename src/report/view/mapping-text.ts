import type { Comparison } from "../../compare/comparison.ts";
import type { Mapping } from "../../compare/mapping/mapping.ts";
import type { Move } from "../../compare/mapping/move.ts";
import { ANY_DEPTH, ANY_MEMBER, formatSegment, type PlacePattern } from "../../model/place.ts";
import { printable } from "../printable.ts";

/** One thing that the two sides call by different names. */
export interface Renaming {
  what: string;
  legacy: string;
  candidate: string;
}

function patternText([part, ...rest]: PlacePattern): string {
  if (part !== "body") return [part, ...rest].map(String).join(".");
  const segments = rest.map((each) => (each === ANY_MEMBER ? "[*]" : each === ANY_DEPTH ? "." : formatSegment(each)));
  return `$${segments.join("")}`;
}

export function mappingApplied({ exchange, moves }: Comparison, mapping: Mapping): Renaming[] {
  const { request, mapped } = exchange;
  const operation = mapping.find(request.method, request.path);
  const [legacy, candidate] = [operation?.legacy, operation?.candidate].map(
    (route) => route && printable(`${route.method} ${route.template}`),
  );
  const renamings = (what: string, list: readonly Move[]): Renaming[] =>
    list.map(([from, to]) => ({ what, legacy: printable(patternText(from)), candidate: printable(patternText(to)) }));
  return [
    ...(legacy && candidate && legacy !== candidate ? [{ what: "operation", legacy, candidate }] : []),
    ...renamings("request", operation?.request ?? []),
    ...renamings("answer", moves),
    ...(mapped ? [{ what: "answer", legacy: "(as the mapping module rewrote it)", candidate: "(as it arrived)" }] : []),
  ];
}
