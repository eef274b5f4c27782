import { spawnSync } from "node:child_process";
import { posix } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import type { Shelf } from "../files.ts";

const git = (cwd: string, ...words: string[]) => spawnSync("git", words, { cwd, maxBuffer: 2 ** 29 });

/** The files of a commit, for an argument such as `main:api/openapi.yaml`. The path is read as git reads it. */
export function gitShelf(argument: string, cwd: string): { shelf: Shelf; entry: string } {
  const colon = argument.indexOf(":");
  const [ref, path] = [argument.slice(0, colon), argument.slice(colon + 1).replaceAll("\\", "/")];
  const fail = (message: string, mend: string) =>
    new CutoverError("input", message, { position: { file: argument }, mend });
  const asked = git(cwd, "rev-parse", "--show-prefix", "--verify", "--quiet", "--end-of-options", `${ref}^{tree}`);
  if (asked.error)
    throw fail("no such file, and git could not be run to look for a revision", "Install git, or name a file.");
  if (asked.status !== 0)
    throw fail(`no such file, and git knows no revision "${ref}" here`, "Name a file, or fetch the revision.");
  const [prefix = "", tree] = asked.stdout.toString().split("\n");
  const has = (name: string) => git(cwd, "cat-file", "-t", `${tree}:${name}`).stdout.toString().trim() === "blob";
  const shelf: Shelf = {
    obstacleTo: (name) => (name.startsWith("../") ? "outside" : has(name) ? undefined : "missing"),
    label: (name) => `${ref}:${name}`,
    text: (name) => new TextDecoder().decode(git(cwd, "cat-file", "blob", `${tree}:${name}`).stdout),
  };
  const entry = /^\.\.?\//.test(path) ? posix.join(prefix, path) : posix.normalize(path);
  if (shelf.obstacleTo(entry)) {
    throw fail(
      `${ref} has no file ${entry}`,
      `Give the path from the repository's root, or from here as ${ref}:./PATH.`,
    );
  }
  return { shelf, entry };
}
