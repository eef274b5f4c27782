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

/** A place in a request or an answer. Its path starts with the part: `body`, `header`, `cookie`, `status`, ... */
export function formatPlace([part, ...rest]: Path): string {
  return part === "body" ? formatBodyPath(rest) : [part, ...rest].join(".");
}

export const ANY_MEMBER = Symbol("[*]");
export const ANY_DEPTH = Symbol("..");
export type PlacePattern = readonly (string | number | typeof ANY_MEMBER | typeof ANY_DEPTH)[];

const NAMED_PART = /^(header|cookie|query|path|link)\.(.+)$/;
const SEGMENT = /(\.\.)|\.?(\*|\[\*\])|\.?([^.[\]\s*]+)|\[(\d+)\]|\['((?:[^'\\]|\\.)*)'\]|\[("(?:[^"\\]|\\.)*")\]/y;
const COOKIE_ATTRIBUTE = /^(.+)\.(value|path|domain|expires|max-age|secure|httponly|samesite|partitioned)$/;
const parsed = new Map<string, PlacePattern | undefined>();

/** Reads a place as users write it; undefined if it is none. */
export function tryParsePlace(text: string): PlacePattern | undefined {
  if (!parsed.has(text)) parsed.set(text, text.startsWith("$") ? parseBodyPlace(text) : parseNamedPlace(text));
  return parsed.get(text);
}

/** For places that were checked when their file was read. */
export function parsePlace(text: string): PlacePattern {
  const place = tryParsePlace(text);
  if (!place) throw new Error(`not a place: ${text}`);
  return place;
}

function parseNamedPlace(text: string): PlacePattern | undefined {
  const [, part, name] = NAMED_PART.exec(text) ?? [];
  if (!part || !name) return undefined;
  if (part === "cookie") return [part, ...(COOKIE_ATTRIBUTE.exec(name)?.slice(1) ?? [name])];
  return [part, part === "header" ? name.toLowerCase() : name];
}

function parseBodyPlace(text: string): PlacePattern | undefined {
  if (!/^\$($|[.[])/.test(text) || text.endsWith("..")) return undefined;
  const pattern: PlacePattern[number][] = ["body"];
  for (SEGMENT.lastIndex = 1; SEGMENT.lastIndex < text.length; ) {
    const match = SEGMENT.exec(text);
    if (!match) return undefined;
    const [, descent, wildcard, name, index, singleQuoted, doubleQuoted] = match;
    if (descent) pattern.push(ANY_DEPTH);
    else if (wildcard) pattern.push(ANY_MEMBER);
    else if (name) pattern.push(name);
    else if (index) pattern.push(Number(index));
    else {
      const requoted = singleQuoted?.replace(/\\.|"/g, (piece) => ({ "\\'": "'", '"': '\\"' })[piece] ?? piece);
      try {
        pattern.push(JSON.parse(doubleQuoted ?? `"${requoted}"`));
      } catch {
        return undefined;
      }
    }
  }
  return pattern;
}

/** Whether the pattern names this path or, with `orAbove`, something that holds it. */
export function placeMatches(pattern: PlacePattern, path: Path, orAbove = false): boolean {
  const from = (inPattern: number, inPath: number): boolean => {
    if (inPattern === pattern.length) return orAbove || inPath === path.length;
    if (inPath === path.length) return false;
    const segment = pattern[inPattern];
    if (segment === ANY_DEPTH) return from(inPattern + 1, inPath) || from(inPattern, inPath + 1);
    return (segment === ANY_MEMBER || segment === path[inPath]) && from(inPattern + 1, inPath + 1);
  };
  return from(0, 0);
}

/** The last key of a path: the name of the field, also for a member of a list. */
export const fieldName = (path: Path): string => String(path.findLast((segment) => typeof segment === "string"));
