import { mkdirSync, writeFileSync } from "node:fs";

import { join, resolve } from "node:path";
import { createScratch } from "../workspace/scratch.ts";
import { REMOTE } from "./connection.ts";
import type { Git } from "./git.ts";

/** Runs `work` with a git that reads the repository, but writes its objects and its index to a scratch folder. */
export async function withScratch<Result>(git: Git, work: (git: Git) => Promise<Result>): Promise<Result> {
  const objects = resolve(git.setting.folder, await git.run(["rev-parse", "--git-path", "objects"]));
  const { folder: scratch, remove } = createScratch();
  try {
    mkdirSync(join(scratch, "objects/info"), { recursive: true });
    writeFileSync(join(scratch, "objects/info/alternates"), `${objects}\n`);
    const env = { GIT_OBJECT_DIRECTORY: join(scratch, "objects"), GIT_INDEX_FILE: join(scratch, "index") };
    return await work(git.with({ env }));
  } finally {
    remove();
  }
}

/** The newest commit of a branch on the remote, with its objects at hand. Undefined if there is no such branch. */
export async function fetchTip(git: Git, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const lines = (await git.run(["ls-remote", REMOTE, ref])).split("\n");
  const tip = lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
  if (tip)
    await git.run(["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", REMOTE, ref]);
  return tip;
}

export const isAncestor = async (git: Git, commit: string, of: string): Promise<boolean> =>
  (await git.ask("merge-base", "--is-ancestor", commit, of)) !== undefined;
