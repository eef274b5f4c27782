import { describe, identify } from "../identifier.ts";
import { dayOf } from "../prose/dates.ts";
import type { Identifier, NoticeDates, NoticeKind } from "../types.ts";
import type { Fields } from "./fields.ts";

export const TYPES = ["model", "host", "endpoint", "api-version", "package", "any"] as const;
const ECOSYSTEMS: Record<string, string> = { pip: "pypi", python: "pypi", go: "golang", "crates.io": "cargo" };
const KINDS: [NoticeKind, RegExp][] = [
  ["shutdown", /shut.?down|retire|remov|sunset|discontinu|^eol$|end.of.life/i],
  ["deprecation", /deprecat|legacy|obsolete/i],
  ["release", /^(?:new|add|launch|release|feature|active|available|ga$|stable|current|preview)/i],
];

export const kindIn = (texts: string[] = []): NoticeKind | undefined =>
  KINDS.find(([, pattern]) => texts.some((text) => pattern.test(text) && !/^no[nt][ _-]/i.test(text)))?.[0];

const listed = (texts: string[] = []): string[] =>
  texts.flatMap((text) => text.split(/,? (?:or|and) |[,;] ?|(?<=`) (?=`)/));

export function statedIdentifiers(fields: Fields): Identifier[] {
  const [version] = fields.version ?? [];
  const resource = fields.kind?.find((kind) => /^[A-Z][A-Za-z]+$/.test(kind) && !kindIn([kind]));
  const under = (type: (typeof TYPES)[number]): Identifier[] =>
    listed(fields[type]).flatMap(
      (text) => identify(text.replace(/ \(.*/, ""), type === "any" ? undefined : type) ?? [],
    );
  const affected = under("any");
  const found = TYPES.flatMap((type) => (type === "any" ? affected : under(type)));
  const versioned =
    version &&
    !fields.package &&
    identify(version, (fields.deprecatedIn ?? fields.removedIn) ? "api-version" : undefined);
  if (found.length === 0 && versioned && versioned.type === "api-version" && !/^v\d+\.\d/.test(version))
    found.push(versioned);
  // Beside something narrower, a host or a package only says where that thing lives, unless it is listed as affected.
  const isNarrow = ({ type }: Identifier): boolean => type !== "host" && type !== "package";
  const meant = found.some(isNarrow) ? found.filter((each) => isNarrow(each) || affected.includes(each)) : found;
  const host = found.find(({ type }) => type === "host")?.value;
  const ecosystem = fields.ecosystem?.[0]?.toLowerCase();
  return meant.map((each) => {
    if (each.type === "package")
      return { ...each, ecosystem: ECOSYSTEMS[ecosystem ?? ""] ?? ecosystem, versions: fields.version?.join(" || ") };
    if (each.type === "endpoint")
      return { ...each, host: each.host ?? host, method: each.method ?? fields.method?.[0]?.toUpperCase() };
    return each.type === "api-version"
      ? { ...each, host, resource: each.value.includes("/") ? resource : undefined }
      : each;
  });
}

export function statedDates(fields: Fields, warn: (message: string) => void): NoticeDates {
  const [announced, deprecated, shutdown, effective] = (
    ["announced", "deprecated", "shutdown", "effective"] as const
  ).map((field) => {
    const texts = fields[field] ?? [];
    const day = texts.map(dayOf).find(Boolean);
    if (!day && /\d/.test(texts[0] ?? "")) warn(`"${texts[0]?.slice(0, 40)}" is no date, or has two readings`);
    return day;
  });
  const ends = kindIn(fields.kind) === "shutdown";
  const dates = {
    announced,
    deprecated: deprecated ?? (ends ? undefined : effective),
    shutdown: shutdown ?? (ends ? effective : undefined),
  };
  return Object.fromEntries(Object.entries(dates).filter(([, day]) => day));
}

export function statedKind(fields: Fields): NoticeKind | undefined {
  // Of something that is active, "not sooner than June 2030" is a promise to keep it.
  const denial = kindIn(fields.kind) === "release" ? /^(?:false|no|not|never)\b/i : /^(?:false|no|not|never)\b\D*$/i;
  const says = (texts: string[] = []): boolean => texts.some((text) => !denial.test(text));
  if (says(fields.shutdown) || fields.removedIn) return "shutdown";
  if (says(fields.deprecated) || fields.deprecatedIn) return "deprecation";
  return kindIn(fields.kind) ?? (fields.deprecated || fields.shutdown ? "note" : fields.replacement && "deprecation");
}

export const statedReplacements = (fields: Fields, type?: Identifier["type"]): string[] =>
  listed(fields.replacement)
    .flatMap((each) => identify(each, type) ?? [])
    .map(describe);
