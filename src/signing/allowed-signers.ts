import { readText } from "../fixture/document.ts";
import { CutoverError } from "../model/errors.ts";
import { isPublicKey, type PublicKey } from "./public-key.ts";
import { NAMESPACE } from "./variables.ts";

/** A line of an OpenSSH `allowed_signers` file. */
export interface AllowedSigner {
  principals: string;
  key: PublicKey;
  certAuthority?: true;
  namespaces?: string;
  /** Epoch milliseconds. */
  validAfter?: number;
  validBefore?: number;
}

type Fail = (message: string, mend?: string) => never;
const KEY_TYPE = /^(ssh|ecdsa|sk|rsa|webauthn)-[\w@.-]+$/;
const unquoted = (text: string): string => text.replace(/^"(.*)"$/, "$1");

/** As in OpenSSH, a time without `Z` is local. */
function readTime(text: string, fail: Fail): number {
  const [, year, month, day, hour = "00", minute = "00", second = "00", utc] =
    /^(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?$/i.exec(text) ?? [];
  const time = Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}${utc ? "Z" : ""}`);
  return Number.isNaN(time)
    ? fail(`"${text}" is not a time`, "Write YYYYMMDD or YYYYMMDDHHMM[SS], with Z for UTC.")
    : time;
}

function readOptions(text: string, fail: Fail): Partial<AllowedSigner> {
  const options: Partial<AllowedSigner> = {};
  const seen = new Set<string>();
  for (const option of text.match(/(?:[^,"]|"[^"]*")+/g) ?? []) {
    const [written = "", quoted] = option.split(/=(.*)/);
    const [name, value] = [written.toLowerCase(), quoted && unquoted(quoted)];
    if (seen.size === seen.add(name).size) fail(`the option ${name} stands twice`);
    if (name === "cert-authority" && value === undefined) options.certAuthority = true;
    else if (name === "namespaces" && value !== undefined) options.namespaces = value;
    else if (name === "valid-after" && value) options.validAfter = readTime(value, fail);
    else if (name === "valid-before" && value) options.validBefore = readTime(value, fail);
    // An option that is skipped might have been a restriction.
    else
      fail(
        `"${written}" is not an option`,
        'The options are cert-authority, namespaces="...", valid-after="..." and valid-before="...". Principals are joined by commas, with no space.',
      );
  }
  return options;
}

function readLine(line: string, fail: Fail): AllowedSigner[] {
  const [principals = "", ...fields] = line.match(/(?:[^\s"]|"[^"]*")+|"/g) ?? [];
  const form = "A line is: principal [options] ssh-ed25519 AAAA...";
  if (KEY_TYPE.test(principals) && fields[0]?.startsWith("AAAA")) fail("this key has no principal before it", form);
  const options = KEY_TYPE.test(fields[0] ?? "") ? "" : (fields.shift() ?? "");
  const [type = "", bytes] = fields;
  if (!KEY_TYPE.test(type) || !bytes) fail("this line has no public key in its place", form);
  const signer = { principals: unquoted(principals), key: `${type} ${bytes}`, ...readOptions(options, fail) };
  // The file may be shared with git, which takes other kinds of key too.
  if (type !== "ssh-ed25519") return [];
  return isPublicKey(signer.key) ? [signer] : fail("this Ed25519 key is damaged", "Copy it again from its .pub file.");
}

export function readAllowedSigners(file: string): AllowedSigner[] {
  return readText(file)
    .split(/\r\n?|\n/)
    .flatMap((text, index) => {
      const fail: Fail = (message, mend) => {
        throw new CutoverError("input", message, { position: { file, line: index + 1 }, mend });
      };
      return /^\s*(#|$)/.test(text) ? [] : readLine(text, fail);
    });
}

/** OpenSSH's pattern list: `*`, `?`, and a `!` that overrules every other match. */
function admitsNamespace(list: string): boolean {
  const matching = list.split(",").filter((pattern) => {
    const source = pattern
      .replace(/^!/, "")
      .replace(/[^\w*?]/g, "\\$&")
      .replace(/\*+/g, ".*")
      .replaceAll("?", ".");
    return new RegExp(`^${source}$`).test(NAMESPACE);
  });
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith("!"));
}

/** Why this line does not vouch for a signature made at some moment between `from` and `until`. */
export function objection(signer: AllowedSigner, from: number, until: number): string | undefined {
  const { certAuthority, namespaces = "*", validAfter = -Infinity, validBefore = Infinity } = signer;
  if (certAuthority) return "is listed as a certificate authority, which does not sign by itself";
  if (!admitsNamespace(namespaces)) return `is limited to the namespaces "${namespaces}"; add ${NAMESPACE} to them`;
  if (until < validAfter) return `is not valid until ${new Date(validAfter).toISOString()}`;
  return from > validBefore ? `was valid only until ${new Date(validBefore).toISOString()}` : undefined;
}
