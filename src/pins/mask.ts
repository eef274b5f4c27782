import type { Fixture } from "../model/fixture.ts";

// Digests are compared across versions, so these patterns belong to the format. The redactor's may grow; these may not.
export const MASK = "(secret)";
const SECRET_WORDS = `pass(?:word|wd|phrase)|secret|(?<!(?:page|next|sync)[_-]?)token|(?:api|access|private|secret)[_-]?key|authorization|credentials?|cookie|session[_-]?id|(?<![a-z])(?:pass|pwd|pin|otp)`;
const SECRET_NAME = new RegExp(`(?:${SECRET_WORDS})$`, "i");
const MAYBE_SECRET_NAME = /(?:^|[_-])(?:auth|key|jwt|sig|signature|session|sid)$/i;
const SWITCH = /^(?:true|false|on|off|yes|no|none|(?:en|dis)abled|required|optional|\d?)$/i;
export const DESCRIBES_CALLER =
  /^(?:accept|content-type|user-agent|origin|referer|host)|tenant|org|locale|lang|version|region/i;
const SHORTEST_KEY = 8;

export const mayNameSecret = (name: string): boolean => SECRET_NAME.test(name) || MAYBE_SECRET_NAME.test(name);

const NAMES_A_SWITCH =
  /^(?:require|check|verify|validate|enforce|enable|disable|skip|allow|use|sort)[_-]|^authorization$/i;
const PLAIN_WORDS = /^[a-z]{2,12}(?:[_-][a-z]{2,12})?$/;

/** `AUTH=off` and `CHECK_TOKEN=strict` are settings, whatever their names, and a change of them has to show. */
export function isSecretSetting(name: string, value: string): boolean {
  if (SWITCH.test(value) || (PLAIN_WORDS.test(value) && (NAMES_A_SWITCH.test(name) || !SECRET_NAME.test(name))))
    return false;
  return SECRET_NAME.test(name) || (mayNameSecret(name) && value.length >= SHORTEST_KEY);
}

/** Blanks the values that have a secret's name, in JSON, a query, a command line or a URL. It parses nothing. */
export function masker(furtherNames: readonly string[] = []): (text: string) => string {
  const further = furtherNames.map((name) => String.raw`(?<![\w-])${name.replace(/[^\w-]/g, "\\$&")}`);
  const names = [SECRET_WORDS, ...further].join("|");
  const pattern = new RegExp(
    String.raw`((?:${names})"\s*:\s*)("[^"\\]*(?:\\.[^"\\]*)*"|[\d.]+)|((?:${names})=)([^\s&;"'\\]+)|(://[^\s:/@"]*:)([^\s/@"]+)(?=@)`,
    "gi",
  );
  return (text) =>
    text.replace(pattern, (whole, ...groups: (string | undefined)[]) => {
      const [lead = "", value = ""] = groups.slice(groups.findIndex(Boolean));
      return SWITCH.test(value.replaceAll('"', "")) || /\{\{|\$\{\w+\}/.test(value) ? whole : lead + MASK;
    });
}

/** The names under which this fixture's cases may hold an identity's credential. */
export function credentialNames({ identities }: Fixture): string[] {
  const credentials = [...identities.values()]
    .flatMap(({ legacy, candidate }) => [legacy, candidate])
    .flatMap(({ headers, query }) => Object.keys({ ...headers, ...query }));
  return [...new Set(credentials.filter((name) => !DESCRIBES_CALLER.test(name)))];
}
