import type { Site } from "../syntax/tree.ts";
import { type Bag, bag, list, optionsOf, sitesOf, textAt, type Value } from "./values.ts";

/** Each key stands for the place where it is written. */
const slotsOf = (holder: Value): [key: Value, value: Value][] =>
  optionsOf(holder)
    .flatMap((option) => (option.is === "bag" ? [...option.slots.values()] : []))
    .flatMap(({ sites, value }) => sites.map((site): [Value, Value] => [textAt(site), value]));

export const entriesOf = (holder: Value): Value => list(slotsOf(holder).map(list));
export const keysOf = (holder: Value): Value => list(slotsOf(holder).map(([key]) => key));

/** The keys that a value may be. */
export function keysIn(value: Value | undefined): Site[] {
  const sites = sitesOf(value);
  for (const site of sites) if (site.role === "literal") site.role = "key";
  return sites;
}

/** The keys and values of `[(key, value), ...]`. */
export const pairsIn = ({ items }: Extract<Value, { is: "list" }>): [Site, Value][] =>
  items
    .flatMap(optionsOf)
    .flatMap((item) =>
      item.is === "list" && item.items.length === 2
        ? keysIn(item.items[0]).map((key): [Site, Value] => [key, item.items[1] as Value])
        : [],
    );

export const keyed = (site: Site, value: Value): Bag =>
  bag({ slots: new Map([[site.text, { sites: [site], value }]]) });
