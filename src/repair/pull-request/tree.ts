import { posix, sep } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import type { Destination } from "./base.ts";
import type { Git } from "./git.ts";
import type { PatchedFile } from "./types.ts";

function repositoryPath(prefix: string, path: string): string {
  const whole = posix.join(prefix, path.replaceAll(sep, "/"));
  if (posix.isAbsolute(path) || /^\.\.(\/|$)|(^|\/)\.git(\/|$)/i.test(whole))
    throw new CutoverError("input", `${path} lies outside the repository's files`);
  return whole;
}

/** The entry that `update-index` takes, or none if the file stays as it is. */
async function indexEntry(git: Git, commit: string, path: string, file: PatchedFile): Promise<string | undefined> {
  // With its path, a file is converted as `git add` would convert it, in its line ends for one.
  const store = async (content: PatchedFile["after"], how = `--path=${path}`): Promise<string | undefined> =>
    content === undefined ? undefined : git.run(["hash-object", "-w", "--stdin", how], content);
  const [mode, , committed] = (await git.run(["ls-tree", "-z", commit, "--", path])).split(/[ \t]/);
  if (committed && !mode?.startsWith("100")) throw new CutoverError("input", `${path} is not a plain file in git`);
  const isVerbatim = committed !== undefined && committed === (await store(file.before, "--no-filters"));
  if (!file.replaces && !isVerbatim && committed !== (await store(file.before))) {
    throw new CutoverError("input", `${path} is not as it is in commit ${commit.slice(0, 12)}, so nothing was pushed`, {
      mend: "Commit and push your changes to it, or set them aside, and run again.",
    });
  }
  const isFiltered = !/\0(unspecified|unset)\0$/.test(await git.run(["check-attr", "-z", "filter", "--", path]));
  // A file that was committed with CRLF keeps it, or every line would show as changed.
  const blob = await store(
    file.after,
    isVerbatim && !isFiltered && file.before?.toString().includes("\r") ? "--no-filters" : undefined,
  );
  if (blob === committed) return undefined;
  if (isFiltered && (await git.run(["check-attr", "filter", "--", path])).endsWith(": lfs"))
    throw new CutoverError("input", `${path} is kept in Git LFS, to which Cutover does not push`);
  return blob ? `${mode || "100644"} ${blob}\t${path}\0` : `0 ${committed}\t${path}\0`;
}

/** The base commit's tree with the patched files, and no other change. */
export async function patchedTree(git: Git, to: Destination, files: readonly PatchedFile[]): Promise<string> {
  const entries: string[] = [];
  for (const file of files)
    entries.push((await indexEntry(git, to.baseCommit, repositoryPath(to.prefix, file.path), file)) ?? "");
  if (!entries.some(Boolean)) throw new CutoverError("input", "The patch changes no file of the base commit");
  await git.run(["read-tree", to.baseCommit]);
  await git.run(["update-index", "-z", "--index-info"], entries.join(""));
  return git.run(["write-tree"]);
}
