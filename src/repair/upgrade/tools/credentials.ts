import { percentDecoded } from "../../../model/percent.ts";

const KEY = "(?:_auth|authIdent|token|password|passphrase|secret(?:[-_]key)?)";
/** Each matches a value: in a URL, in `key = value` and its kin, in XML, and in a netrc. */
const IN_URL = /(?<=:\/\/)[^\s/@"'<>]+(?=@)/g;
const IN_SETTINGS = new RegExp(
  [
    IN_URL.source,
    String.raw`(?<=${KEY}["']?[ \t]{0,20}[=:][ \t]{0,20}["']?)[^\s"'][^\r\n"']*`,
    String.raw`(?<=<${KEY}>\s{0,80})[^<\s]+`,
    String.raw`(?<=${KEY}"?[ \t]{1,20}"?)[^\s"=:][^\s"<]*`,
    String.raw`(?<=\b(?:Bearer|Basic) )[^\s"'<]+`,
  ].join("|"),
  "gi",
);
const SHORTEST = 6;
/** What stands in a copy's files where a credential stood. */
const WITHHELD = "withheld";

export const VARIABLE = /\$\{(?:env\.)?(\w+)[^}]*\}/g;

/** The credentials in a tool's settings. A manifest or a lock file can hold one only in a URL. */
export function credentialsIn(text: string, kind: "settings" | "manifest", env: NodeJS.ProcessEnv): string[] {
  // Maven's stock settings explain passwords at length, in comments.
  const uncommented = kind === "settings" ? text.replace(/^[ \t]*[#;].*|<!--[\s\S]*?-->/gm, "") : text;
  return (uncommented.match(kind === "settings" ? IN_SETTINGS : IN_URL) ?? [])
    .map((value) => value.trim().replace(VARIABLE, (_, name) => env[name] ?? ""))
    .flatMap((value) => [value, value.slice(value.indexOf(":") + 1)])
    .flatMap((value) => [value, percentDecoded(value)])
    .filter((value) => value.length >= SHORTEST);
}

/** The variables go too, since a tool refuses to start when its settings name one that is not set. */
export const withoutCredentials = (text: string, kind: "settings" | "manifest"): string =>
  kind === "settings"
    ? text.replace(VARIABLE, WITHHELD).replace(IN_SETTINGS, WITHHELD)
    : text.replace(IN_URL, (login) => (login === "git" ? login : WITHHELD));
