import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { Git } from "../pull-request/git.ts";
import type { Workspace } from "../workspace/workspace.ts";

const GIT_URL = /^((https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/;

export const isGitUrl = (repo: string, cwd: string): boolean => GIT_URL.test(repo) && !existsSync(resolve(cwd, repo));

/** `URL#branch` names a branch or a tag. */
export async function clone(
  address: string,
  scratch: string,
  env: NodeJS.ProcessEnv,
  wholeHistory: boolean,
): Promise<string> {
  const [url = "", branch] = address.split("#");
  const folder = join(scratch, /([\w-][\w.-]*?)(\.git)?\/?$/.exec(url)?.[1] ?? "repository");
  const depth = wholeHistory ? [] : ["--depth=1"];
  await Git.in(scratch, env).run([
    "clone",
    "--quiet",
    ...depth,
    ...(branch ? [`--branch=${branch}`] : []),
    "--",
    url,
    folder,
  ]);
  return folder;
}

/** Turns a copy back to the commit at which its repository branched from `revision`, and names the files that differ. */
export async function rewind(copy: Workspace, revision: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const git = Git.in(copy.origin, env);
  const commit = await git.ask("merge-base", "--end-of-options", revision, "HEAD");
  if (!commit) {
    throw new CutoverError("usage", `git finds no commit that ${revision} and the checkout have in common`, {
      mend: "Fetch that branch with its history (fetch-depth: 0), or name another with --against.",
    });
  }
  const differing = async (...filter: string[]): Promise<string[]> =>
    (
      await git.run([
        "diff",
        "--name-only",
        "--relative",
        "--no-renames",
        "--ignore-submodules",
        "-z",
        ...filter,
        commit,
      ])
    )
      .split("\0")
      .filter(Boolean);
  for (const file of await differing("--diff-filter=A")) rmSync(join(copy.root, file), { force: true });
  const [gitFolder, prefix] = (await git.run(["rev-parse", "--absolute-git-dir", "--show-prefix"])).split("\n");
  // An index of its own leaves the user's repository untouched.
  const inCopy = git.with({
    folder: copy.root,
    env: { GIT_DIR: gitFolder, GIT_WORK_TREE: copy.root, GIT_INDEX_FILE: join(copy.scratch, "index") },
  });
  await inCopy.run(["read-tree", `${commit}:${prefix ?? ""}`]);
  await inCopy.run(
    ["checkout-index", "--force", "-z", "--stdin"],
    (await differing("--diff-filter=a")).map((file) => `${file}\0`).join(""),
  );
  return differing();
}
