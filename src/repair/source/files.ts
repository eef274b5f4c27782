import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { visibleFiles } from "../../candidate/listing.ts";
import { unreadable } from "../../fixture/document.ts";
import { CutoverError } from "../../model/errors.ts";
import { sha256 } from "../../model/hash.ts";
import { ensure } from "../../model/maps.ts";
import { portablePath } from "../../pins/code.ts";

/** A larger file is a bundle or data. */
const MAX_SOURCE_BYTES = 2_000_000;

const INSTALLED = /(^|\/)(site-packages|__pycache__|\.venv)\//;

export interface SourceFile {
  /** Relative to the repository, with `/`. */
  file: string;
  /** With its byte-order mark and line ends as they are. */
  text: string;
  /** SHA-256 of the bytes, in hex. */
  readonly hash: string;
  /** Bytes that are not UTF-8 were replaced in `text`, so it can be searched but never written back. */
  lossy: boolean;
}

export interface SkippedFile {
  file: string;
  reason: string;
}

/** The regular files of a repository, sorted: none that is ignored or installed, and none through a link. */
export function listFiles(repository: string): string[] {
  if (!statSync(repository, { throwIfNoEntry: false })?.isDirectory())
    throw new CutoverError("usage", `there is no folder ${repository}`);
  const root = realpathSync(repository);
  const realFolders = new Map<string, boolean>();
  // Git still lists a tracked file after its folder has been replaced by a link.
  const isReal = (folder: string): boolean => ensure(realFolders, folder, () => realpathSync(folder) === folder);
  return [...new Set(visibleFiles(root))]
    .filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isFile() && isReal(dirname(path)))
    .map((path) => portablePath(root, path))
    .filter((file) => !INSTALLED.test(file))
    .sort();
}

export function readSource(repository: string, file: string): SourceFile | SkippedFile {
  const path = join(repository, file);
  try {
    if (statSync(path).size > MAX_SOURCE_BYTES) return { file, reason: "it is larger than 2 MB" };
    const bytes = readFileSync(path);
    if (bytes.includes(0)) return { file, reason: "it is not UTF-8 text" };
    const text = bytes.toString("utf8");
    const lossy = !isUtf8(bytes);
    let hash = lossy ? sha256(bytes) : undefined;
    return {
      file,
      text,
      lossy,
      get hash() {
        hash ??= sha256(text);
        return hash;
      },
    };
  } catch (error) {
    return { file, reason: unreadable(path, error).message };
  }
}

/** Reads the files that `wanted` accepts by name, one at a time. Those that cannot be read are added to `skipped`. */
export function* readSources(
  repository: string,
  wanted: (file: string) => unknown,
  skipped: SkippedFile[] = [],
): Generator<SourceFile> {
  for (const file of listFiles(repository)) {
    if (!wanted(file)) continue;
    const source = readSource(repository, file);
    if ("reason" in source) skipped.push(source);
    else yield source;
  }
}
