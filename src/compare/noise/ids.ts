import { formatPlace, type Path } from "../../model/place.ts";
import { PLACEHOLDER_MARK, placeholdersIn, withoutDigests } from "../../model/placeholder.ts";
import { TIME_SOURCE } from "./times.ts";

const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const ID_NAME = /(?:^|[^a-z])(?:id|uuid|guid|ref|reference|number|no|key|pk)s?$|^(?:location|link|content-location)$/i;
const CAMEL_ID_NAME = /[a-z](?:Id|ID|Uuid|Ref|Reference|Number|No|Key)s?$/;
const DURATION_NAME =
  /took|elapsed|duration|latency|timing|(?:time|[^a-z])(?:ms|millis)$|(?:response|process\w*|server|query).?time/i;

export const isIdName = (name: string): boolean => ID_NAME.test(name) || CAMEL_ID_NAME.test(name);
export const isDurationName = (name: string): boolean => DURATION_NAME.test(name) || /[a-z]Ms$/.test(name);
export const isNumeric = (token: string): boolean => /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(token);

/** Whether a token reads as drawn by chance rather than as a word, a code or a number. */
export function looksRandom(token: string): boolean {
  if (token.length < 8 || token.length > 4096 || /\s|\d:\d\d|^\d{8}T\d{6}Z$/.test(token)) return false;
  if (UUID.test(token.slice(-36)) || token.startsWith(PLACEHOLDER_MARK)) return true;
  if (/(?:^|[_-])(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8,}$/i.test(token)) return true;
  const digitEdges = token.match(/[A-Za-z]\d|\d(?=[A-Za-z])/g)?.length ?? 0;
  const caseEdges = token.match(/[a-z][A-Z]/g)?.length ?? 0;
  return digitEdges >= 3 || (token.length >= 12 && (digitEdges + caseEdges) * 5 >= token.length);
}

/** Whether a token that is known to vary is an id, and not a count, a duration or a word. */
export function isId(token: string, field: string): boolean {
  if (looksRandom(token) || /^[A-Za-z]{1,12}(?:[_-]?\d{4,}|_[A-Za-z0-9]{6,})$/.test(token)) return true;
  if (/\s|^-?\d+\.\d/.test(token)) return false;
  return /^@?(?:_?id|location)$/i.test(field) || (isIdName(field) && /^\d+$|\d{3}|\w{8}/.test(token));
}

const VOLATILE = new RegExp(String.raw`(${TIME_SOURCE}|\b[1-4]\d{9}(?:\d{3})?\b)|(https?://[^/\s"]+)|[\w-]{8,}`, "g");

/** The text without what is likely to change from run to run. For matching things up, never for passing them. */
export const maskVolatile = (text: string): string =>
  withoutDigests(text).replace(VOLATILE, (token, time, origin) =>
    time ? "<time>" : origin ? origin.replace(/:\d+$/, ":<port>") : looksRandom(token) ? "<id>" : token,
  );

const ALPHABETS = [/^[0-9]*$/, /^[0-9a-f]*$/, /^[0-9A-F]*$/, /^[0-9a-z]*$/, /^[0-9A-Z]*$/];
/** With this many characters, an alphabet that does not show is not in use. */
const ENOUGH_FOR_ALPHABET = 24;

/** Whether the candidate's id has the form that all of the legacy's have. */
export function sameForm(legacy: readonly string[], candidate: string): boolean {
  const [first = ""] = legacy;
  const [secret] = placeholdersIn(first);
  if (secret?.text === first) {
    const [other] = placeholdersIn(candidate);
    const lengths = legacy.map((token) => Number(placeholdersIn(token)[0]?.label));
    if (other?.kind !== secret.kind) return false;
    if (secret.kind === "credential") return other.label === secret.label;
    return secret.kind === "jwt" || fitsLengths(lengths, Number(other.label));
  }
  if (legacy.every((token) => UUID.test(token))) return UUID.test(candidate) && sameLetterCase(first, candidate);
  if (legacy.every(isNumeric) && isNumeric(candidate)) return true;
  const prefix = sharedPrefix(legacy);
  if (prefix && candidate.startsWith(prefix)) {
    return sameForm(
      legacy.map((token) => token.slice(prefix.length)),
      candidate.slice(prefix.length),
    );
  }
  // One random token can start like a prefix by chance.
  if (prefix && (legacy.length > 1 || candidate.length !== first.length || sharedPrefix([candidate]))) return false;
  if (
    UUID.test(candidate) ||
    !fitsLengths(
      legacy.map(({ length }) => length),
      candidate.length,
    )
  )
    return false;
  const [known, offered] = [legacy.join(""), candidate].map((text) => text.replace(/[^A-Za-z0-9]/g, "")) as [
    string,
    string,
  ];
  const fits = (narrow: string, wide: string): boolean =>
    narrow.length < ENOUGH_FOR_ALPHABET || ALPHABETS.every((alphabet) => !alphabet.test(narrow) || alphabet.test(wide));
  return fits(known, offered) && (offered.length < 32 || fits(offered, known));
}

const sameLetterCase = (left: string, right: string): boolean => /[A-F]/.test(left) === /[A-F]/.test(right);

/** Encodings that drop leading zeros or escape characters vary a little in length. */
function fitsLengths(lengths: number[], length: number): boolean {
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const slack = Math.max(longest - shortest, 2, Math.floor(longest / 8));
  return length > 0 && length >= shortest - slack && length <= longest + slack;
}

/** `ord_` in `ord_7fk2`, and `INV-` in `INV-20391`. */
function sharedPrefix([first = "", ...others]: readonly string[]): string {
  const prefix = /^(?:[a-z]{1,12}[_-]|[A-Z]{1,12}[_-]|[A-Z]{2,8}(?=\d+$))/.exec(first)?.[0] ?? "";
  if (/^[a-f]{8}-/i.test(prefix)) return "";
  return others.every((token) => token.startsWith(prefix)) ? prefix : "";
}

/** A place without the indexes and fresh keys that differ from case to case. The index of a tuple's member stays. */
export function generalPlace(path: Path, keepsLastIndex = false): string {
  const kept = path.filter(
    (segment, index) => typeof segment === "string" || (keepsLastIndex && index === path.length - 1),
  );
  return formatPlace(kept.map((segment) => (typeof segment === "string" && looksRandom(segment) ? "<id>" : segment)));
}
