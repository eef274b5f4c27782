import { objectOf, objectsOf, textOf } from "../../../capture/sources/loose.ts";
import { isObject, type Json, type JsonObject } from "../../../model/json.ts";
import { percentDecoded } from "../../../model/percent.ts";
import { dayOf } from "../prose/dates.ts";
import type { Announcement, Identifier } from "../types.ts";

const PACKAGE_URL = /^pkg:(npm|pypi|golang|cargo|maven|docker|generic)\/(?:library\/)?([^?#]+)/;

/** What a product is called in code. With no package URL to say, it may be a package or a runtime of its own name. */
function namesOf(product: string, listed: JsonObject[]): Identifier[] {
  const named = listed.flatMap((each): Identifier[] => {
    const [, ecosystem, path = ""] = PACKAGE_URL.exec(textOf(each.purl ?? each.id)) ?? [];
    if (!ecosystem) return [];
    const value = percentDecoded(ecosystem === "maven" ? path.replace("/", ":") : path);
    return [/docker|generic/.test(ecosystem) ? { type: "runtime", value } : { type: "package", value, ecosystem }];
  });
  if (named.length > 0) return [...new Map(named.map((each) => [each.type + each.value, each])).values()];
  return [
    { type: "package", value: product },
    { type: "runtime", value: product.replace("nodejs", "node") },
  ];
}

/** A new version matters to whoever has an older one. */
export const release = (product: string, version: string, announced?: string): Announcement => ({
  title: `${product} ${version}`,
  kind: "release",
  identifiers: [{ type: "package", value: product, versions: `<${version}` }],
  dates: { announced },
  replacements: [],
});

/** endoflife.date in each of its shapes: a product's page, its release data, and both versions of its API. */
export function readLifecycle(document: Json, fileName: string): Announcement[] | undefined {
  const page = objectOf(objectOf(document).result ?? document);
  const product = (textOf(page.permalink).slice(1) || textOf(page.name) || fileName).toLowerCase();
  const rows = Array.isArray(document) ? objectsOf(document) : objectsOf(page.releases);
  const cycles = rows.filter((row) => (row.releaseCycle ?? row.cycle ?? row.isEol) !== undefined);
  if (cycles.length === 0) {
    if (!isObject(page.versions) || !isObject(page.releases)) return undefined;
    return Object.entries(page.versions).map(([version, row]) =>
      release(product, version, dayOf(textOf(objectOf(row).date))),
    );
  }
  const names = namesOf(product, objectsOf(page.identifiers));
  return cycles.map((row) => {
    const cycle = textOf(row.releaseCycle ?? row.cycle ?? row.name);
    const end = dayOf(textOf(row.eolFrom ?? row.eol));
    const ends = end !== undefined || (row.eol ?? row.isEol) === true;
    return {
      id: `${product}-${cycle}`,
      title: `${textOf(page.title ?? page.label) || product} ${cycle}${ends ? ": end of life" : ""}`,
      kind: ends ? "shutdown" : "release",
      identifiers: names.map((name) => ({ ...name, versions: cycle })),
      // A release is fully usable up to its last day, so it is deprecated no earlier.
      dates: ends ? { deprecated: end, shutdown: end } : { announced: dayOf(textOf(row.releaseDate)) },
      replacements: [],
      link: textOf(page.releasePolicyLink) || undefined,
    };
  });
}
