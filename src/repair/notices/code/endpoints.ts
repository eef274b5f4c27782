import { ensure } from "../../../model/maps.ts";
import { METHODS } from "../identifier.ts";
import type { Identifier } from "../types.ts";
import { type Finder, type Found, lineAfter, lineBefore } from "./found.ts";

const VARIABLE = String.raw`[$#]?\{[^{}\n]{0,80}\}|\$\w+|%[sdv]|(?<=/):\w+`;
/** `" + id + "` or, at the end, `" + id`. */
const JOINED = String.raw`(?<=/)["'] ?\+ ?[\w.()[\]]{1,80}(?: ?\+ ?["'])?`;
const SEGMENT = new RegExp(String.raw`/(?:${JOINED}|${VARIABLE}|[\w.~-])+`, "g");
const PATH = new RegExp(`(?:${SEGMENT.source}){1,30}`, "g");
const METHOD = new RegExp(
  String.raw`(?:\.|\bMethod|\bHttp)(${METHODS})(?:Async|For\w+)?\s*[(,<]|(?:["'.]|-X ?)(${METHODS})\b(?![(-])`,
  "gi",
);

interface Branch {
  next: Map<string, Branch>;
  here: Identifier[];
  /** Those that end in `/*`. */
  below: Identifier[];
}

const PARAMETER = "{}";
const branch = (): Branch => ({ next: new Map(), here: [], below: [] });

function add(root: Branch, segments: string[], identifier: Identifier): void {
  let node = root;
  for (const segment of segments.filter((each) => each !== "*"))
    node = ensure(node.next, segment.startsWith("{") ? PARAMETER : segment, branch);
  node[segments.at(-1) === "*" ? "below" : "here"].push(identifier);
}

/** A parameter takes a variable or a value. A plain word there is more likely another operation, as in `/orders/search`. */
function match(node: Branch | undefined, segments: string[]): Identifier[] {
  if (!node) return [];
  const [first, ...rest] = segments;
  if (first === undefined) return [...node.below, ...node.here];
  const asParameter = /^[a-z-]+$/i.test(first) && rest.length === 0 ? [] : match(node.next.get(PARAMETER), rest);
  return [...node.below, ...match(node.next.get(first), rest), ...asParameter];
}

/** False only where the call says that it is another method. */
function mayBe(method: string | undefined, text: string, start: number, end: number): boolean {
  if (!method) return true;
  const after = lineAfter(text, end);
  const options = /[{,]\s*$/.test(after) ? /^[^;/]*?\bmethod\b.{0,20}/.exec(text.slice(end, end + 300))?.[0] : "";
  const call = `${lineBefore(text, start)} ${after.split(/[;)]/, 1)[0]} ${options ?? ""}`;
  const stated = [...call.matchAll(METHOD)].map(([, called, named]) => (called ?? named)?.toUpperCase());
  return stated.length === 0 || stated.includes(method);
}

export function endpointFinder(endpoints: Identifier[]): Finder {
  const [whole, afterBase] = [branch(), branch()];
  const baseOf = (identifier: Identifier): string | undefined =>
    /^(?:\/api)?\/v\d[\w.]*(?=\/[^*])/.exec(identifier.value)?.[0];
  for (const identifier of endpoints) {
    add(whole, identifier.value.split("/").slice(1), identifier);
    const base = baseOf(identifier);
    if (base) add(afterBase, identifier.value.slice(base.length).split("/").slice(1), identifier);
  }
  return (text) => {
    const found: Found[] = [];
    if (endpoints.length === 0) return found;
    const mentions = new Map<string, boolean>();
    const holds = (piece: string): boolean => ensure(mentions, piece, () => text.includes(piece));
    for (const { 0: written, index } of text.matchAll(PATH)) {
      const segments = (written.match(SEGMENT) ?? []).map((segment) => segment.slice(1));
      const isUrl = text.startsWith(":/", index - 2);
      const authority = isUrl ? (segments.shift() as string) : undefined;
      const start = index + (authority === undefined ? 0 : authority.length + 1);
      const end = index + written.length;
      const before = text.slice(Math.max(0, index - 100), index);
      // Anything else before the path makes it a file's, or a division.
      if (!isUrl && !/(?:^|["'`}\s=)]|%[sv]|\$\w+|:\d+)$/.test(before)) continue;
      const host = (authority ?? /\/\/([\w.-]+):\d+$/.exec(before)?.[1])?.toLowerCase();
      const literalHost = host && /^[\w.-]+$/.test(host) ? host : undefined;
      // The version is often kept with the base URL.
      const based = isUrl
        ? []
        : match(afterBase, segments).filter((each) =>
            ['"', "'", "`", '/"', "/'"].some((close) => holds(`${each.host ?? ""}${baseOf(each)}${close}`)),
          );
      for (const of of [...match(whole, segments), ...based]) {
        const isVersionOnly = /^(?:\/api)?(?:\/v\d[\w.]*)?\/\*$/.test(of.value);
        const isItsHost = !of.host || (literalHost ? literalHost === of.host : !isVersionOnly || holds(of.host));
        if (isItsHost && mayBe(of.method, text, start, end)) found.push({ of, start, end });
      }
    }
    return found;
  };
}
