import type { ChangeLevel } from "../../../model/change.ts";
import { isSentByClient, lowerOf, type Site } from "../finding.ts";
import type { Ledger } from "../ledger.ts";
import { diffRules } from "../rules.ts";
import { asCondition } from "./conditions.ts";
import type { Pair, SchemaFinding } from "./pair.ts";
import { type Visit, visitsFrom } from "./walk.ts";

const ABOUT_PRESENCE = /propert|^became-(required|optional)$/;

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
  if (isSent) return finding.isRefused ? "breaking" : usual;
  // Many generators close every object, and only a client that validates what it reads minds a new field.
  return finding.wasRefused && usual === "info" ? "warning" : usual;
}

const isToldOfWhole = ({ rule }: SchemaFinding, { from, isBranch }: Visit): boolean =>
  !!isBranch && rule.endsWith("-nullable") && !!from?.pair.findings.some((finding) => finding.rule === rule);

const under = (keyword: string | undefined, finding: SchemaFinding): SchemaFinding =>
  keyword
    ? { ...finding, text: `${finding.text} (under ${keyword})`, detail: finding.detail ?? finding.text }
    : finding;

/** Tells what differs below a body, parameter or header. `isText` says that its values travel without types. */
export function reportSchema(ledger: Ledger, pair: Pair, { newPlace, ...site }: Site, isText: boolean): void {
  if (!pair.differs) return;
  const isParameter = !site.place.startsWith("$");
  const root: Visit = { pair, place: site.place, newPlace: newPlace ?? site.place, bearing: "same" };
  // A nested object tells of a field as removed or added, when an object above it knows that it moved.
  const moved = { old: new Set<string>(), new: new Set<string>() };
  for (const visit of visitsFrom(root, [site.direction, site.reversed, site.ceiling, isParameter, isText].join())) {
    for (const general of visit.pair.findings.toSorted((one, other) => Number(!one.newStep) - Number(!other.newStep))) {
      const { step = "", newStep, field } = general;
      const places = { old: visit.place + step, new: visit.newPlace + (newStep ?? step) };
      const side = field && general.new ? "new" : "old";
      if ((field && moved[side].has(places[side])) || isToldOfWhole(general, visit)) continue;
      if (newStep) {
        moved.old.add(places.old);
        moved.new.add(places.new);
      }
      const finding = (isParameter && general.asParameter) || (isText && general.asText) || asCondition(general, visit);
      const at = { ...site, place: places[side], ...(newStep && { newPlace: places.new }) };
      ledger.add(under(visit.within, finding), at, levelOf(finding, visit, site));
    }
  }
}
