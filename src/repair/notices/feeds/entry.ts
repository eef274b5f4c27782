import { describe, identify, retires } from "../identifier.ts";
import { labelledRows, tableRows } from "../prose/embedded-rows.ts";
import { fatesIn } from "../prose/fates.ts";
import { plainText } from "../prose/plain-text.ts";
import type { Announcement, Identifier, NoticeDates } from "../types.ts";
import { type Fields, fieldCalled, fieldsOf } from "./fields.ts";
import { kindIn, statedDates, statedIdentifiers, statedKind, statedReplacements, TYPES } from "./stated.ts";

export interface Surroundings {
  /** What the feed's name or the key above the rows says they are. */
  heading: string;
  warn(message: string): void;
}

interface Entry {
  fields: Fields;
  title: string;
  text: string;
  dates: NoticeDates;
}

type Reading = Omit<Announcement, "title">;

const subjectOf = (fields: Fields): string | undefined => TYPES.flatMap((type) => fields[type] ?? [])[0];
const namesOf = ({ identifiers }: Reading): string[] => identifiers.map(describe);

/** A row such as `{ name: "acme-1", sunset: ... }` is about its name. */
function identifiersOf({ fields, title, text }: Entry): Identifier[] {
  const stated = statedIdentifiers(fields);
  const isAboutName = fields.deprecated ?? fields.shutdown ?? fields.replacement ?? (!text && statedKind(fields));
  if (stated.length > 0 || subjectOf(fields) || !isAboutName || fields.title) return stated;
  const name = identify(title || (text ? "" : (fields.id?.[0] ?? "")));
  return name ? [name] : [];
}

/** The prose fills in what the fields leave open. Undefined if only the prose retires anything, and something else. */
function fromFields(entry: Entry, identifiers: Identifier[], heading: string): Reading | undefined {
  const { fields, title, text, dates } = entry;
  const names = identifiers.map(describe);
  const stated = statedKind(fields);
  const isDated = dates.deprecated ?? dates.shutdown;
  const offered = statedReplacements(fields, identifiers[0]?.type);
  const needsProse = !(isDated && offered.length > 0) && (text || title);
  const fates = needsProse ? fatesIn(title, text, dates.announced, stated).filter(retires) : [];
  const told = fates.find(
    (fate) => fate.identifiers.length === 0 || namesOf(fate).some((name) => names.includes(name)),
  );
  const isOnlySetting = identifiers.every(({ type }) => type === "host" || type === "package") && !isDated;
  if (!told && fates.length > 0 && (!stated || isOnlySetting)) return undefined;
  const kind = stated ?? told?.kind ?? kindIn([heading]) ?? "note";
  const replacements = offered.length > 0 ? offered : (told?.replacements ?? []);
  const retired = identifiers.filter((each) => identifiers.length === 1 || !replacements.includes(describe(each)));
  const [deprecated, removed] = [fields.deprecatedIn?.[0], fields.removedIn?.[0]];
  return {
    kind,
    identifiers: retired,
    dates: isDated ? dates : { ...told?.dates, ...dates },
    releases: deprecated || removed ? { of: fields.provider?.[0], deprecated, removed } : undefined,
    replacements: replacements.filter((name) => !retired.some((each) => describe(each) === name)),
  };
}

/** `rows` are what the entry's tables already state. */
function fromProse({ fields, title, text, dates }: Entry, rows: Reading[]): Reading[] {
  const inRows = new Set(rows.flatMap(namesOf));
  const offered = statedReplacements(fields);
  const isLeft = (each: Identifier): boolean => !inRows.has(describe(each)) && !offered.includes(describe(each));
  return fatesIn(title, text.replace(/^\|.*/gm, ""), dates.announced, statedKind(fields))
    .map((fate) => ({
      kind: fate.kind,
      identifiers: fate.identifiers.filter(isLeft),
      dates: { ...fate.dates, ...dates },
      replacements: fate.replacements.length > 0 ? fate.replacements : offered,
    }))
    .filter((fate) => rows.length === 0 || (retires(fate) && fate.identifiers.length > 0));
}

/** A bare `v1` is the provider's, or else that of the site that the entry links to. */
function withOwner(announcement: Announcement): Announcement {
  const { provider, link = "", identifiers } = announcement;
  const owned = (each: Identifier): Identifier => {
    if (each.type !== "api-version" || !/^v\d/.test(each.value) || each.host) return each;
    return { ...each, host: provider?.toLowerCase().split(" ")[0] ?? URL.parse(link)?.hostname.split(".").at(-2) };
  };
  return { ...announcement, identifiers: identifiers.map(owned) };
}

/** An entry of any feed. What its fields state comes first, then `Name: value` lines and tables, then its prose. */
export function readEntry(own: Fields, surroundings: Surroundings): Announcement[] {
  const text = (own.text ?? []).map(plainText).join("\n");
  const labelled = labelledRows(text, (name) => fieldCalled(name).replace(/^(?:text|title|name|id)$/, "")).map(
    fieldsOf,
  );
  const fields = { ...(labelled.length === 1 && labelled[0]), ...own };
  const title = plainText(own.title?.[0] ?? own.name?.[0] ?? "").replaceAll("\n", " ");
  const entry = { fields, title, text, dates: statedDates(fields, surroundings.warn) };
  const identifiers = identifiersOf(entry);
  const subject = identifiers.map(describe).join(", ") || subjectOf(fields);
  const shown = title || subject || text.split("\n", 1)[0] || own.version?.[0];
  if (!shown) return [];
  const common = { id: own.id?.[0], title: shown, provider: fields.provider?.[0], link: own.link?.[0] };
  const isRow = identifiers.length > 0 || (subject && (fields.shutdown ?? fields.deprecated));
  const stated = isRow && fromFields(entry, identifiers, surroundings.heading);
  if (stated) return [withOwner({ ...stated, ...common })];
  const rows = [...tableRows(text).map(fieldsOf), ...(labelled.length > 1 ? labelled : [])]
    .filter(subjectOf)
    .flatMap((row) => readEntry({ announced: own.announced, ...row }, { ...surroundings, heading: title }))
    .filter((row) => retires(row) && row.identifiers.length > 0);
  return [...rows, ...fromProse(entry, rows)].map((reading) => withOwner({ ...reading, ...common }));
}
