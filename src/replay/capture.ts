import { parseLinks } from "../compare/headers.ts";
import { select } from "../compare/tree.ts";
import type { View } from "../compare/view.ts";
import { headerText } from "../model/evidence.ts";
import type { Json } from "../model/json.ts";
import { parsePlace } from "../model/place.ts";

/** The value at `$.a.b`, `header.name`, `cookie.name` or `link.rel`. */
export function captureFrom(view: View, placeText: string): Json | undefined {
  const place = parsePlace(placeText);
  const [part, name] = place as [string, string];
  if (part === "header") return headerText(view.headers, name);
  if (part === "link") {
    const hasRelation = (parameter: string): boolean =>
      parameter.startsWith("rel=") && parameter.slice(4).split(" ").includes(name);
    return parseLinks(headerText(view.headers, "link") ?? "").find(({ parameters }) => parameters.some(hasRelation))
      ?.url;
  }
  const found = (pattern: typeof place): Json | undefined => select(view.tree, pattern)[0]?.value;
  if (part === "cookie") return found(place.length === 2 ? [...place, "value"] : place);
  // In XML and HTML, one of a kind is no list.
  const value =
    found(place) ?? (view.parsed?.kind === "json" ? undefined : found(place.filter((segment) => segment !== 0)));
  return value ?? undefined;
}
