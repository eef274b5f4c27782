/**
 * What stands in the evidence for a secret. It is one word, so that it fits into JSON, XML, a URL or a header, and it
 * says what grading needs: the kind, whose it is or what form it had, and a keyed digest that keeps secrets apart.
 */
export type SecretKind = "credential" | "session" | "secret" | "hash" | "jwt" | "key" | "private";

export interface Placeholder {
  text: string;
  kind: SecretKind;
  /** For a credential, the identity. For the others, the length of the value. */
  label: string;
}

export const PLACEHOLDER_MARK = "REDACTED_";
const PLACEHOLDER = /REDACTED_(credential|session|secret|hash|jwt|key|private)_([A-Za-z0-9-]+)_[0-9a-z]{1,16}_/g;

export const placeholderLabel = (text: string): string => text.replace(/[^A-Za-z0-9]/g, "-");

export const formatPlaceholder = (kind: SecretKind, label: string, tag: string): string =>
  `${PLACEHOLDER_MARK}${kind}_${placeholderLabel(label)}_${tag}_`;

export function placeholdersIn(text: string): Placeholder[] {
  if (!text.includes(PLACEHOLDER_MARK)) return [];
  return [...text.matchAll(PLACEHOLDER)].map(([found, kind, label]) => ({
    text: found,
    kind: kind as SecretKind,
    label: label as string,
  }));
}

/** The text without the digests, which change from run to run. */
export const withoutDigests = (text: string): string =>
  text.includes(PLACEHOLDER_MARK) ? text.replace(PLACEHOLDER, `${PLACEHOLDER_MARK}$1`) : text;
