import { createHmac, randomBytes } from "node:crypto";
import { formatPlaceholder, PLACEHOLDER_MARK, type SecretKind } from "../model/placeholder.ts";
import { encodings, spellings } from "./encodings.ts";
import { SecretIndex, SHORTEST_SEARCHED } from "./secret-index.ts";

/** Test setups use these as passwords, and answers use them as words. */
const COMMON_WORDS =
  /^(password|passwd|secret|default|invalid|expired|unknown|deleted|testing|example|required|anonymous|(admin(istrator)?|customer|manager|reader|writer|viewer|editor|member))$/i;
const SCHEME = /^((?:bearer|basic|token|digest|api-?key|key|oauth|dpop|jwt|negotiate|ssws|bot) +)(\S.*)$/is;

/** The secrets of a run, and what stands for each. */
export class Vault {
  /** Tells whether two packets' placeholders can be compared. */
  readonly keyId: string;
  readonly #key: Buffer | string;
  readonly #index = new SecretIndex();
  readonly #placeholders = new Map<string, string>();
  readonly #names: Set<string>;

  /** `names` are the identities, whose names are no secret even where they serve as tokens. */
  constructor(names: Iterable<string>, key: string | undefined) {
    this.#key = key || randomBytes(32);
    this.#names = new Set([...names].map((name) => name.toLowerCase()));
    this.keyId = this.#digest("key id");
  }

  /** `slot` tells an identity's credentials apart, and is the same for the same one on each side. */
  addCredential(identity: string, value: string, slot: string, search = true): void {
    const token = SCHEME.exec(value)?.[2] ?? value;
    this.#add(token, (encoded) => formatPlaceholder("credential", identity, encoded ? `${slot}e` : slot), search);
    const parts = [
      /^Basic /i.test(value)
        ? Buffer.from(token, "base64").toString().split(/:(.*)/s)[1]
        : /^eyJ[\w-]+\.[\w-]+\.([\w-]{16,})$/.exec(token)?.[1],
    ];
    // After a scheme that is not known here, the token may still be shown by itself.
    parts.push(/^\S+ +(\S{12,})$/.exec(token)?.[1]);
    for (const part of parts)
      if (part) this.#add(part, () => formatPlaceholder("credential", identity, `${slot}p`), true);
  }

  /** The value's placeholder. With `search`, the value is from now on replaced wherever it turns up. */
  add(value: string, kind: SecretKind, search = true): string {
    const label = String(value.length);
    return this.#add(
      value,
      (encoded) => formatPlaceholder(kind, label, this.#digest(value) + (encoded ? "e" : "")),
      search,
    );
  }

  /** As `add`, for a header such as `Bearer ...`, whose scheme stays readable. */
  addHeader(value: string, kind: SecretKind = "secret"): string {
    const [, scheme = "", token = value] = SCHEME.exec(value) ?? [];
    return scheme + (this.known(token) ?? this.add(token, kind));
  }

  known(value: string): string | undefined {
    return this.#placeholders.get(value);
  }

  replaceKnown(text: string, inJson = false): string {
    return this.#index.replace(text, inJson);
  }

  #add(value: string, placeholder: (encoded: boolean) => string, search: boolean): string {
    if (value === "" || value.includes(PLACEHOLDER_MARK)) return value;
    const known = this.#placeholders.get(value);
    if (known !== undefined && (!search || this.#index.has(value) || value.length < SHORTEST_SEARCHED)) return known;
    const plain = known ?? placeholder(false);
    this.#placeholders.set(value, plain);
    if (search && !COMMON_WORDS.test(value) && !this.#names.has(value.toLowerCase())) {
      for (const spelling of spellings(value)) this.#index.add(spelling, plain);
      const encoded = placeholder(true);
      if (value.length >= SHORTEST_SEARCHED)
        for (const encoding of encodings(value)) this.#index.add(encoding, encoded);
    }
    return plain;
  }

  #digest(text: string): string {
    return createHmac("sha256", this.#key).update(text).digest("hex").slice(0, 14);
  }
}
