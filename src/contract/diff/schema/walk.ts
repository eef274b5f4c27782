import { ensure } from "../../../model/maps.ts";
import type { Access, Bearing, Pair } from "./pair.ts";

/** A pair of schemas at a place in a body, parameter or header. */
export interface Visit extends Access {
  pair: Pair;
  place: string;
  newPlace: string;
  bearing: Bearing;
  within?: string | undefined;
  isBranch?: boolean | undefined;
  key?: string | undefined;
  from?: Visit;
}

/** A schema that one body uses in several places is listed at this many. */
const MAX_PLACES = 8;
/** Where every schema leads to every other, a body reaches thousands. Past these, it visits only what none has yet. */
const NEAREST = 400;

const turned = (outer: Bearing, inner: Bearing = "same"): Bearing =>
  outer === "unknown" || inner === "unknown" ? "unknown" : outer === inner ? "same" : "opposite";

function isOnWay(pair: Pair, visit: Visit | undefined): boolean {
  for (let step = visit; step; step = step.from) if (step.pair === pair) return true;
  return false;
}

function follow(from: Visit, { edge, target }: Pair["links"][number]): Visit {
  return {
    pair: target,
    place: from.place + edge.step,
    newPlace: from.newPlace + (edge.newStep ?? edge.step),
    bearing: turned(from.bearing, edge.bearing),
    readOnly: from.readOnly || edge.readOnly,
    writeOnly: from.writeOnly || edge.writeOnly,
    within: edge.within ?? from.within,
    isBranch: edge.isBranch,
    key: edge.key,
    from,
  };
}

/** A way to a pair that may give other levels is always followed. */
const mannerOf = ({ bearing, readOnly, writeOnly, isBranch }: Visit): string =>
  `${bearing} ${!readOnly} ${!writeOnly} ${!isBranch}`;

/** The pairs that differ, the nearest first. `use` stands for all outside the schema that bears on a level. */
export function visitsFrom(root: Visit, use: string): Visit[] {
  const visits = [root];
  const seen = new Map([[root.pair, new Map([[mannerOf(root), [root.place]]])]]);
  for (const from of visits) {
    for (const link of from.pair.links) {
      const { target } = link;
      if (!target.differs) continue;
      const visit = follow(from, link);
      const manner = mannerOf(visit);
      if (visits.length >= NEAREST && target.visited.has(use + manner)) continue;
      const places = ensure(
        ensure(seen, target, () => new Map()),
        manner,
        (): string[] => [],
      );
      if (places.length >= MAX_PLACES || places.includes(visit.place) || (places.length > 0 && isOnWay(target, from)))
        continue;
      places.push(visit.place);
      target.visited.add(use + manner);
      visits.push(visit);
    }
  }
  return visits;
}
