import { spellings } from "../../redact/encodings.ts";
import { isCredentialName, isSecretName, replaceSecrets } from "../../redact/patterns.ts";
import { SecretIndex } from "../../redact/secret-index.ts";
import { aroundReferences, hasReference, reference } from "../exchange.ts";

/** Such a password is hidden where it is sent, but is an ordinary word anywhere else. */
const COMMON_WORD = /^(password|secret|default|example|testing|administrator|postman|invalid|expired)$/i;

/** As in GraphQL: `login(password: "...")`. */
const QUOTED_ARGUMENT = /(\b(\w{2,40}) ?: ?")([^"\\]*(?:\\.[^"\\]*)*)(?=")/g;

export const snakeCase = (text: string): string =>
  text
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "");

export const isSecretField = (name: string, value: string): boolean =>
  !/^(|true|false|null)$/.test(value) &&
  (isSecretName(name.replace(/\]$/, "")) ||
    /(?:^|[_\-[])(?:pass|pwd|pw|pin|otp|cvv|cvc|code_verifier)\]?$/i.test(name) ||
    (isCredentialName(name) && !/idempotency/i.test(name) && /^(?=.*\d)[\w+/=.%-]{16,}$/.test(value)));

/** The variables of an import: their names, and the values that stay out of its files. */
export class Secrets {
  /** By variable. */
  readonly values = new Map<string, string>();
  readonly #prefix: string;
  readonly #taken = new Map<string, number>();
  readonly #variables = new Map<string, string>();
  readonly #index = new SecretIndex();

  /** `prefix` keeps the names of two imports apart in one fixture. */
  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  reserve(name: string): void {
    if (!this.#taken.has(name)) this.#taken.set(name, 1);
  }

  /** A secret's number goes in front, since the end of its name is what tells a replay to redact it. */
  unusedName(wanted: string, isSecret: boolean): string {
    let name = wanted;
    while (this.#taken.has(name)) {
      const count = (this.#taken.get(wanted) ?? 1) + 1;
      this.#taken.set(wanted, count);
      name = isSecret ? `v${count}_${wanted}` : `${wanted}_${count}`;
    }
    this.reserve(name);
    return name;
  }

  /** The reference that stands for a secret, here and wherever else it turns up. */
  hide(field: string, value: string): string {
    if (hasReference(value))
      return aroundReferences(value, (piece) => (/\w{6}/.test(piece) ? this.hide(field, piece) : piece));
    let name = this.#variables.get(value);
    if (name === undefined) {
      const words = snakeCase(`${this.#prefix} ${field}`).replace(/^(?=\d|$)/, "a_");
      name = this.unusedName(isCredentialName(words) ? words : `${words}_secret`, true);
      this.know(name, value);
    }
    return reference(name);
  }

  know(name: string, value: string): void {
    if (!this.#variables.has(value)) this.#variables.set(value, name);
    this.values.set(name, value);
    if (!COMMON_WORD.test(value)) for (const spelling of spellings(value)) this.#index.add(spelling, reference(name));
  }

  /** Hides what its form or its name gives away in a text that has no fields. */
  inText(text: string): string {
    const outsideArguments = text.replace(QUOTED_ARGUMENT, (whole, lead, name, value) =>
      isSecretField(name, value) ? lead + this.hide(name, value) : whole,
    );
    return replaceSecrets(outsideArguments, (value, kind, name) => {
      if (name !== undefined && !isSecretField(name, value)) return value;
      // Nothing is escaped when a text is filled, so the variable holds the secret as it is spelled here.
      const spelled = spellings(value).find((spelling) => text.includes(spelling)) ?? value;
      const hidden = this.hide(name ?? kind, spelled);
      this.hide(name ?? kind, value);
      return hidden;
    });
  }

  withoutKnown(text: string): string {
    return aroundReferences(text, (piece) => this.#index.replace(piece));
  }
}
