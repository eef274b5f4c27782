import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CutoverError } from "../../model/errors.ts";

/** The file that a repository's path names. It refuses any path that could lead elsewhere. */
export function confinedPath(root: string, path: string): string {
  const refuse = (why: string): never => {
    throw new CutoverError("input", `the path ${JSON.stringify(path)} is refused: ${why}`);
  };
  const parts = path.split("/");
  if (/^(\/|[a-z]:[\\/])/i.test(path) || path.split(/[\\/]/).includes("..")) refuse("it leads out of the repository");
  if (parts.some((part) => part === "" || part === ".") || /[\p{Cc}\\]/u.test(path))
    refuse("it is not a plain relative path");
  if (parts.some((part) => part.toLowerCase() === ".git")) refuse("it is git's own");
  let reached = root;
  for (const [index, part] of parts.entries()) {
    reached = join(reached, part);
    const stats = lstatSync(reached, { throwIfNoEntry: false });
    const name = parts.slice(0, index + 1).join("/");
    if (stats?.isSymbolicLink()) refuse(`${name} is a symbolic link`);
    const isLast = index === parts.length - 1;
    if (stats && !(isLast ? stats.isFile() : stats.isDirectory()))
      refuse(`${name} is not a ${isLast ? "file" : "folder"}`);
  }
  return reached;
}

/** A file's text, with its byte-order mark and line ends, or undefined if it is not there. */
export function readConfined(root: string, path: string): string | undefined {
  const file = confinedPath(root, path);
  if (!lstatSync(file, { throwIfNoEntry: false })) return undefined;
  const bytes = readFileSync(file);
  const text = bytes.toString();
  if (Buffer.from(text).equals(bytes)) return text;
  throw new CutoverError("input", `${path} is not UTF-8, so an edit would damage it`);
}
