import { CutoverError } from "../../model/errors.ts";
import { type Connection, connect, REMOTE } from "./connection.ts";
import type { Git } from "./git.ts";
import { fetchTip, isAncestor, withScratch } from "./scratch.ts";
import type { PullRequestOptions } from "./types.ts";

/** Where a request will go, and the commit that it will start from. */
export interface Destination extends Connection {
  base: string;
  baseCommit: string;
  branch: string | undefined;
}

async function checkName(git: Git, name: string | undefined): Promise<void> {
  if (name !== undefined && (name.startsWith("-") || (await git.ask("check-ref-format", `refs/heads/${name}`)) !== ""))
    throw new CutoverError("usage", `"${name}" cannot be the name of a branch`);
}

/** CI checks out a commit and not a branch. */
async function detachedBase(git: Git, env: NodeJS.ProcessEnv): Promise<string> {
  const named =
    env.GITHUB_HEAD_REF ||
    /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? "")?.[1] ||
    env.CI_MERGE_REQUEST_SOURCE_BRANCH_NAME ||
    env.CI_COMMIT_BRANCH ||
    /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(await git.run(["ls-remote", "--symref", REMOTE, "HEAD"]))?.[1];
  if (named) return named;
  throw new CutoverError("usage", "No branch is checked out", { mend: "Name the one to merge into with --pr-base." });
}

/**
 * Pins the commit that is checked out. Call it before the repair begins: what would stop the request is then known
 * before the slow part, and a commit made meanwhile cannot slip in.
 */
export async function preparePullRequest(
  folder: string,
  options: PullRequestOptions,
  env: NodeJS.ProcessEnv = process.env,
): Promise<Destination> {
  const connection = await connect(folder, options, env);
  const git = connection.git();
  const baseCommit = await git.ask("rev-parse", "--verify", "HEAD^{commit}");
  if (!baseCommit) throw new CutoverError("usage", "The repository has no commit for a pull request to start from");
  const base = options.base ?? connection.current ?? (await detachedBase(git, env));
  for (const name of [base, options.branch]) await checkName(git, name);
  if (options.branch?.toLowerCase() === base.toLowerCase())
    throw new CutoverError("usage", `Cutover never pushes to the base branch, ${base}`);
  await withScratch(git, async (scratch) => {
    const tip = await fetchTip(scratch, base);
    if (tip && (await isAncestor(scratch, baseCommit, tip))) return;
    const message = tip
      ? `Commit ${baseCommit.slice(0, 12)} is not on ${connection.remote}/${base}, so a pull request would publish more than the repair`
      : `${connection.remote} has no branch ${base}`;
    throw new CutoverError("usage", message, { mend: "Push your commits first, or name their branch with --pr-base." });
  });
  return { ...connection, base, baseCommit, branch: options.branch };
}
