import type { ChangeLevel } from "../../../model/change.ts";
import { ensure } from "../../../model/maps.ts";
import { isSentByClient, lowerOf, type Site } from "../finding.ts";
import type { Ledger } from "../ledger.ts";
import { diffRules } from "../rules.ts";
import type { Access, Bearing, Pair, SchemaFinding } from "./pair.ts";

interface Visit extends Access {
  pair: Pair;
  place: string;
  newPlace: string;
  bearing: Bearing;
  within: string | undefined;
  isBranch: boolean;
  from?: Visit;
}

/** A schema that one body uses in several places is listed at each, within these limits. */
const MAX_PLACES = 8;
const MAX_REPEATS = 200;
const ABOUT_PRESENCE = /propert|^became-(required|optional)$/;

const turned = (outer: Bearing, inner: Bearing = "same"): Bearing =>
  outer === "unknown" || inner === "unknown" ? "unknown" : outer === inner ? "same" : "opposite";

function levelOf(finding: SchemaFinding, visit: Visit, site: Site): ChangeLevel {
  const { sent, received } = diffRules[finding.rule];
  const isSent = isSentByClient(site);
  if (site.direction === "response" && (visit.writeOnly || finding.writeOnly)) return "info";
  if (visit.bearing === "unknown") return sent === "info" && received === "info" ? "info" : "warning";
  const usual = isSent === (visit.bearing === "same") ? sent : received;
  if (site.direction === "request" && !site.reversed && (visit.readOnly || finding.readOnly)) {
    // No client has to send it, but many send back what they read, and a server may check that.
    return ABOUT_PRESENCE.test(finding.rule) ? "info" : lowerOf(usual, "warning");
  }
  return isSent && finding.isRefused ? "breaking" : usual;
}

const isOnWay = (pair: Pair, visit: Visit | undefined): boolean => {
  for (let step = visit; step; step = step.from) if (step.pair === pair) return true;
  return false;
};

function follow(from: Visit, { edge, target }: Pair["links"][number]): Visit {
  return {
    pair: target,
    place: from.place + edge.step,
    newPlace: from.newPlace + (edge.newStep ?? edge.step),
    bearing: turned(from.bearing, edge.bearing),
    readOnly: from.readOnly || edge.readOnly,
    writeOnly: from.writeOnly || edge.writeOnly,
    within: edge.within ?? from.within,
    isBranch: !!edge.isBranch,
    from,
  };
}

/** A way to a pair that may give other levels is always followed. */
const mannerOf = ({ bearing, readOnly, writeOnly, isBranch }: Visit): string =>
  `${bearing} ${!readOnly} ${!writeOnly} ${isBranch}`;

/** The pairs that differ, the nearest first, each with its place. */
function visitsFrom(root: Visit): Visit[] {
  const visits = [root];
  const seen = new Map([[root.pair, new Map([[mannerOf(root), [root.place]]])]]);
  let repeats = 0;
  for (const from of visits) {
    for (const link of from.pair.links) {
      if (!link.target.differs) continue;
      const visit = follow(from, link);
      const places = ensure(
        ensure(seen, visit.pair, () => new Map()),
        mannerOf(visit),
        (): string[] => [],
      );
      if (places.length > 0) {
        if (
          repeats >= MAX_REPEATS ||
          places.length >= MAX_PLACES ||
          places.includes(visit.place) ||
          isOnWay(visit.pair, from)
        )
          continue;
        repeats++;
      }
      places.push(visit.place);
      visits.push(visit);
    }
  }
  return visits;
}

/** Tells what differs below a body, parameter or header. `isText` says that its values travel without types. */
export function reportSchema(ledger: Ledger, pair: Pair, { newPlace, ...site }: Site, isText: boolean): void {
  if (!pair.differs) return;
  const start = { place: site.place, newPlace: newPlace ?? site.place };
  const moved = { removed: new Set<string>(), added: new Set<string>() };
  for (const visit of visitsFrom({ pair, ...start, bearing: "same", within: undefined, isBranch: false })) {
    const renamesFirst = visit.pair.findings.toSorted((one, other) => Number(!one.newStep) - Number(!other.newStep));
    for (const general of renamesFirst) {
      const special = (!site.place.startsWith("$") && general.asParameter) || (isText && general.asText) || general;
      const [place, renamed] = [
        visit.place + (general.step ?? ""),
        visit.newPlace + (general.newStep ?? general.step ?? ""),
      ];
      if (general.newStep) {
        moved.removed.add(place);
        moved.added.add(renamed);
      }
      if (general.field && (general.new ? moved.added.has(renamed) : moved.removed.has(place))) continue;
      if (visit.isBranch && isToldOfWhole(general, visit)) continue;
      const finding = visit.within
        ? { ...special, text: `${special.text} (under ${visit.within})`, detail: special.detail ?? special.text }
        : special;
      const at = {
        ...site,
        place: general.field && general.new ? renamed : place,
        ...(general.newStep && { newPlace: renamed }),
      };
      ledger.add(finding, at, levelOf(special, visit, site));
    }
  }
}

const isToldOfWhole = ({ rule }: SchemaFinding, { from }: Visit): boolean =>
  rule.endsWith("-nullable") && !!from?.pair.findings.some((finding) => finding.rule === rule);
