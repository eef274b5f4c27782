import type { View } from "../compare/view.ts";
import { ANONYMOUS, type Exchange, type Failure, OWN_CREDENTIALS } from "../model/evidence.ts";
import { sha256 } from "../model/hash.ts";
import { type Json, stringifyJson } from "../model/json.ts";
import { withoutDigests } from "../model/placeholder.ts";

export const ABSENT = "(absent)";
const LONGEST_VALUE = 160;

const FAILURES: Record<Failure, string> = {
  timeout: "did not answer in time",
  reset: "dropped the connection",
  unreachable: "could not be reached",
  crashed: "crashed",
  unreadable: "sent an answer that could not be read",
  "too-large": "sent an answer past the size limit",
  unsent: "was not asked",
};

/** `answered 200`, or what it did instead. */
export function whatItDid({ status, failure, answer }: View): string {
  if (!failure) return `answered ${status}`;
  return failure !== "timeout" && answer.detail ? `${FAILURES[failure]} (${answer.detail})` : FAILURES[failure];
}

export const statusValue = ({ status, failure }: View): Json => failure ?? status;

export function describeExchange({ caller, request, observes }: Exchange): string {
  const who =
    caller === ANONYMOUS
      ? "with no credentials"
      : caller === OWN_CREDENTIALS
        ? "with its own credentials"
        : `as ${caller}`;
  const path = withoutDigests(request.path);
  return `${who}, ${request.method} ${path.length > 120 ? `${path.slice(0, 120)}…` : path}${observes ? ` (observe.${observes.what})` : ""}`;
}

/** Two values as text. A long one is cut to where they start to differ, and a digest keeps it exact. */
export function showPair(
  left: Json | undefined,
  right: Json | undefined,
  mask: (text: string) => string = withoutDigests,
): [string, string] {
  const [mine, theirs] = [left, right].map((value) => (value === undefined ? ABSENT : mask(stringifyJson(value)))) as [
    string,
    string,
  ];
  let shared = 0;
  while (shared < mine.length && mine[shared] === theirs[shared]) shared++;
  const start = shared > LONGEST_VALUE / 2 ? shared - LONGEST_VALUE / 4 : 0;
  const cut = (text: string): string => {
    if (text.length <= LONGEST_VALUE) return text;
    const excerpt = Buffer.from(text.slice(start, start + LONGEST_VALUE)).toString();
    return `${start > 0 ? "…" : ""}${excerpt}… (sha256 ${sha256(text).slice(0, 12)})`;
  };
  return [cut(mine), cut(theirs)];
}
