import { ensure } from "../../../model/maps.ts";
import type { Identifier } from "../types.ts";
import { fitsContext } from "./context.ts";
import type { Finder, Found } from "./found.ts";

/** A whole word of an identifier: `gpt-4` is one, and so are `gpt-4o`, `gpt-4.1` and `gpt-4-`. Escapes are stepped over. */
const ATOM = /\\[nrt]|@?\w(?:[\w-]|\.(?=\w))*/g;
const NEXT_ATOM = /[/:@]\w(?:[\w-]|\.(?=\w))*/y;
/** Bedrock puts a region before a model's id. */
const REGION = /^(?:us|eu|apac|global|us-gov|jp|au|ca)\.(?=[a-z\d]+\.)/;

/** Finds any number of identifiers in one pass over a text. */
export function nameFinder(identifiers: Identifier[]): Finder {
  const byText = new Map<string, Identifier[]>();
  const starts = new Set<string>();
  for (const identifier of identifiers) {
    const text = identifier.value.toLowerCase();
    ensure(byText, text, () => []).push(identifier);
    for (const { index } of text.matchAll(/(?<=.)[/:@]|$/g)) starts.add(text.slice(0, index));
  }
  const hasMembers = identifiers.some(({ type }) => type === "name");

  return (text) => {
    const found: Found[] = [];
    const tryAt = (start: number, atom: string, region = ""): void => {
      for (let written = atom; starts.has(written.toLowerCase()); ) {
        const end = start + written.length;
        for (const of of byText.get(written.toLowerCase()) ?? []) {
          // Prose writes GPT-4 for gpt-4; "Powered by GPT-4" in code calls nothing.
          const isSpelled =
            of.type === "host" || written === of.value || (of.type === "model" && written === of.value.toLowerCase());
          if (isSpelled && !(region && of.type === "host") && fitsContext(of, text, start - region.length, end))
            found.push({ of, start, end });
        }
        NEXT_ATOM.lastIndex = end;
        const more = NEXT_ATOM.exec(text)?.[0];
        if (!more) return;
        written += more;
      }
    };
    if (byText.size === 0) return found;
    for (const { 0: atom, index } of text.matchAll(ATOM)) {
      tryAt(index, atom);
      if (atom[0] === "@") tryAt(index + 1, atom.slice(1));
      if (!atom.includes(".") || atom.length > 200) continue;
      const region = REGION.exec(atom)?.[0];
      if (region) tryAt(index + region.length, atom.slice(region.length), region);
      if (hasMembers) found.push(...members(atom, index, byText));
    }
    return found;
  };
}

/** `ChatCompletion.create` in `openai.ChatCompletion.create`, and `max_tokens` in `request.max_tokens`. */
function members(atom: string, offset: number, byText: Map<string, Identifier[]>): Found[] {
  const starts = [0, ...[...atom.matchAll(/\./g)].map(({ index }) => index + 1)].slice(0, 8);
  const ends = [...starts.slice(1).map((start) => start - 1), atom.length];
  return starts.flatMap((start) =>
    ends.flatMap((end) => {
      const written = atom.slice(start, end);
      const named = written !== atom && /[_.]|[a-z][A-Z]/.test(written) ? byText.get(written.toLowerCase()) : undefined;
      return (named ?? []).flatMap((of) =>
        of.type === "name" && of.value === written ? { of, start: offset + start, end: offset + end } : [],
      );
    }),
  );
}
