import type { Scope } from "../decision/scope.ts";
import { CutoverError } from "../model/errors.ts";
import { listSome } from "../model/words.ts";

const KINDS = { operation: "operations", identity: "identities", tag: "tags" } as const;

/** `tag:retail`, `identity:alice`, `operation:GET /orders`. Traffic may move if it lies within any one of them. */
export type ScopeItem = string;

export const scopeItems = (scope: Scope): ScopeItem[] =>
  Object.entries(KINDS).flatMap(([kind, list]) => scope[list].map((name) => `${kind}:${name}`));

export const describeScope = (items: readonly ScopeItem[]): string =>
  items.length > 0 ? listSome(items, 12) : "nothing";

/** What a user wrote, in full. The kind may be left out where only one of `known` has that name. */
export function readScope(written: readonly string[], known: readonly ScopeItem[]): ScopeItem[] {
  const items = written.map((text) => {
    const [, kind, name] = /^(operation|identity|tag)[:=]\s*(.*)$/s.exec(text.trim()) ?? [];
    if (kind) return `${kind}:${name}`;
    const [only = text, other] = Object.keys(KINDS)
      .map((each) => `${each}:${text.trim()}`)
      .filter((item) => known.includes(item));
    if (other)
      throw new CutoverError("usage", `the scope "${text}" could be ${only} or ${other}`, { mend: "Write which." });
    return only;
  });
  return [...new Set(items)].sort();
}
