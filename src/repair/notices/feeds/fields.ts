import { isObject, isScalar, type Json, type JsonObject } from "../../../model/json.ts";
import { ensure } from "../../../model/maps.ts";

const WHEN = "(?:date|at|on|time|since|from)?";
/** What feeds call each field, in lower case and without separators. The first that fits wins. */
const NAMES = {
  replacement:
    /^(?:recommended|suggested)?(?:replacements?|successors?|alternatives?|replacedby|replacewith|supersededby|migrateto|useinstead|upgradeto)(?:models?|apis?|ids?|versions?|endpoints?|hosts?|packages?|modelids?|names?)?$|^new(?:model|host|endpoint|package)$/,
  deprecatedIn: /^deprecatedin(?:version)?$/,
  removedIn: /^removedin(?:version)?$/,
  deprecated: new RegExp(`^(?:is)?(?:deprecat(?:ed|ion|es)|legacy)${WHEN}$`),
  shutdown: new RegExp(
    `^(?:is|earliest|tentative|model)?(?:shutdown|shutoff|sunset|retire(?:d|s|ment)?|remov(?:ed|al)|eol|endoflife|endofsupport|discontinu(?:ed|ation)|expir(?:es|y|ation))${WHEN}$|^(?:deadline|enddate)$`,
  ),
  effective: new RegExp(`^effective${WHEN}$`),
  announced: new RegExp(`^(?:date)?(?:announce(?:d|ment)|published|pub|created|posted)${WHEN}$|^date$`),
  model: /^(?:deprecated|legacy|affected|old|retired)?models?(?:ids?|names?|system|snapshot)?$/,
  host: /^(?:deprecated|affected|old)?(?:hosts?|hostnames?|domains?|baseurl)$/,
  endpoint: /^(?:deprecated|affected|old)?(?:endpoints?|paths?|routes?|operations?)$/,
  "api-version": /^(?:deprecated|affected|old)?apiversions?$/,
  package: /^(?:deprecated|affected|old)?(?:packages?|sdks?|library)(?:name)?$/,
  any: /^(?:affected|deprecated)?identifiers?$|^(?:affected|affects|subject|old)$/,
  version: /^(?:affected)?versions?(?:range)?$|^(?:range|tagname)$/,
  ecosystem: /^(?:ecosystem|registry)$/,
  method: /^method$/,
  kind: /^(?:kind|status|state|lifecycle|event|(?:releasenote|change|notice|event)?type|category|categories|tags)$/,
  provider: /^(?:provider|vendor|component|platform|product|service)(?:name)?$/,
  id: /^(?:id|guid|uid|noticeid)$/,
  title: /^(?:title|headline)$/,
  name: /^name$/,
  text: /^(?:description|summary|body|content(?:text|html)?|text|notes?|details?|message|(?:deprecation)?context)$/,
  link: /^(?:htmlurl|url|link|href|source(?:url)?|permalink|docs(?:url)?)$/,
};

const GROUP = /^_|^(?:dates|deprecation|lifecycle|meta(?:data)?|attributes|affect(?:s|ed)|identifiers)$/i;

export type Field = keyof typeof NAMES;
export type Fields = Partial<Record<Field, string[]>>;

const known = new Map<string, Field | "">();

export const fieldCalled = (name: string): Field | "" =>
  ensure(known, name, () => {
    const plain = name.toLowerCase().replace(/[^a-z]/g, "");
    return (Object.keys(NAMES) as Field[]).find((field) => NAMES[field].test(plain)) ?? "";
  });

function textsOf(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  if (!isScalar(value)) return textsOf(value.value ?? value.id ?? value.name ?? value.date ?? value.url ?? null);
  const text = String(value ?? "").trim();
  return /^(?:|-+|—|n\/a|none|null)$/i.test(text) ? [] : [text];
}

/** A row's values by what they mean. Those of a group such as `dates` or a JSON Feed's `_extension` count too. */
export function fieldsOf(row: JsonObject): Fields {
  const fields: Fields = {};
  for (const [name, value] of Object.entries(row)) {
    const field = fieldCalled(name);
    if (isObject(value) && GROUP.test(name) && !value.value) {
      const inner = Object.entries(value).map(([key, each]) => [key === "date" && field ? name : key, each]);
      for (const [key, texts] of Object.entries(fieldsOf(Object.fromEntries(inner)))) fields[key as Field] ??= texts;
    } else if (field) {
      const texts = textsOf(value);
      // GitHub's `url` leads to its API.
      if (texts.length > 0) fields[field] = name === "html_url" ? texts : [...(fields[field] ?? []), ...texts];
    }
  }
  return fields;
}
