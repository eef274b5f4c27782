import { looksRandom } from "../../../compare/noise/ids.ts";
import { percentDecoded } from "../../../model/percent.ts";
import { isCredentialName } from "../../../redact/patterns.ts";

export const isUrl = (address: string): boolean => /^[a-z][a-z\d+]+:\/\//i.test(address);

const isToken = (segment: string): boolean =>
  segment.length >= 16 &&
  segment
    .split(/[.-]/)
    .concat(segment.split(/\W/).length > 4 ? segment : [])
    .some(looksRandom);

/** The parts of a feed's URL that prove who is asking. */
export function secretsIn(address: string): string[] {
  const url = isUrl(address) && URL.parse(address);
  if (!url) return [];
  const values = [...url.searchParams].filter(([name, value]) => isCredentialName(name) || looksRandom(value));
  const written = [url.password || url.username, ...url.pathname.split("/").filter(isToken)];
  return [...written, ...written.map((each) => percentDecoded(each)), ...values.map(([, value]) => value)].filter(
    Boolean,
  );
}

/** A feed's address as it is shown: a URL has no user, no query and no token in its path. */
export function shownAddress(address: string): string {
  if (!isUrl(address)) return address;
  const url = URL.parse(address);
  if (!url) return "a feed's URL";
  const path = url.pathname.split("/").map((segment) => (isToken(segment) ? "***" : segment));
  return `${url.protocol}//${url.host}${path.join("/")}`;
}
