import { ensure } from "../../../model/maps.ts";
import { isTestFile } from "../../verdict/weakened-tests.ts";
import type { Facts } from "../flow/machine.ts";
import type { Site } from "../syntax/tree.ts";
import type { Touch } from "./touches.ts";

/** Places that spell one name and have to go on doing so: all are renamed, or none. */
export interface Group {
  sites: Site[];
  touches: Touch[];
  /** The uses of a field whose name on the wire is one of `sites`. They need no edit. */
  followers: Site[];
  /** A place that also serves for something that is no request or response. */
  stray?: Site;
}

const isDeclared = ({ role }: Site): boolean => role === "type" || role === "annotation" || role === "struct-tag";
const makesKey = ({ role }: Site): boolean => role === "key" || role === "keyword" || role === "assignment";

/** The group of each place that is touched or tied to one that is. */
export function groupSites({ ties, follows, strays }: Facts, touches: Touch[]): Map<Site, Group> {
  const touched = new Map<Site, Touch[]>();
  for (const touch of touches) if (!touch.isValue) ensure(touched, touch.site, () => []).push(touch);
  const typed = new Set(ties.flatMap(([left, right]) => (isDeclared(right) ? [left] : [])));
  const isAnchored = (site: Site): boolean => touched.has(site) || typed.has(site) || isDeclared(site);
  // A test's stand-in for the server has the same keys, and is the very thing that must not follow the client.
  const counts = (site: Site): boolean => isAnchored(site) || !isTestFile(site.file);
  const neighbours = new Map<Site, Site[]>();
  for (const [left, right] of ties) {
    if (!counts(left) || !counts(right)) continue;
    ensure(neighbours, left, () => []).push(right);
    ensure(neighbours, right, () => []).push(left);
  }
  const groups = new Map<Site, Group>();
  for (const first of touched.keys()) {
    if (groups.has(first)) continue;
    const members = new Set([first]);
    for (const site of members) for (const next of neighbours.get(site) ?? []) members.add(next);
    const sites = [...members];
    const stray = sites.find((site) => strays.has(site) || (makesKey(site) && !isAnchored(site)));
    const group = { sites, touches: sites.flatMap((site) => touched.get(site) ?? []), followers: [], stray };
    for (const site of sites) groups.set(site, group);
  }
  const seen = new Set<Site>();
  for (const [site, wire] of follows) {
    if (groups.has(site) || seen.has(site) || site.role === "type") continue;
    seen.add(site);
    groups.get(wire)?.followers.push(site);
  }
  return groups;
}
