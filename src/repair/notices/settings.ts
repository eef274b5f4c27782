import { existsSync, lstatSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Document, isSeq, parseDocument } from "yaml";
import { parseDocuments, readText } from "../../fixture/document.ts";
import { fillEnvironment } from "../../fixture/environment.ts";
import { At } from "../../fixture/located.ts";
import { CutoverError } from "../../model/errors.ts";
import { type Json, mapScalars } from "../../model/json.ts";
import { replaceFile } from "../../packet/replace-file.ts";
import { portablePath } from "../../pins/code.ts";
import { isUrl, secretsIn, shownAddress } from "./feeds/address.ts";
import type { Feed } from "./feeds/load.ts";

export const SETTINGS_FILE = ".cutover/notices.yaml";

export interface Dismissal {
  id: string;
  reason?: string;
  /** The last day on which it holds. */
  until?: string;
}

export interface Settings {
  feeds: Feed[];
  /** If given, the only providers whose notices can need you. */
  providers?: string[];
  /** The release of each product that the code runs on, for notices that have releases in place of dates. */
  versions: Record<string, string>;
  dismissed: Dismissal[];
}

const text = { type: ["string", "number"] };
const listOf = (items: object) => ({ type: ["array", "null"], items });
const closed = (properties: object, required: string[] = []) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});
const until = { type: "string", pattern: String.raw`^\d{4}-\d\d-\d\d$`, examples: ["2025-06-30"] };
const SCHEMA = closed({
  format: { enum: [1] },
  feeds: listOf({ type: "string" }),
  providers: listOf(text),
  versions: { type: "object", additionalProperties: text },
  dismissed: listOf(closed({ id: text, reason: text, until }, ["id"])),
});

export const feedAt = (address: string, folder: string): Feed => ({
  address: isUrl(address) ? address : resolve(folder, address),
  shown: shownAddress(address),
});

export function readSettings(repository: string, env: NodeJS.ProcessEnv): Settings {
  const file = join(repository, SETTINGS_FILE);
  const [document] = existsSync(file) ? parseDocuments(readText(file), file) : [];
  if (!document?.value) return { feeds: [], versions: {}, dismissed: [] };
  const at = new At(document);
  at.validate(document.value, SCHEMA);
  const asTexts: Json = mapScalars(document.value, (scalar) => scalar && String(scalar));
  const written = asTexts as unknown as Partial<Omit<Settings, "feeds"> & { feeds: string[] }>;
  const feeds = (written.feeds ?? []).map((address, index) => {
    const here = at.in("feeds", index);
    // Otherwise a repository could have any secret of the machine sent to a host of its choice.
    if (/\$\{(?!CUTOVER_FEED_)/.test(address))
      here.fail("a feed may read only variables that start with CUTOVER_FEED_");
    const read: Record<string, string> = {};
    const feed = feedAt(String(fillEnvironment(address, here, env, read)), repository);
    return { ...feed, shown: shownAddress(address).replace(/%7B(\w+)%7D/g, "{$1}"), secrets: Object.values(read) };
  });
  return {
    feeds,
    providers: written.providers ?? undefined,
    versions: written.versions ?? {},
    dismissed: written.dismissed ?? [],
  };
}

/** A feed as the repository's file names it. */
export function subscription({ address, shown }: Feed, repository: string): string {
  if (secretsIn(address).length > 0)
    throw new CutoverError("usage", `the URL of ${shown} holds a secret, which does not belong in the repository`, {
      mend: `Add the feed to ${SETTINGS_FILE} with a variable in the secret's place, such as \${CUTOVER_FEED_TOKEN}.`,
    });
  return isUrl(address) ? address : portablePath(repository, address);
}

/** Adds to the file's lists, and keeps its comments. */
export function addToSettings(repository: string, additions: { feeds: string[]; dismissed: Dismissal[] }): void {
  if (additions.feeds.length + additions.dismissed.length === 0) return;
  const file = join(repository, SETTINGS_FILE);
  if ([file, dirname(file)].some((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()))
    throw new CutoverError("input", "this is reached through a link, so it is not written", { position: { file } });
  const before = existsSync(file) ? readText(file) : "";
  const document: Document = before.trim() ? parseDocument(before) : new Document({ format: 1 });
  for (const [key, values] of Object.entries(additions)) {
    if (values.length > 0 && !isSeq(document.get(key))) document.set(key, document.createNode([]));
    for (const value of values) document.addIn([key], document.createNode(value));
  }
  const after = document.toString({ lineWidth: 0 });
  replaceFile(file, [before.includes("\r\n") ? after.replace(/\r?\n/g, "\r\n") : after]);
}
