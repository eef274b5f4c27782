import { percentDecoded } from "../model/percent.ts";
import type { SecretKind } from "../model/placeholder.ts";
import { replaceNestedSecrets } from "./nested.ts";

const SECRET_WORD =
  "(?:pass(?:word|wd|phrase)(?:[_-]?(?:hash|digest|confirmation))?|secret(?:[_-]?(?:access[_-]?)?key)?|token|(?:api|access|private|auth|subscription)[_-]?key|authorization|credentials?|session[_-]?(?:id|key)|cookie|jwt)";
const SECRET_NAME = new RegExp(`${SECRET_WORD}$`, "i");
/** Tokens that only mark a place or a request. */
const HARMLESS_NAME = /page|next|prev|cursor|continuation|sync|idempotency|^(?:has|is|require[sd]?|needs?)[_A-Z-]/;

export const isSecretName = (name: string): boolean =>
  SECRET_NAME.test(name) && !HARMLESS_NAME.test(name.replace(/^[A-Z]|(?<=[a-z])Page/, (text) => text.toLowerCase()));
export const isCredentialName = (name: string): boolean =>
  isSecretName(name) || /(?:^|[_-])(?:auth|key|jwt|sig|signature|session|sid)$/i.test(name);
/** `API_KEYS`, `SECRET_KEY_BASE`, `DB_PASS`. A path to a secret is none. */
export const isSecretVariable = (name: string, value: string): boolean =>
  isSecretName(name) ||
  (/(?:^|_)(?:secrets?|tokens?|pass|passwords?|credentials)(?:_|$)|_(?:keys?|pwd)$/i.test(name) &&
    !/^\.?\/|^https?:/.test(value));
export const isSessionName = (name: string): boolean => /sess|sid$|auth|token|jwt|remember|login/i.test(name);

/** Secrets that their form gives away. */
const FORMS: [SecretKind, RegExp][] = [
  ["jwt", /eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]*/],
  [
    "hash",
    /\$2[abxy]\$\d\d\$(?:[A-Za-z0-9./]|\\\/){53}|\$(?:argon2(?:id|i|d)|scrypt|pbkdf2[\w-]*|[156y])\$(?:[\w=,+./$]|\\\/){20,}|pbkdf2_sha\d+\$\d+\$[\w$+/=]{20,}/,
  ],
  ["key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\:,-]{20,8000}?-----END [A-Z ]{0,20}PRIVATE KEY-----/],
  [
    "key",
    /\b(?:AKIA[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36,}|[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|xox[abprs]-[\w-]{16,}|AIza[\w-]{35}|glpat-[\w-]{20,})/,
  ],
  ["secret", /(?<=\bBearer )(?!REDACTED_)(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{12,}=*/],
  ["secret", /(?<=:\/\/[^\s:/@"]{0,64}:)[^\s:/@"]{3,200}(?=@[\w[])/],
];
const ANY_FORM = new RegExp(FORMS.map(([, { source }]) => `(${source})`).join("|"), "g");

const NAME = String.raw`[\w.\[\]-]{0,40}?${SECRET_WORD}`;
/** A named value in JSON, in XML, in a form or query, on a command line, and in a multipart body. Each is three groups: lead, name, value. */
const NAMED = new RegExp(
  [
    String.raw`("(${NAME})"\s*:\s*")([^"\\]*(?:\\.[^"\\]*)*)(?=")`,
    String.raw`(<(?:\w+:)?(${NAME})(?:\s[^<>]{0,200})?>)([^<]+)(?=</)`,
    String.raw`((?<=^|[?&;\s"])(${NAME})(?:\]|%5D)?="?)([^\s&;"'<>\\]+)`,
    String.raw`((?<=\s)--(${NAME}) +)([^\s"'$-][^\s"']*)`,
    String.raw`(\bname="(${NAME})"\r\n\r\n)([^\r]+)`,
  ].join("|"),
  "gi",
);

const NAMED_NUMBER = new RegExp(String.raw`("(${NAME})"\s*:\s*)(\d+)(?=\s*[,}])`, "gi");

/** Quick tests that nearly every text fails. One short alternative in a pattern would slow all the others down. */
const PART_OF_A_NAME = /ssw|ssph|secret|oken|key|oriz|dential|ssion|okie|jwt/i;
const PART_OF_A_FORM = /eyJ|pbkdf2|AKIA|gh[pousr]_|k_live|k_test|xox|AIza|glpat|Bearer|KEY-/;
const mayHoldForm = (text: string): boolean =>
  PART_OF_A_FORM.test(text) || text.includes("$") || (text.includes("@") && text.includes("://"));

/** Replaces each secret that shows by its form or its name. `replace` gets the name, if that is what gave it away. */
export function replaceSecrets(
  text: string,
  replace: (value: string, kind: SecretKind, name?: string) => string,
): string {
  const withoutForms = mayHoldForm(text)
    ? text.replace(ANY_FORM, (value, ...groups) =>
        replace(value, (FORMS[groups.findIndex(Boolean)] as (typeof FORMS)[number])[0]),
      )
    : text;
  if (!PART_OF_A_NAME.test(text)) return withoutForms;
  const hideNested = (json: string): string => {
    const plain = unescaped(json, (each) => JSON.parse(`"${each}"`));
    const replaced = replace(plain, "secret");
    return replaced === plain ? json : replaced;
  };
  return replaceNestedSecrets(withoutForms, isSecretName, hideNested)
    .replace(NAMED_NUMBER, (whole, lead: string, name: string, value: string) => {
      const replaced = isSecretName(name) ? replace(value, "secret", name) : value;
      // The mark keeps a number apart from the same digits as text.
      return replaced === value ? whole : `${lead}"${replaced}n"`;
    })
    .replace(NAMED, (whole, ...groups: string[]) => {
      const syntax = groups.findIndex(Boolean);
      const [lead, name, value] = groups.slice(syntax) as [string, string, string];
      if (!isSecretName(name)) return whole;
      const plain =
        syntax === 0
          ? unescaped(value, (json) => JSON.parse(`"${json}"`))
          : syntax === 6
            ? percentDecoded(value.replaceAll("+", " "))
            : value;
      const replaced = replace(plain, /hash|digest/i.test(name) ? "hash" : "secret", name);
      return replaced === plain ? whole : lead + replaced;
    });
}

export function unescaped(text: string, decode: (text: string) => string): string {
  try {
    return decode(text);
  } catch {
    return text;
  }
}
