import type { Rules } from "../model/rules.ts";
import type { Draft } from "./draft.ts";
import type { Played } from "./runner.ts";
import { textOf } from "./variations.ts";

export interface Acceptance {
  /** Identities that the legacy refuses, and never treats better than a caller with no credentials. */
  unaccepted: string[];
  /** For each identity that the legacy knows and serves nowhere, a request that shows that it is known. */
  onlyKnown: Draft[];
}

const statusOf = ({ exchange }: Played): number => exchange?.legacy?.status ?? 0;
const requestOf = ({ draft }: Played): string => `${draft.endpoint.name} ${textOf(draft.values)}`;

/**
 * The judge tells whether an identity is accepted from the other callers of the same case, and a generated case has
 * only one. Left alone, it would take a public answer for proof of an expired token, and a 403 for none of a valid one.
 */
export function acceptanceOf(
  played: Played[],
  identities: Rules["identities"],
  isServed: (each: Played) => boolean,
): Acceptance {
  const anonymous = played.filter(({ draft }) => draft.as === undefined);
  const closed = new Set(anonymous.filter((each) => !isServed(each)).map(({ draft }) => draft.endpoint.name));
  for (const each of anonymous) if (isServed(each)) closed.delete(each.draft.endpoint.name);
  const refusals = new Map(
    anonymous.filter((each) => !isServed(each)).map((each) => [requestOf(each), statusOf(each)]),
  );
  const acceptance: Acceptance = { unaccepted: [], onlyKnown: [] };
  for (const { name, refused } of identities) {
    const own = played.filter(({ draft }) => draft.as === name);
    const isPrivileged = (each: Played): boolean =>
      closed.has(each.draft.endpoint.name) || refusals.has(requestOf(each));
    if (refused || own.some((each) => isServed(each) && isPrivileged(each))) continue;
    const known = own.find((each) => refusals.get(requestOf(each)) === 401 && [403, 404].includes(statusOf(each)));
    if (known) acceptance.onlyKnown.push(known.draft);
    else if (own.some((each) => closed.has(each.draft.endpoint.name) && /^(30\d|40[13])$/.test(String(statusOf(each)))))
      acceptance.unaccepted.push(name);
  }
  return acceptance;
}
