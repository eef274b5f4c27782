import { ensure } from "../model/maps.ts";
import type { Path } from "../model/place.ts";

interface Wanted {
  inner: Map<string, Wanted>;
  position?: { line: number; column: number };
}

const [NEWLINE, SPACE] = [0x0a, 0x20];

/** Where these paths, or the nearest values above them, stand in a valid JSON text. One pass finds them all. */
export function locateInJson(text: string, paths: Path[]): { line: number; column: number }[] {
  const root: Wanted = { inner: new Map(), position: { line: 1, column: 1 } };
  const trails = paths.map((path) => {
    const trail = [root];
    for (const key of path)
      trail.push(ensure((trail.at(-1) as Wanted).inner, String(key), () => ({ inner: new Map() })));
    return trail;
  });
  const open: { wanted: Wanted | undefined; isList: boolean; count: number }[] = [];
  let [current, startsMember, line, lineStart]: [Wanted | undefined, boolean, number, number] = [root, false, 1, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === NEWLINE) {
      line++;
      lineStart = at + 1;
    }
    if (code <= SPACE) continue;
    const character = text[at];
    const end = character === '"' ? endOfString(text, at) : at;
    const holder = startsMember && character !== "}" && character !== "]" ? open.at(-1) : undefined;
    if (holder) {
      current = holder.wanted?.inner.get(holder.isList ? String(holder.count++) : JSON.parse(text.slice(at, end + 1)));
      if (current) current.position = { line, column: at - lineStart + 1 };
    }
    startsMember = character === "," || character === "{" || character === "[";
    if (character === "{" || character === "[") open.push({ wanted: current, isList: character === "[", count: 0 });
    else if (character === "}" || character === "]") open.pop();
    at = end;
  }
  return trails.map((trail) => trail.findLast(({ position }) => position)?.position ?? { line: 1, column: 1 });
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); ; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - slashes - 1] === "\\") slashes++;
    if (slashes % 2 === 0) return end;
  }
}
