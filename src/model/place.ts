/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

const PLAIN_KEY = /^[A-Za-z_][A-Za-z0-9_]*$/;

export function formatSegment(segment: string | number): string {
  if (typeof segment === "number") return `[${segment}]`;
  if (PLAIN_KEY.test(segment)) return `.${segment}`;
  return `['${JSON.stringify(segment).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}']`;
}

/** A path inside a body as JSONPath (RFC 9535), ready to paste into a rule. */
export const formatBodyPath = (path: Path): string => `$${path.map(formatSegment).join("")}`;
