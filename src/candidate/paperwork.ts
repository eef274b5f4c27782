import { existsSync, fstatSync, type Stats } from "node:fs";
import { basename, join, sep } from "node:path";
import { parse } from "yaml";
import { FILES } from "../packet/format.ts";
import { UNFINISHED } from "../packet/writer.ts";
import { reviewSchema } from "../signing/review.ts";

// Packets, locks, keys, reviews and reports are written after the replay, often inside the work tree. They are known by
// their content, so that `replay` and `gate` agree whatever their arguments. None of these forms can hold code.

const REVIEW_KEYS = Object.keys(reviewSchema.properties as object);
const OWN_OUTPUTS: [name: RegExp, start: RegExp][] = [
  [/\.lock$/, /^\{\s*"cutoverLock"/],
  [/\.html?$/, /^<!doctype html>\s*<!-- cutover -->/],
  [/\.xml$/, /^<\?xml [^>]*>\s*<testsuites name="cutover"/],
  [
    /\.(sarif|json)$/,
    /^\{\s*"\$schema": "[^"]*sarif[^"]*",[^[]*\[\s*\{\s*"tool": \{\s*"driver": \{\s*"name": "cutover"/,
  ],
  [
    /\.json$/,
    /^\{\s*("format": \d+,\s*"revision": ".*",\s*"decision"|"ok": \w+,\s*"checks"|"status": "\w+",\s*"revision")/,
  ],
  [/(^[^.]*|\.md)$/, /^\s*<!-- cutover -->/],
];
const PRIVATE_KEY = /^-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=]+-----END [A-Z ]*PRIVATE KEY-----\s*$/;
const ED25519_PUBLIC_KEY = /^-----BEGIN PUBLIC KEY-----\s+MCowBQYDK2VwAyEA[\w+/=]{44}\s+-----END PUBLIC KEY-----\s*$/;
const SIGNER_LINE = /^(?:(?:[^\s"]|"[^"]*")+\s+){0,2}(?:ssh|ecdsa|sk)-[\w@.-]+\s+AAAA[\w+/=]+(?:\s|$)/;

function isKeyOrTrust(name: string, text: string): boolean {
  if (/^(authorized_keys|known_hosts)|\.([cm]?[jt]sx?|py|rb|php|sh|go|ya?ml|toml|ini)$/.test(name)) return false;
  // A service's own key decides whom it lets in.
  if (PRIVATE_KEY.test(text) || ED25519_PUBLIC_KEY.test(text)) return !/jw[tks]|verify|issuer|token/i.test(name);
  const lines = text.includes(" AAAA") ? text.split("\n").map((line) => line.trim()) : [];
  const entries = lines.filter((line) => line !== "" && !line.startsWith("#"));
  return entries.length > 0 && entries.every((line) => SIGNER_LINE.test(line));
}

function isReview(name: string, text: string): boolean {
  if (!/(^[^.]*|\.(ya?ml|json|txt|md))$/.test(name) || !text.includes("reviewer") || !text.includes("verdict"))
    return false;
  try {
    const keys = Object.keys(parse(text, { logLevel: "error" }));
    return keys.includes("reviewer") && keys.includes("verdict") && keys.every((key) => REVIEW_KEYS.includes(key));
  } catch {
    return false;
  }
}

/** `start` is the file's first piece, and `whole` says that there is no more. */
export function isPaperwork(file: string, start: string, whole: boolean): boolean {
  const [name, text] = [basename(file), start.replace(/^\ufeff/, "")];
  if (OWN_OUTPUTS.some(([ending, form]) => ending.test(name) && form.test(text))) return true;
  return whole && (isKeyOrTrust(name, text) || isReview(name, text));
}

/** Only the files that a packet has are left out, so that nothing can hide in its folder. */
export function belongsToPacket(file: string): boolean {
  const path = file.split(sep).join("/");
  if (path.includes(`/${UNFINISHED}`)) return true;
  const isPacket = (folder: string): boolean =>
    [FILES.run, FILES.exchanges, FILES.decision].every((name) => existsSync(join(folder, name)));
  return Object.values(FILES).some((name) => path.endsWith(`/${name}`) && isPacket(path.slice(0, -name.length)));
}

/** Whether the shell sends this process's own output to the file. */
export const isOwnOutput = ({ dev, ino }: Stats): boolean =>
  [1, 2]
    // After a plain stat of a pipe, Node's next `require` stops following links, and so misses what pnpm installed.
    .map((descriptor) => fstatSync(descriptor, { bigint: true }))
    .some((stream) => stream.isFile() && Number(stream.ino) === ino && Number(stream.dev) === dev);
