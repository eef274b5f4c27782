import { join } from "node:path";
import { ensure } from "../../../model/maps.ts";
import { FILES } from "../../../packet/format.ts";
import { listFiles, readSource, type SkippedFile } from "../../source/files.ts";
import { languageOf } from "../../source/languages.ts";
import { Lines } from "../../source/lines.ts";
import { listPackages } from "../../upgrade/manifests.ts";
import { isTestFile } from "../../verdict/weakened-tests.ts";
import { describe, keyOf } from "../identifier.ts";
import type { Identifier, Located, NoticeUsage } from "../types.ts";
import { outsideComments } from "./comments.ts";
import { endpointFinder } from "./endpoints.ts";
import { importFinder } from "./imports.ts";
import { nameFinder } from "./names.ts";
import { packageFinder, runtimeFinder } from "./versions.ts";

export interface RepositoryIndex {
  /** By `keyOf`. */
  usages: Map<string, Located[]>;
  /** Those of the signs that some file shows. */
  seen: Set<RegExp>;
  files: number;
  skipped: SkippedFile[];
}

/** Documents, data, media, lock files, and what is generated or other people's. */
const NOT_CODE =
  /\.(?:mdx?|markdown|rst|adoc|txt|csv|tsv|log|har|snap|lock|sum|map|svg|jsonl|ndjson|rss|atom|patch|diff|min\.js|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|zip|gz|jar|mp[34]|wasm)$|(?:^|\/)(?:(?:readme|changelog|changes|history|license|notice)|package-lock\.json|pnpm-lock\.yaml|\.\w+ignore)$|(?:^|\/)(?:vendor|\.yarn|\.cutover)\//i;
const CONFIGURATION =
  /\.(?:ya?ml|json[c5]?|toml|ini|cfg|conf|properties|xml|plist|tf|tfvars|hcl|bicep|env|tpl)(?:\.(?:example|sample|template|dist))?$|(?:^|\/)(?:\.[^/]+|[^/]*(?:docker|container|proc)file[^/]*|(?:[^/]+\.)?(?:config|settings)\.\w+)$/i;
/** A plan or a result of Cutover's own. */
export const OWN_OUTPUT = /^\s*\{\s*"format": ?\d+,\s*"(?:repository|today)"/;

const kindOf = (file: string): NoticeUsage["kind"] =>
  isTestFile(file) ? "test" : CONFIGURATION.test(file) ? "configuration" : "runtime";

/** Prepares the search once for all repositories. Each file is then read once, whatever the number of identifiers. */
export function searchFor(wanted: Identifier[], signs: RegExp[], feedFiles: Set<string>) {
  const identifiers = [...new Map(wanted.map((each) => [keyOf(each), each])).values()];
  const ofType = (...types: Identifier["type"][]) => identifiers.filter(({ type }) => types.includes(type));
  const inAnyFile = [
    nameFinder(ofType("model", "host", "api-version", "name")),
    endpointFinder(ofType("endpoint")),
    importFinder(ofType("package")),
  ];
  const inConfiguration = [...inAnyFile, runtimeFinder(ofType("runtime"))];
  const findPackage = packageFinder(ofType("package", "name"));

  return (root: string, repository: string): RepositoryIndex => {
    const index: RepositoryIndex = { usages: new Map(), seen: new Set(), files: 0, skipped: [] };
    const add = (usage: Located): void => {
      const usages = ensure(index.usages, keyOf(usage.of), () => []);
      const last = usages.at(-1);
      if (last?.file !== usage.file || last.line !== usage.line || last.start !== usage.start) usages.push(usage);
    };
    const all = listFiles(root);
    const packets = all
      .filter((file) => file.endsWith(FILES.exchanges))
      .map((file) => file.slice(0, -FILES.exchanges.length));
    const files = all.filter(
      (file) =>
        !feedFiles.has(join(root, file)) && !packets.some((packet) => packet.endsWith("/") && file.startsWith(packet)),
    );
    for (const file of files.filter((each) => !NOT_CODE.test(each))) {
      const source = readSource(root, file);
      // Nobody expects a binary to be searched.
      const isExpected = languageOf(file) ?? CONFIGURATION.test(file);
      if ("reason" in source && (isExpected || !source.reason.includes("UTF-8"))) index.skipped.push(source);
      if ("reason" in source || OWN_OUTPUT.test(source.text)) continue;
      const { text } = source;
      index.files++;
      for (const sign of signs) if (!index.seen.has(sign) && sign.test(text)) index.seen.add(sign);
      const finders = languageOf(file) ? inAnyFile : inConfiguration;
      const found = outsideComments(
        file,
        text,
        finders.flatMap((find) => find(text, file)),
      );
      if (found.length === 0) continue;
      const [lines, kind] = [new Lines(text), kindOf(file)];
      for (const { of, start, end } of found) {
        // The path in the code may have a token in a parameter's place.
        const identifier = of.type === "runtime" ? `${of.value} ${text.slice(start, end)}` : describe(of);
        add({ repository, file, line: lines.lineAt(start), kind, identifier, start, end, of });
      }
    }
    if (ofType("package", "name").length === 0) return index;
    const { packages, unreadable } = listPackages(root, files);
    index.skipped.push(...unreadable);
    for (const declared of packages) {
      const { file, line, name, version } = declared;
      const place = { repository, file, line, start: 0, end: 0, identifier: `${name} ${version}`.trim() };
      for (const of of findPackage(declared)) {
        const spelled =
          index.usages.get(keyOf(of))?.findIndex((each) => each.file === file && each.line === line) ?? -1;
        if (spelled >= 0) index.usages.get(keyOf(of))?.splice(spelled, 1);
        add({ ...place, kind: isTestFile(file) ? "test" : "configuration", of });
      }
    }
    return index;
  };
}
