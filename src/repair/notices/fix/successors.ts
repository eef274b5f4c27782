import { ensure } from "../../../model/maps.ts";
import { describe, retires } from "../identifier.ts";
import { standingOf } from "../standing.ts";
import type { Identifier, Notice } from "../types.ts";

export interface Successor {
  name: string;
  risks: string[];
}

const LONGEST_CHAIN = 8;

/** What to move to. A replacement that has since been retired itself gives way to its own replacement. */
export function successorFinder(notices: Notice[], today: string, versions: Record<string, string>) {
  const about = new Map<string, Notice[]>();
  for (const notice of notices.filter(retires))
    for (const identifier of notice.identifiers) ensure(about, describe(identifier), () => []).push(notice);

  return (notice: Notice, { resource }: Identifier): Successor[] => {
    const visited = new Set<string>();
    const follow = (name: string, passed: string[]): Successor[] => {
      if (visited.has(name) || passed.length > LONGEST_CHAIN) return [];
      visited.add(name);
      const later = (about.get(resource ? `${name} ${resource}` : name) ?? [])
        .filter(({ provider }) => !provider || !notice.provider || provider === notice.provider)
        .map((each) => ({ ...standingOf(each, today, versions), replacements: each.replacements }));
      const retired = later.filter(({ inEffect }) => inEffect);
      const risks = later.slice(0, 1).map(({ reason }) => `${name} has a notice too: ${reason}.`);
      if (retired.length === 0) return [{ name, risks: [...passed, ...risks] }];
      const step = `The stated replacement ${name} is passed over: ${retired[0]?.reason}.`;
      return retired.flatMap(({ replacements }) => replacements).flatMap((next) => follow(next, [...passed, step]));
    };
    return notice.replacements.flatMap((name) => follow(name, []));
  };
}
