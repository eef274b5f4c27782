import { essenceOf, isJsonType, parametersOf, rangesCovering } from "../media-types.ts";
import { child, field, members, type Node } from "../node.ts";
import type { Comparer } from "./comparer.ts";
import { type Endpoint, resolved } from "./endpoints.ts";
import { type Both, canonical, type Finding, mapBoth, type Site, split, wentFrom } from "./finding.ts";

/** One media type of a body. Swagger may leave the type unsaid. */
export interface Media {
  type: string | undefined;
  /** Holds the schema. */
  node: Node;
}

export const contentOf = (message: Node, { references }: Endpoint): Media[] =>
  members(child(message, "content")).map((media) => ({ type: String(media.key), node: resolved(media, references) }));

export function swaggerContent(holder: Node, keyword: "consumes" | "produces", endpoint: Endpoint): Media[] {
  const types = [field(endpoint.node, keyword) ?? field(endpoint.references.root, keyword) ?? []].flat().map(String);
  return (types.length > 0 ? types : [undefined]).map((type) => ({ type, node: holder }));
}

const essence = ({ type = "*/*" }: Media): string => essenceOf(type);
const keyOf = (media: Media): string => [essence(media), ...parametersOf(media.type ?? "").sort()].join(";");

/** `application/json` also holds `application/problem+json`, though only for one who reads it. */
const covers = (wide: Media, narrow: Media, bySuffix: boolean): boolean =>
  rangesCovering(essence(narrow)).includes(essence(wide)) ||
  (bySuffix && essence(wide) === essence(narrow).replace(/\/.*\+/, "/"));

function compareEncodings(nodes: Both<Node>): Finding[] {
  const parts = mapBoth(nodes, (node) => child(node, "encoding"));
  const names = new Set([...members(parts.old), ...members(parts.new)].map(({ key }) => String(key)));
  return [...names].flatMap((name) =>
    ["contentType", "style", "explode"].flatMap((keyword): Finding[] => {
      const { old, new: now } = mapBoth(parts, (part) => child(part, name, keyword));
      const usual = { style: "form", explode: true }[keyword];
      if (canonical(old.value ?? usual) === canonical(now.value ?? usual)) return [];
      return [
        {
          rule: "serialization-changed",
          text: wentFrom(`the ${keyword} of ${name}`, old.value, now.value),
          old,
          new: now,
        },
      ];
    }),
  );
}

function compareMedia(comparer: Comparer, pair: Both<Media>, outer: Site): void {
  const type = pair.old.type ?? pair.new.type;
  const site = { ...outer, ...(type && { mediaType: type }) };
  const isText = /xml|form|^text\//.test(essence(pair.new)) && !isJsonType(essence(pair.new));
  comparer.tell(site, ...compareEncodings(mapBoth(pair, ({ node }) => node)));
  for (const [keyword, place] of [
    ["schema", "$"],
    ["itemSchema", "$[*]"],
  ] as const) {
    const schemas = mapBoth(pair, ({ node }) => child(node, keyword));
    if (schemas.old.value === undefined && schemas.new.value === undefined) continue;
    comparer.compareSchemas(comparer.viewsOf(schemas), { ...site, place }, isText);
  }
}

export function compareContent(comparer: Comparer, content: Both<Media[]>, outer: Site): void {
  const site = { ...outer, place: "$" };
  const { gone, added, kept } = split(mapBoth(content, (all) => new Map(all.map((media) => [keyOf(media), media]))));
  const fresh = new Set(added.map(([, media]) => media));
  const isRead = site.direction === "response";
  for (const [, pair] of kept) compareMedia(comparer, pair, site);
  for (const [, old] of gone) {
    const [unused, at] = [[...fresh], { ...site, ...(old.type && { mediaType: old.type }) }];
    const alike = unused.find((media) => essence(media) === essence(old));
    const wider = content.new.find((media) => covers(media, old, isRead && fresh.has(media)));
    const narrower = unused.filter((media) => covers(old, media, isRead));
    const now = alike ?? wider ?? narrower.find((media) => isJsonType(essence(media))) ?? narrower[0];
    if (!now) {
      // Where only the label changed, the fields are still worth comparing.
      const [heir] = gone.length === 1 && kept.length === 0 && unused.length === 1 ? unused : [];
      if (old.type)
        comparer.tell(at, { rule: "media-type-removed", text: `can no longer be ${old.type}`, old: old.node });
      if (heir) compareMedia(comparer, { old, new: heir }, site);
      continue;
    }
    fresh.delete(now);
    const rule = alike ? "media-type-changed" : wider ? "media-type-widened" : "media-type-narrowed";
    const text = wentFrom("media type", old.type, now.type);
    if (old.type && now.type) comparer.tell(at, { rule, text, old: old.node, new: now.node });
    compareMedia(comparer, { old, new: now }, site);
  }
  for (const { type, node } of fresh) {
    if (type)
      comparer.tell({ ...site, mediaType: type }, { rule: "media-type-added", text: `can now be ${type}`, new: node });
  }
}
