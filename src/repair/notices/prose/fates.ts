import { ensure } from "../../../model/maps.ts";
import { describe } from "../identifier.ts";
import type { Announcement, Identifier } from "../types.ts";
import { type Clause, clausesOf } from "./clauses.ts";
import { clausesIn, isRetiring } from "./lists.ts";

export type Fate = Pick<Announcement, "kind" | "identifiers" | "dates" | "replacements">;

/**
 * What a title and its text say of each thing that they name. Things that share a fate come as one.
 * `stated` is what the feed's own fields say the entry is.
 */
export function fatesIn(title: string, text: string, published?: string, stated?: Fate["kind"]): Fate[] {
  const heading = clausesOf(title, published);
  const body = clausesIn(text, published);
  const clauses = [...heading, ...body];
  const namesOf = (pick: (clause: Clause) => Identifier[]): Set<string> => new Set(clauses.flatMap(pick).map(describe));
  const kept = namesOf(({ says, named, replacements }) => (says === "spared" ? named : replacements));
  const retiredInBody = new Set(body.flatMap(({ says, named }) => (isRetiring(says) ? named.map(describe) : [])));
  const actors = namesOf(({ actors = [] }) => actors);
  const endsUnnamed = clauses.filter(({ says, actors, named }) => isRetiring(says) && actors && named.length === 0);
  // In "SDK v2 ends", above a text that names the package, v2 is no API's version.
  const isProductName = ({ value }: Identifier): boolean => /^v\d+$/.test(value) && retiredInBody.size > 0;
  const fates = new Map<string, Fate>();
  const open = (identifier: Identifier, kind: Fate["kind"]): Fate =>
    ensure(fates, describe(identifier), () => ({ kind, identifiers: [identifier], dates: {}, replacements: [] }));
  const general: Clause[] = [];
  let latest: Fate[] = [];
  let lastNamed: Identifier[] = [];

  for (const clause of clauses) {
    if (endsUnnamed.includes(clause)) {
      [latest, lastNamed] = [[], []];
      continue;
    }
    const { says, urges, refersBack } = clause;
    // A title is terse, and may name the successor in the same breath.
    const isLoose = heading.includes(clause) || clause.named.length === 0;
    // In "Models retired on api.example.com", above a text that names them, the host stays.
    const isPlace = clause.onlySetting && heading.includes(clause) && retiredInBody.size + actors.size > 0;
    const mayStay = (each: Identifier): boolean =>
      kept.has(describe(each)) || isProductName(each) || (isPlace === true && each.type === "host");
    const named = (clause.named.length === 0 && refersBack ? lastNamed : clause.named).filter(
      (each) => !isLoose || retiredInBody.has(describe(each)) || !mayStay(each),
    );
    if (clause.named.length > 0) lastNamed = clause.named;
    if (says === "spared") continue;
    const retired = isRetiring(says) || (urges && says !== "release");
    const about = retired
      ? named.map((each) => open(each, isRetiring(says) ? says : "deprecation"))
      : named.flatMap((each) => fates.get(describe(each)) ?? []);
    for (const each of named.filter(({ host }) => host)) fates.get(describe(each))?.identifiers.splice(0, 1, each);
    if (about.length > 0) latest = about;
    if (about.length > 0 || (named.length === 0 && !clause.isOfAll)) tell(latest, clause);
    if (clause.named.length === 0 && (latest.length === 0 || !refersBack)) general.push(clause);
  }

  const kind = general.map(({ says }) => says).find(isRetiring) ?? stated;
  if (fates.size === 0 && kind && kind !== "release" && kind !== "note") {
    // "Deprecation notice" over a text that only names things: the first that it names are meant.
    const meant = (clause: Clause) =>
      clause.named.filter((each) => !kept.has(describe(each)) && !actors.has(describe(each)));
    const titled = stated !== undefined || heading.some(({ says }) => isRetiring(says));
    const first = (titled ? clauses : heading).find((clause) => clause.says !== "release" && meant(clause).length > 0);
    if (first)
      tell(
        meant(first).map((each) => open(each, kind)),
        first,
      );
  }
  for (const clause of general) {
    const lacking = [...fates.values()].filter(({ replacements }) => replacements.length === 0);
    // A replacement that stands alone speaks for all only if none has its own.
    tell([...fates.values()], lacking.length === fates.size ? clause : { ...clause, replacements: [] });
  }
  if (fates.size > 0) return grouped(fates.values());
  const isNew = clauses.some(({ says }) => says === "release");
  const ended = [...heading, ...endsUnnamed].map(({ says }) => says).find(isRetiring);
  const rest = stated ?? ended ?? (isNew ? "release" : "note");
  const isRetired = rest !== "release" && rest !== "note";
  const named = new Map(clauses.flatMap(({ named }) => named).map((each) => [describe(each), each]));
  const fate: Fate = { kind: rest, identifiers: isRetired ? [] : [...named.values()], dates: {}, replacements: [] };
  if (isRetired) for (const clause of [...endsUnnamed, ...general]) tell([fate], clause);
  return [fate];
}

function tell(fates: Fate[], { says, named, dates, effective, replacements, respectively }: Clause): void {
  for (const [index, fate] of fates.entries()) {
    fate.dates = { ...dates, ...fate.dates };
    if (effective) fate.dates[fate.kind === "shutdown" ? "shutdown" : "deprecated"] ??= effective;
    if (fate.kind === "advance-notice" && fate.dates.deprecated) fate.kind = "deprecation";
    if (dates.shutdown || (says === "shutdown" && named.length > 0)) fate.kind = "shutdown";
    const paired = respectively && replacements.length === fates.length;
    const own = fate.identifiers.map(describe);
    const offered = (paired ? replacements.slice(index, index + 1) : replacements).map(describe);
    if (fate.replacements.length === 0) fate.replacements = [...new Set(offered)].filter((each) => !own.includes(each));
  }
}

function grouped(fates: Iterable<Fate>): Fate[] {
  const groups = new Map<string, Fate>();
  for (const { identifiers, ...fate } of fates) {
    const key = JSON.stringify([fate.kind, fate.dates.deprecated, fate.dates.shutdown, fate.replacements]);
    ensure(groups, key, () => ({ ...fate, identifiers: [] })).identifiers.push(...identifiers);
  }
  return [...groups.values()];
}
